import { replace } from '../../../code/rewrites.ts';
import { codeRule, startsOnNewLine } from '../code-rule.ts';

export const needlessPromise = codeRule({
  name: 'needless-promise',
  category: 'needless-indirection',
  summary:
    'A `new Promise` that settles at once, or only passes on the outcome of another promise. One that resolves to a ' +
    'literal becomes `Promise.resolve`. The rest is reported, since a rewrite changes timing.',
  find: (file, code) =>
    code
      .find('promiseWrappers')
      .filter(({ node }) => startsOnNewLine(file, node))
      .map(({ node, wraps, plain }) => {
        const edits = plain === undefined ? undefined : replace(code, node, plain);
        const evidence =
          wraps === 'value'
            ? 'The promise is settled as soon as it is made.'
            : 'The promise only passes on the outcome of another.';
        return { span: node, evidence, fix: edits && { edits, needsProof: true } };
      }),
});
