import { codeRule, judgeNew } from '../code-rule.ts';
import { soleCallOf } from './single-use.ts';

/** A default is a fair way to give a number or the time a name, and a null one usually belongs to a wider signature. */
const NAMES_A_CONSTANT = /^(?:[\d_.]+|None|null|undefined|new Date\(\)|Date\.now(?:\(\))?)$/;

export const singleUseOption = codeRule({
  name: 'single-use-option',
  category: 'needless-indirection',
  summary: 'A parameter with a default that the one caller of a private function never passes. Reported.',
  needsWholeTree: true,
  find: (file, code) =>
    judgeNew(file, code, 'routine', (_, node) => {
      const routine = code.routineOf(node);
      const call =
        routine?.isPrivate && routine.parameters.some(({ value }) => value) && soleCallOf(code, routine);
      if (!call) return undefined;
      const args = call.args.map((arg) => code.text(arg));
      if (args.some((arg) => /^(?:\.\.\.|\*)/.test(arg))) return undefined;
      const keywords = args.flatMap((arg) => /^(\w+)\s*=(?![=>])/.exec(arg)?.[1] ?? []);
      const option = routine.parameters
        .slice(args.length - keywords.length)
        .find(
          ({ name, value }) => value && !keywords.includes(name) && !NAMES_A_CONSTANT.test(code.text(value)),
        );
      if (!option?.value) return undefined;
      // A constant that exists only to be this default is where the needless option begins.
      const uses = code.is(option.value, 'name') ? code.mentions(code.nameOf(option.value)) : [];
      const constant =
        uses.length === 2 ? uses.find((use) => code.isWritten(use) && file.isNew(use)) : undefined;
      const evidence = `\`${routine.name}\` has one caller in this file, which never passes \`${option.name}\`.`;
      return { span: constant ?? option.value, evidence };
    }),
});
