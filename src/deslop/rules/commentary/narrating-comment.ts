import { LANGUAGE_NAMES } from '../../../languages/registry.ts';
import { remarksOf } from '../../comments/remarks.ts';
import { describeAdded } from '../../comments/verdict.ts';
import type { Rule } from '../../rule.ts';

export const narratingComment: Rule = {
  name: 'narrating-comment',
  category: 'commentary-noise',
  summary:
    'A comment that tells what the code does and gives no reason, but has a few words of its own. Those words may matter, so it is only reported.',
  languages: LANGUAGE_NAMES,
  find: (file) =>
    remarksOf(file).flatMap(({ comment, verdict }) =>
      !verdict.mayGo
        ? { span: comment.outer, evidence: `The comment retells the code${describeAdded(verdict.added)}.` }
        : [],
    ),
};
