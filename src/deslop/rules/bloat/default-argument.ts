import type { Code } from '../../../code/code.ts';
import type { Call, Declaration, Node, Routine } from '../../../code/facts.ts';
import { isCommented, replace } from '../../../code/rewrites.ts';
import type { Instance } from '../../rule.ts';
import { codeRule, isTestFile, startsOnNewLine } from '../code-rule.ts';

const LITERAL = /^(?:true|false|null|True|False|None|[\d._]+|'[^'\\]*'|"[^"\\]*")$/;
const KEYWORD = /^(\w+)\s*=(?![=>])\s*/;

interface Argument {
  node: Node;
  parameter: Declaration | undefined;
  isDefault: boolean;
  isNamed: boolean;
}

function argumentsOf(code: Code, { args }: Call, { parameters }: Routine): Argument[] {
  const plain = (literal: string): string => literal.replace(/^'(.*)'$/, '"$1"');
  return args.map((node, at) => {
    const [prefix = '', keyword] = KEYWORD.exec(code.text(node)) ?? [];
    const parameter = keyword ? parameters.find(({ name }) => name === keyword) : parameters[at];
    const value = code.text(node).slice(prefix.length);
    const preset = parameter?.value && code.text(parameter.value);
    const isDefault = preset !== undefined && LITERAL.test(value) && plain(value) === plain(preset);
    return { node, parameter, isDefault, isNamed: keyword !== undefined };
  });
}

/** The calls of a function whose name the file gives to nothing else. */
function callsOf(code: Code, { name = '', node }: Routine): Call[] {
  const uses = code.variables(name);
  const [declared, again] = uses.filter((use) => code.isWritten(use));
  if (!declared || again || code.enclosing(node, 'routine')) return [];
  const { lines } = code.source;
  // A method is indented, and a decorator may change what the function takes.
  const line = lines.lineAt(node.start);
  if (lines.indentOf(line) !== '' || lines.textOf(line - 1).startsWith('@')) return [];
  return uses.flatMap((use) => {
    const parent = code.parentOf(use);
    const call = parent && code.callOf(parent);
    const isPlain = call?.callee === name && !call.args.some((arg) => /^(?:\.\.\.|\*)/.test(code.text(arg)));
    return isPlain && call.node.start === use.start ? call : [];
  });
}

function judge(code: Code, routine: Routine): Instance[] {
  if (!routine.parameters.some(({ value }) => value)) return [];
  const calls = callsOf(code, routine).map((call) => ({ call, args: argumentsOf(code, call, routine) }));
  // Where another call gives another value, writing the default out shows the contrast.
  const varied = new Set(
    calls.flatMap(({ args }) => args.filter(({ isDefault }) => !isDefault).map(({ parameter }) => parameter)),
  );
  return calls.flatMap(({ call, args }) => {
    const needless = args.findLast(
      ({ isDefault, isNamed, parameter }, at) =>
        isDefault && !varied.has(parameter) && (isNamed || at === args.length - 1),
    );
    if (!needless || isCommented(code, needless.node)) return [];
    const kept = args.filter((arg) => arg !== needless).map(({ node }) => code.text(node));
    const head = code.text({ start: call.node.start, end: call.args[0]?.start ?? 0 });
    const edits = code.text(call.node).includes('\n')
      ? undefined
      : replace(code, call.node, `${head.trimEnd()}${kept.join(', ')})`);
    const evidence = `\`${code.text(needless.node)}\` is what \`${routine.name}\` takes for \`${needless.parameter?.name}\` anyway.`;
    return { span: needless.node, evidence, fix: edits && { edits, needsProof: true } };
  });
}

export const defaultArgument = codeRule({
  name: 'default-argument',
  category: 'mechanical-bloat',
  summary:
    'An argument that repeats the default of a function in the same file. Removed where that is proved to change ' +
    'nothing. It stays in tests, and where another call passes a different value.',
  needsWholeTree: true,
  find(file, code) {
    if (isTestFile(file)) return [];
    return code
      .all('routine')
      .flatMap((node) => code.routineOf(node) ?? [])
      .flatMap((routine) => judge(code, routine))
      .filter(({ span }) => startsOnNewLine(file, span));
  },
});
