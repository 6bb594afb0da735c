import { replace } from '../../../code/rewrites.ts';
import { codeRule, isTestFile } from '../code-rule.ts';

export const constantReflection = codeRule({
  name: 'constant-reflection',
  category: 'needless-indirection',
  summary:
    'Reflection on a name that is a constant. `getattr` and `setattr` are fixed, unless a type checker may need them; the rest is reported.',
  find: (file, code) =>
    (isTestFile(file) ? [] : code.find('reflections')).map(({ call, name, access, needsTypeCheck }) => {
      const edits = access === undefined ? undefined : replace(code, call, access);
      const evidence = `The name \`${name}\` is a constant, so plain access would do.`;
      return { span: call, evidence, fix: edits && { edits, needsTypeCheck } };
    }),
});
