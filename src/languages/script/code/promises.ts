import type { Idioms } from '../../../code/idioms.ts';
import type { ScriptNode } from '../../../syntax/source.ts';
import type { ScriptCode } from './code.ts';
import { asNode } from './nodes.ts';

const DOES_NOTHING =
  /^(?:(?:async )?(?:\(\w*\)|\w+) => (?:\{\s*\}|undefined|null|void 0)|function ?\(\w*\) \{\s*\}|(?:_\.)?noop)$/;
const GIVES_EMPTY_LIST = /^\(\w*\) => \[\]/;

/** `.catch(() => {})` on a call whose result is not used. On a variable it only marks a promise that is awaited later. */
export function droppedErrors(code: ScriptCode): Idioms['droppedErrors'][] {
  return code.mentions('catch').flatMap(({ parent: member }): Idioms['droppedErrors'] | [] => {
    const { node, args: [handler] = [] } = (member?.parent && code.callOf(member.parent)) ?? {};
    if (member?.type !== 'MemberExpression' || !member.object.type.endsWith('CallExpression')) return [];
    if (node && handler && GIVES_EMPTY_LIST.test(code.text(handler))) return { node, how: 'emptied' };
    if (!node || !handler || !DOES_NOTHING.test(code.text(handler))) return [];
    const whole = /^(?:Await|Unary)Expression$/.test(node.parent?.type ?? '') ? node.parent : node;
    const isDropped = whole?.parent?.type === 'ExpressionStatement' || code.text(handler).endsWith('}');
    return isDropped && !code.text(node).includes('.play()') ? { node, how: 'silenced' } : [];
  });
}

/** The one statement or expression that a function consists of. */
function soleStepOf(code: ScriptCode, node: ScriptNode | undefined): ScriptNode | undefined {
  const body = node && code.routineOf(node)?.body;
  const [only, other] = body ? code.statementsOf(body) : [];
  if (!only || other) return undefined;
  return only.type === 'ExpressionStatement' ? asNode(only.expression) : (code.exitOf(only)?.value ?? only);
}

/** Whether the callback is `settle`, or only hands its parameter to it. */
function settles(code: ScriptCode, callback: ScriptNode, settle: string | undefined): boolean {
  const step = soleStepOf(code, callback);
  const parameter = code.routineOf(callback)?.parameters[0]?.name;
  return step ? code.text(step) === `${settle}(${parameter})` : code.text(callback) === settle;
}

/** `other.then(resolve).catch(reject)`, with any steps before it. */
function forwardsChain(
  code: ScriptCode,
  step: ScriptNode,
  resolve: string,
  reject: string | undefined,
): boolean {
  const { callee = '', args: [first, second] = [] } = code.callOf(step) ?? {};
  if (!first || step.type !== 'CallExpression' || step.callee.type !== 'MemberExpression') return false;
  if (callee.endsWith('.catch'))
    return settles(code, first, reject) && forwardsChain(code, asNode(step.callee.object), resolve, reject);
  return (
    callee.endsWith('.then') && settles(code, first, resolve) && (!second || settles(code, second, reject))
  );
}

/** An async function in which nothing but its own statements settle the promise. */
function awaitsAndSettles(code: ScriptCode, executor: ScriptNode, names: string[]): boolean {
  const uses = names.flatMap((name) => code.variables(name, executor)).filter((use) => !code.isWritten(use));
  const isDirect = (use: ScriptNode): boolean =>
    code.enclosing(use, 'routine') === executor &&
    use.parent?.type === 'CallExpression' &&
    use.parent.callee === use;
  return 'async' in executor && executor.async === true && uses.length > 0 && uses.every(isDirect);
}

export function promiseWrappers(code: ScriptCode): Idioms['promiseWrappers'][] {
  return code.source.nodes('NewExpression').flatMap((node): Idioms['promiseWrappers'] | [] => {
    const { callee, args: [executor] = [] } = code.callOf(node) ?? {};
    const names = (executor && code.routineOf(executor)?.parameters.map(({ name }) => name)) ?? [];
    const [resolve, reject] = names;
    if (callee !== 'new Promise' || !executor || resolve === undefined) return [];
    const step = soleStepOf(code, executor);
    if (awaitsAndSettles(code, executor, names) || (step && forwardsChain(code, step, resolve, reject)))
      return { node, wraps: 'promise' };
    const call = step && code.callOf(step);
    const [value] = call?.args ?? [];
    // Inside the constructor, a call that throws gives a rejection.
    if (
      !call ||
      !names.includes(call.callee) ||
      (value && call.callee === resolve && code.inside(value, 'call').length > 0)
    )
      return [];
    const isLiteral = !value || /^(?:Boolean|Null|Numeric|String)Literal$/.test(value.type);
    const keepsType = !value || !(node.typeParameters ?? node.typeArguments);
    const plain = `Promise.resolve(${value ? code.text(value) : ''})`;
    return {
      node,
      wraps: 'value',
      plain: isLiteral && keepsType && call.callee === resolve ? plain : undefined,
    };
  });
}
