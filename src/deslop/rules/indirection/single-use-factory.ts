import type { Code } from '../../../code/code.ts';
import type { Call, Node } from '../../../code/facts.ts';
import type { Instance } from '../../rule.ts';
import { codeRule, judgeNew } from '../code-rule.ts';
import { forwardsParameters, isFactory, soleCallIn, soleCallOf } from './single-use.ts';

/** The name of a class that is called a factory, is mentioned only for this call, and is not exported. */
function privateFactoryOf(code: Code, use: Call): Node | undefined {
  const factory = /^(?:new )?(\w+Factory)(?:\(\))?\.\w+$/.exec(use.callee)?.[1];
  const mentions = factory ? code.mentions(factory) : [];
  const { lines } = code.source;
  const isDeclaration = ({ start }: Node): boolean =>
    /^(?!.*\b(?:export|public)\b).*\bclass\b/.test(lines.textOf(lines.lineAt(start)));
  return mentions.length === 2 ? mentions.find(isDeclaration) : undefined;
}

function judge(code: Code, node: Node): Instance | undefined {
  const routine = code.routineOf(node);
  const made = routine?.name === undefined ? undefined : soleCallIn(code, routine);
  if (!routine || !made || !isFactory(routine, made) || !forwardsParameters(code, routine, made))
    return undefined;
  const use = soleCallOf(code, routine);
  const owner = use && (routine.isPrivate ? node : privateFactoryOf(code, use));
  const evidence = `\`${routine.name}\` has one caller and only calls \`${made.callee}\`.`;
  return owner && { span: { start: owner.start, end: node.end }, evidence };
}

export const singleUseFactory = codeRule({
  name: 'single-use-factory',
  category: 'needless-indirection',
  summary: 'A private factory with one caller that only calls a constructor. Reported.',
  needsWholeTree: true,
  find: (file, code) => judgeNew(file, code, 'routine', judge),
});
