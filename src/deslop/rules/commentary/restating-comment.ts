import { LANGUAGES } from '../../../syntax/languages.ts';
import { remarksOf } from '../../comments/remarks.ts';
import { removalOf } from '../../comments/removal.ts';
import type { Rule } from '../../rule.ts';

export const restatingComment: Rule = {
  name: 'restating-comment',
  category: 'commentary-noise',
  summary:
    'A comment above code, beside it or in JSX whose every word the code says too. It is removed, unless a formatter would then move the code around it.',
  languages: LANGUAGES,
  find: (file) =>
    remarksOf(file)
      .filter(({ verdict }) => verdict.kind === 'restates')
      .map(({ comment }) => ({
        span: comment.outer,
        evidence: `The comment says nothing that the code ${comment.placement === 'alone' ? 'below' : 'beside'} it does not.`,
        fix: removalOf(file, comment),
      })),
};
