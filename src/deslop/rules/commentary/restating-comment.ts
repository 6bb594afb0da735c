import { LANGUAGE_NAMES } from '../../../languages/registry.ts';
import { columnsOf } from '../../../syntax/comments/layout.ts';
import { remarksOf } from '../../comments/remarks.ts';
import { removalOf } from '../../comments/removal.ts';
import type { Rule } from '../../rule.ts';

export const restatingComment: Rule = {
  name: 'restating-comment',
  category: 'commentary-noise',
  summary:
    'A comment above code, beside it or in JSX whose every word the code says too. It is removed, unless a formatter would then move the code around it.',
  languages: LANGUAGE_NAMES,
  find(file) {
    const restating = remarksOf(file).flatMap(({ comment, verdict }) =>
      verdict.kind === 'restates' ? comment : [],
    );
    return columnsOf(file.source, restating).map((column) => {
      const [{ outer, placement }] = column;
      return {
        span: { start: outer.start, end: column.at(-1)?.outer.end ?? outer.end },
        evidence: `The comment says nothing that the code ${placement === 'alone' ? 'below' : 'beside'} it does not.`,
        fix: removalOf(file, column),
      };
    });
  },
};
