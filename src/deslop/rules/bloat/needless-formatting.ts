import { replace } from '../../../code/rewrites.ts';
import { codeRule, firstOfMany, startsOnNewLine } from '../code-rule.ts';

export const needlessFormatting = codeRule({
  name: 'needless-formatting',
  category: 'mechanical-bloat',
  summary:
    'An f-string with no field, or `fmt.Sprintf` or `String.format` with nothing to fill in. The `f` is removed ' +
    'where that is proved to change nothing, and the rest is reported.',
  find(file, code) {
    const instances = code
      .find('plainFormats')
      .filter(({ node }) => startsOnNewLine(file, node))
      .map(({ node, spelling, plain }) => {
        const edits = plain === undefined ? undefined : replace(code, node, plain);
        return {
          span: node,
          evidence: `${spelling} has nothing to fill in.`,
          fix: edits && { edits, needsProof: true },
        };
      });
    return [...instances.filter(({ fix }) => fix), ...firstOfMany(instances.filter(({ fix }) => !fix))];
  },
});
