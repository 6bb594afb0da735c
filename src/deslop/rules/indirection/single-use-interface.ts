import { codeRule, isTestFile } from '../code-rule.ts';

export const singleUseInterface = codeRule({
  name: 'single-use-interface',
  category: 'needless-indirection',
  summary:
    'An interface, trait or abstract class that is not public and has one implementation beside it. Reported.',
  needsWholeTree: true,
  find: (file, code) =>
    (isTestFile(file) ? [] : code.find('loneInterfaces')).map(({ name, implementer }) => ({
      span: name,
      evidence: `\`${code.nameOf(name)}\` is not public, and in this file only \`${implementer}\` implements it.`,
    })),
});
