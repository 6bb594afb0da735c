import { replace } from '../../../code/rewrites.ts';
import { codeRule } from '../code-rule.ts';

export const needlessIife = codeRule({
  name: 'needless-iife',
  category: 'needless-indirection',
  summary:
    'A function around one expression that is called where it is written. Fixed in JavaScript, TypeScript and ' +
    'Python where the expression needs no brackets and no scope of its own.',
  find: (_file, code) =>
    code.find('invokedFunctions').map(({ call, value }) => {
      const edits = value && replace(code, call, code.text(value));
      const evidence = 'The function is called where it is written and holds one expression.';
      return { span: call, evidence, fix: edits && { edits } };
    }),
});
