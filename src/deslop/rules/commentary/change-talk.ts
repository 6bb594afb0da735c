import { wordSet } from '../../../core/text.ts';
import { LANGUAGE_NAMES } from '../../../languages/registry.ts';
import type { Comment } from '../../../syntax/comments/index.ts';
import type { Source } from '../../../syntax/source.ts';
import { candidatesOf } from '../../comments/candidates.ts';
import { removalOf } from '../../comments/removal.ts';
import { hasSubstance, isPlainProse, limitIn } from '../../comments/substance.ts';
import { asideIn, talkIn } from '../../comments/talk.ts';
import { wordsAddedBy } from '../../comments/verdict.ts';
import type { Rule } from '../../rule.ts';

const ABOUT_CHANGES = wordSet(`
  added updated changed modified fixed refactored removed deleted renamed replaced implemented improved old unused
  redundant duplicate code line version implementation approach support handling check import imports fix issue i use uses`);

const EVIDENCE = {
  requester: 'The comment speaks to the person who asked for the change, not to a reader of the code.',
  change: 'The comment describes the change, which the commit records, not the code.',
};

/** Whether the words around the talk are themselves about the change, or repeat the code. */
function saysNoMore(source: Source, comment: Comment, rest: string): boolean {
  if (hasSubstance(rest) || limitIn(rest) || !isPlainProse(rest)) return false;
  const isFormerValue = /^\w+ (?:\w+ ){0,2}from \S+(?: to \S+)?$/.test(comment.text);
  return isFormerValue || wordsAddedBy(source, comment, rest).every((word) => ABOUT_CHANGES.has(word));
}

export const changeTalk: Rule = {
  name: 'change-talk',
  category: 'commentary-noise',
  summary:
    'A comment about the change, or to the person who asked for it. It is removed when it says nothing else, and reported when it does, as with "Previously this…" inside a longer comment.',
  languages: LANGUAGE_NAMES,
  find: (file) =>
    candidatesOf(file).flatMap((comment) => {
      const talk = talkIn(comment.text);
      const span = comment.outer;
      if (talk && saysNoMore(file.source, comment, talk.rest))
        return { span, evidence: EVIDENCE[talk.about], fix: removalOf(file, [comment]) };
      const aside = asideIn(comment.text);
      if (aside)
        return {
          span,
          evidence: `"${aside}" tells of the change or the conversation, not of the code. The rest of the comment may be worth keeping.`,
        };
      const givesReason = talk?.about === 'change' && hasSubstance(talk.rest.replace(/\binstead of\b/, ''));
      return talk && !givesReason ? { span, evidence: EVIDENCE[talk.about] } : [];
    }),
};
