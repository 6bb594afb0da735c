import { contains } from '../core/edits.ts';
import type { Code } from './code.ts';
import type { Declaration, Node } from './facts.ts';

export interface ValueOrigin<N> extends Declaration<N> {
  isParameter: boolean;
}

const OPPOSITES: Record<string, string> = {
  '==': '!=',
  '!=': '==',
  '===': '!==',
  '!==': '===',
  is: 'is not',
  'is not': 'is',
  in: 'not in',
  'not in': 'in',
};
const COMPARISON = /^(?:[=!]==?|[<>]=?|(?:not )?in|instanceof)$/;

const writesByRoutine = new WeakMap<Node, Map<string, Node[]>>();

/** The mentions in a function that declare or assign a variable. */
export function writesIn<N extends Node>(code: Code<N>, routine: N, name: string): N[] {
  const byName = writesByRoutine.get(routine) ?? new Map<string, Node[]>();
  const writes = byName.get(name) ?? code.variables(name, routine).filter((use) => code.isWritten(use));
  writesByRoutine.set(routine, byName.set(name, writes));
  return writes as N[];
}

/** The declaration of a variable that its function declares once and never assigns again. */
export function originOf<N extends Node>(code: Code<N>, use: N): ValueOrigin<N> | undefined {
  const routine = code.is(use, 'name') ? code.routineAround(use) : undefined;
  if (!routine?.body) return undefined;
  const name = code.nameOf(use);
  const [write, another] = writesIn(code, routine.node, name);
  if (!write || another) return undefined;
  if (write.end <= routine.body.start) {
    const parameter = routine.parameters.find((candidate) => candidate.name === name);
    return parameter && { ...parameter, isParameter: true };
  }
  const statement = code.statementAround(write);
  const binding = statement && code.bindingOf(statement);
  const block = code.enclosing(write, 'block');
  const reaches = binding?.name === name && binding.node.end <= use.start && block && contains(block, use);
  return reaches && write.end <= binding.value.start ? { ...binding, isParameter: false } : undefined;
}

/** The value that a block returns, if it does nothing else. */
export function soleReturnOf(code: Code, block: Node): Node | undefined {
  const [only, other] = code.statementsOf(block);
  const exit = only && !other ? code.exitOf(only) : undefined;
  return exit?.kind === 'return' ? exit.value : undefined;
}

export function booleanOf(code: Code, node: Node | undefined): boolean | undefined {
  if (!node || node.end - node.start > 'false'.length) return undefined;
  const index = code.vocabulary.booleans.indexOf(code.text(node));
  // Go lets a program declare its own `true`.
  return index === -1 || code.mentions(code.text(node)).some((name) => code.isWritten(name))
    ? undefined
    : index === 1;
}

export function isNothing(code: Code, node: Node | undefined): boolean {
  return (
    node !== undefined && node.end - node.start < 10 && /^(?:null|undefined|nil|None)$/.test(code.text(node))
  );
}

/** Whether the expression surely gives true or false, and nothing that merely counts as one. */
export function isBoolean(code: Code, expression: Node, followsVariables = true): boolean {
  const node = code.unwrap(expression);
  const { booleanType, hasStrictConditions } = code.vocabulary;
  const { operator = '', left = node, right = node } = code.operationOf(node) ?? {};
  const isPartBoolean = (part: Node): boolean => isBoolean(code, part, followsVariables);
  if (operator === '!') return code.vocabulary.negates !== 'bits' || isPartBoolean(left);
  if (operator === '&&' || operator === '||')
    return hasStrictConditions || (isPartBoolean(left) && isPartBoolean(right));
  if (operator) return COMPARISON.test(operator) && code.comparesPlainly(node);
  const call = code.callOf(node);
  if (call) return !call.constructs && code.isPredicate(call);
  const { type, value, isParameter } = originOf(code, node) ?? {};
  // In TypeScript a variable's type may only claim what a lookup or a parser gave.
  if (isParameter || (hasStrictConditions && type)) return type !== undefined && type === booleanType;
  return followsVariables && value !== undefined && isBoolean(code, value, false);
}

export function isComparison(code: Code, node: Node): boolean {
  return COMPARISON.test(code.operationOf(node)?.operator ?? '');
}

/** A name, a member or a call, which needs no brackets beside any operator. */
export function isAtom(code: Code, node: Node): boolean {
  return code.is(node, 'call') || /^[\w$#.]+$/.test(code.text(node));
}

/** The opposite of a condition as a boolean. Undefined where that would be harder to read. */
export function negated(code: Code, condition: Node): string | undefined {
  const { not } = code.vocabulary;
  const { operator, left, right } = code.operationOf(condition) ?? {};
  if (!left) return isAtom(code, condition) ? not + code.text(condition) : undefined;
  if (operator === '!')
    return code.vocabulary.negates === 'booleans' || isBoolean(code, left)
      ? code.text(code.unwrap(left))
      : undefined;
  if (!right || !isComparison(code, condition)) return undefined;
  const written = code.text({ start: left.end, end: right.start }).trim();
  const isReversible = code.comparesPlainly(condition) && (written !== 'in' || not !== '!');
  const opposite = isReversible ? OPPOSITES[written] : undefined;
  // An order is not reversed: with NaN, `a < b` and `a >= b` are both false.
  return opposite ? `${code.text(left)} ${opposite} ${code.text(right)}` : `${not}(${code.text(condition)})`;
}
