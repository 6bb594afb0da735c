import { LANGUAGE_NAMES } from '../../../languages/registry.ts';
import type { Comment } from '../../../syntax/comments/index.ts';
import { columnsOf } from '../../../syntax/comments/layout.ts';
import { remarksOf } from '../../comments/remarks.ts';
import { removalOf } from '../../comments/removal.ts';
import { describeAdded, type Verdict } from '../../comments/verdict.ts';
import type { Rule } from '../../rule.ts';

export const restatingComment: Rule = {
  name: 'restating-comment',
  category: 'commentary-noise',
  summary:
    'A comment above code, beside it or in JSX that says only what the code says. It is removed, unless a formatter would then move the code around it.',
  languages: LANGUAGE_NAMES,
  find(file) {
    const restating = new Map<Comment, Verdict>(
      remarksOf(file).flatMap(({ comment, verdict }) => (verdict.mayGo ? [[comment, verdict]] : [])),
    );
    return columnsOf(file.source, [...restating.keys()]).map((column) => {
      const [{ outer, placement }] = column;
      const code = `the code ${placement === 'alone' ? 'below' : 'beside'} it`;
      const added = column.flatMap((comment) => restating.get(comment)?.added ?? []);
      return {
        span: { start: outer.start, end: column.at(-1)?.outer.end ?? outer.end },
        evidence:
          added.length > 0
            ? `The comment repeats ${code}${describeAdded(added)}.`
            : `The comment says nothing that ${code} does not.`,
        fix: removalOf(file, column),
      };
    });
  },
};
