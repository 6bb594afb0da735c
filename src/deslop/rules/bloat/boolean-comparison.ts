import type { Code } from '../../../code/code.ts';
import type { Node } from '../../../code/facts.ts';
import { replace } from '../../../code/rewrites.ts';
import { booleanOf, isAtom, isBoolean, originOf } from '../../../code/values.ts';
import type { Instance } from '../../rule.ts';
import { codeRule, isTestFile, judgeNew } from '../code-rule.ts';

function isCondition(code: Code, node: Node): boolean {
  const host = code.enclosing(node, 'if');
  return host !== undefined && code.branchOf(host)?.condition === node;
}

/** Callers without types can pass anything, and these comparisons are there to catch that. */
function guardsAgainstCallers(code: Code, node: Node, value: Node): boolean {
  if (!code.vocabulary.isLooselyTyped || !originOf(code, code.unwrap(value))?.isParameter) return false;
  const parent = code.parentOf(node);
  const isOneOfTwo =
    parent !== undefined &&
    code.operationOf(parent) !== undefined &&
    code.variables(code.text(value), parent).length > 1;
  return isOneOfTwo || /!==? false$/.test(code.text(node));
}

function judge(code: Code, node: Node): Instance | undefined {
  const { operator = '', left, right } = code.operationOf(node) ?? {};
  const literal = booleanOf(code, right);
  if (literal === undefined || !left || !/^[=!]==?$/.test(operator)) return undefined;
  const evidence = `Comparing with \`${right && code.text(right)}\` restates a boolean.`;
  // Outside a condition, `==` may build a query.
  if (code.vocabulary.comparisonsBuildQueries && !isCondition(code, node)) return undefined;
  if (!isBoolean(code, left)) {
    // A strict comparison tells true from truthy.
    const mayMatter = code.vocabulary.isLooselyTyped || operator.length === 3 || !isCondition(code, node);
    // What a call or a lookup gives may be any value.
    return mayMatter || !/^[\w.]+$/.test(code.text(left)) ? undefined : { span: node, evidence };
  }
  if (guardsAgainstCallers(code, node, left)) return undefined;
  const keepsSense = literal === operator.startsWith('=');
  const isEnclosed = isAtom(code, left) || code.unwrap(left) !== left;
  const value = keepsSense && isCondition(code, node) ? code.unwrap(left) : left;
  const text = (keepsSense ? '' : code.vocabulary.not) + code.text(value);
  const edits = isEnclosed && code.acceptsBoolean(node) ? replace(code, node, text) : undefined;
  return { span: node, evidence, fix: edits && { edits } };
}

export const booleanComparison = codeRule({
  name: 'boolean-comparison',
  category: 'mechanical-bloat',
  summary:
    'A comparison with `true` or `false`. Fixed when the other side is surely a boolean. A strict comparison ' +
    'with any other value is left alone.',
  find: (file, code) =>
    judgeNew(file, code, 'operation', judge).filter(({ fix }) => fix || !isTestFile(file)),
});
