import type { TreeNode } from '../../../syntax/source.ts';
import { namedChildren } from '../../../syntax/tree-nodes.ts';
import { describeSameType } from '../../../code/casts.ts';
import type { Call, Sighting } from '../../../code/facts.ts';
import { describePromise, isValidation } from '../../../code/guards.ts';
import type { TreeCode } from '../../../code/tree.ts';
import { originOf } from '../../../code/values.ts';

export function isBuiltinScalar(code: TreeCode, expression: TreeNode): boolean {
  const node = code.unwrap(expression);
  if (/^(?:integer|float|string|true|false|none)$/.test(node.type)) return true;
  if (/^(?:binary|unary)_operator$/.test(node.type))
    return namedChildren(node).every((operand) => isBuiltinScalar(code, operand));
  if (node.type === 'call') return /^(?:len|int|str|float|ord)$/.test(code.callOf(node)?.callee ?? '');
  return /^(?:int|str|float|bytes)$/.test(originOf(code, node)?.type ?? '');
}

/** Arrays and query builders answer `==` and `<` with objects of their own. */
export function comparesBuiltins(code: TreeCode, comparison: TreeNode): boolean {
  if (/^(?:[=!]==|(?:not )?in)$/.test(code.operationOf(comparison)?.operator ?? '')) return true;
  return namedChildren(comparison).every((operand) => isBuiltinScalar(code, operand));
}

function callsTo(code: TreeCode, name: string): Call<TreeNode>[] {
  return code
    .mentions(name)
    .flatMap(({ field, parent }) => (field === 'function' && parent && code.callOf(parent)) || []);
}

export function typeChecksOnTyped(code: TreeCode): Sighting[] {
  return callsTo(code, 'isinstance').flatMap(({ node, args: [value, type] }) => {
    const origin = value && originOf(code, value);
    if (!origin?.isParameter || !type || origin.type !== code.text(type) || origin.value) return [];
    const isAsserted = code.statementAround(node)?.type === 'assert_statement';
    return isAsserted || isValidation(code, node)
      ? []
      : [{ span: node, description: describePromise(origin) }];
  });
}

/** Never fixed: `str()` also unwraps a subclass. An `int` may be a `bool` and a `float` an `int`, so those are left. */
export function sameTypeConversions(code: TreeCode): Sighting[] {
  return ['str', 'bool'].flatMap((type) =>
    callsTo(code, type).flatMap(({ node, args: [value, other] }) =>
      value && !other && originOf(code, value)?.type === type
        ? { span: node, description: describeSameType(code.text(value), type) }
        : [],
    ),
  );
}

export function castsToAny(code: TreeCode): Sighting[] {
  return callsTo(code, 'cast')
    .filter(({ args: [type] }) => type && /^["']?(?:\w+\.)?Any["']?$/.test(code.text(type)))
    .map(({ node }) => ({
      span: node,
      description: 'A cast to `Any` switches the type checker off for this value.',
    }));
}
