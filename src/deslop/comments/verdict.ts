import { languageAt } from '../../languages/registry.ts';
import type { Comment } from '../../syntax/comments/index.ts';
import { followsCloser } from '../../syntax/comments/layout.ts';
import type { Source } from '../../syntax/source.ts';
import { scoreOf } from './classifier.ts';
import { featuresOf, isLacking, ownWords, wordsOf } from './features.ts';
import { readingOf } from './reading.ts';
import { hasSubstance, isPlainProse } from './substance.ts';
import { isForeignText, isLeftAlone, mayMatter, sentenceOf } from './vetoes.ts';

/** What the judge makes of a comment that it takes for clutter. */
export interface Verdict {
  /** Sure enough to remove it. Otherwise it is reported. */
  mayGo: boolean;
  /** Its words that the code lacks. */
  added: string[];
}

// Both were chosen by cross-validation over the training repositories. The trainer prints the table.
const REMOVED_FROM = 100;
const REPORTED_FROM = -50;

/** A doc comment shares words with the body that it sums up, so a weak score seldom means clutter there. */
const DOC_REPORTED_FROM = 0;

/** Few labelled comments are in the languages that have no code rules, so there a score has to be this much higher. */
const EXTRA_CARE = 40;

const END_LABEL =
  /^end (?:of )?(?:the )?(?:if|else|for|while|switch|try|loop|function|method|class)(?: \w+)?$/i;

/** Weighs a comment, or `text` in its place, against its code. Undefined if it is worth keeping, or may be. */
export function verdictOn(source: Source, comment: Comment, text = comment.text): Verdict | undefined {
  if (END_LABEL.test(text) && followsCloser(source, comment)) return { mayGo: true, added: [] };
  const reading = readingOf(source, comment, text);
  const sentence = sentenceOf(reading);
  // The quickest protection comes first, since it settles most long comments.
  if (hasSubstance(sentence)) return undefined;
  const words = wordsOf(reading);
  const score = scoreOf(featuresOf(reading, words)) - (languageAt(source.path)?.code ? 0 : EXTRA_CARE);
  const reportedFrom = reading.kind === 'doc' ? DOC_REPORTED_FROM : REPORTED_FROM;
  if (score < reportedFrom || isLeftAlone(reading, words)) return undefined;
  const added = ownWords(words);
  const repeatsWordForWord =
    !words.some(isLacking) && words.length > 1 && isPlainProse(sentence) && !/[\d"']/.test(sentence);
  const isSure = (repeatsWordForWord || score >= REMOVED_FROM) && !mayMatter(reading, words);
  if (reading.isPublic && !isSure) return undefined;
  return { mayGo: isSure && !reading.isPublic, added };
}

/** The words of `text`, a part of the comment, that the code around it lacks. */
export function wordsAddedBy(source: Source, comment: Comment, text: string): string[] {
  return ownWords(wordsOf(readingOf(source, comment, text)));
}

/** Whether the comment may be in another language than English, which the judge cannot read. */
export function isForeign(source: Source, comment: Comment): boolean {
  return isForeignText(comment.text, wordsAddedBy(source, comment, comment.text));
}

const MOST_WORDS_QUOTED = 4;

/** The end of a sentence of evidence. */
export function describeAdded(added: readonly string[]): string {
  if (added.length > MOST_WORDS_QUOTED) return ' in other words, and gives no reason';
  return added.length > 0 ? ` and adds only ${added.map((word) => `"${word}"`).join(', ')}` : '';
}
