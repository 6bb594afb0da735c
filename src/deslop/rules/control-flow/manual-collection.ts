import type { Code } from '../../../code/code.ts';
import type { Binding, Loop, Node } from '../../../code/facts.ts';
import type { Instance } from '../../rule.ts';
import { codeRule, isTestFile, judgeNew } from '../code-rule.ts';

/** An expression can hold none of these, or reads worse for it. */
const NEEDS_A_STATEMENT = /\b(?:await|yield)\b|\?[;).]|\b(?:pop\w*|shift|next)\(|\n/;

/** The loop's one statement, within at most one `if`. */
function stepOf(code: Code, body: Node): Node | undefined {
  const [only, other] = code.statementsOf(body);
  const branch = only && code.branchOf(only);
  if (other || !branch) return other ? undefined : only;
  const [inner, next] = code.statementsOf(branch.consequence);
  return branch.alternative || branch.declares || next ? undefined : inner;
}

function addsTo(code: Code, step: Node, name: string): boolean {
  const { callee = '', args = [] } = code.callOf(step) ?? {};
  if (callee.startsWith(`${name}.`))
    return (
      code.vocabulary.adder?.test(callee.slice(name.length + 1)) === true &&
      !args.some((arg) => code.text(arg).startsWith('...'))
    );
  const target = code.assignmentOf(step)?.target;
  return target !== undefined && code.text(target).startsWith(`${name}[`);
}

/** `items.forEach((item) => …)`. */
function callbackLoopOf(code: Code, node: Node): Loop | undefined {
  const { callee = '', args: [callback] = [] } = code.callOf(node) ?? {};
  const body =
    callee.endsWith('.forEach') && callback && code.is(callback, 'routine')
      ? code.routineOf(callback)?.body
      : undefined;
  return body && { body, subject: undefined, iterates: true };
}

function isFilledLater(code: Code, binding: Binding, loop: Node): boolean {
  return code.variables(binding.name, code.scopeOf(binding)).some((use) => {
    const steps = use.start >= loop.end ? [code.enclosing(use, 'call'), code.statementAround(use)] : [];
    return steps.some((step) => step && addsTo(code, step, binding.name));
  });
}

function judge(code: Code, node: Node): Instance | undefined {
  const loop = code.loopOf(node) ?? callbackLoopOf(code, node);
  const previous = loop?.iterates && code.isStatement(node) ? code.sibling(node, -1) : undefined;
  const binding = previous && code.bindingOf(previous);
  if (!loop || !binding || !code.vocabulary.emptyCollection?.test(code.text(binding.value))) return undefined;
  const step = stepOf(code, loop.body);
  if (!step || !addsTo(code, step, binding.name) || NEEDS_A_STATEMENT.test(code.text(step))) return undefined;
  const isFiltered = step !== code.statementsOf(loop.body)[0];
  if (
    code.vocabulary.lacksMapComprehensions &&
    isFiltered &&
    (code.assignmentOf(step) ?? code.callOf(step)?.callee.endsWith('.set'))
  )
    return undefined;
  // A loop that only counts has no collection to map.
  if (code.is(node, 'loop') && !loop.subject && !/\[\w+\]|\.get\(/.test(code.text(loop.body)))
    return undefined;
  if (code.variables(binding.name, node).length > 1 || code.hasComment(node)) return undefined;
  if (isFilledLater(code, binding, node)) return undefined;
  const evidence = `The loop only fills \`${binding.name}\`, which one expression could build.`;
  return { span: { start: binding.node.start, end: node.end }, evidence };
}

export const manualCollection = codeRule({
  name: 'manual-collection',
  category: 'obscured-control-flow',
  summary:
    'An empty collection and a loop that only fills it. Reported, since `map` and comprehensions differ from a ' +
    'loop on holes and scope.',
  find: (file, code) =>
    isTestFile(file) ? [] : [...judgeNew(file, code, 'loop', judge), ...judgeNew(file, code, 'call', judge)],
});
