import type { Code } from '../../../code/code.ts';
import type { Branch, Exit, Node } from '../../../code/facts.ts';
import { booleanOf, soleReturnOf } from '../../../code/values.ts';
import type { Span } from '../../../core/edits.ts';

/** An `if` that returns one boolean, and otherwise the other. */
export interface BooleanReturns {
  span: Span;
  branch: Branch;
  whenTrue: boolean;
  /** The statement that returns the second, and its parts. */
  last: Node;
  exit: Exit;
  literal: Node;
}

function returnedBoolean(code: Code, body: Node): boolean | undefined {
  return booleanOf(code, soleReturnOf(code, body));
}

export function booleanReturnsOf(code: Code, node: Node): BooleanReturns | undefined {
  const branch = code.branchOf(node);
  const whenTrue = branch && returnedBoolean(code, branch.consequence);
  if (!branch || whenTrue === undefined || branch.declares) return undefined;
  if (!code.isStatement(node) || code.isConditional(node)) return undefined;
  const otherwise = branch.alternative ?? code.sibling(node, 1);
  if (!otherwise || returnedBoolean(code, otherwise) !== !whenTrue) return undefined;
  const [last] = code.statementsOf(otherwise);
  const exit = last && code.exitOf(last);
  if (!last || !exit?.value) return undefined;
  const span = { start: node.start, end: Math.max(otherwise.end, node.end) };
  return { span, branch, whenTrue, last, exit, literal: exit.value };
}
