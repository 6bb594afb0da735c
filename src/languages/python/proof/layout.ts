import { operands } from '../../../proofs/tree-terms.ts';
import type { TreeNode, TreeSource } from '../../../syntax/source.ts';

const CLAUSES = ['elif_clause', 'else_clause', 'except_clause', 'finally_clause'];

/** The grammar accepts an empty block, a stray indent and a `try` with no handler. Python does not. */
export function isWellFormed({ text, root, nodes }: TreeSource): boolean {
  const indentOf = ({ start }: TreeNode): string | undefined => {
    const before = text.slice(text.lastIndexOf('\n', start - 1) + 1, start);
    return before.trim() === '' ? before : undefined;
  };
  const isAligned = (suite: TreeNode): boolean => {
    const indents = operands(suite).map(indentOf);
    const expected = suite === root ? '' : indents[0];
    return indents.every((indent) => indent === undefined || indent === expected);
  };
  const hasHandler = (node: TreeNode): boolean => {
    const clauses = operands(node).map(({ type }) => type);
    return clauses.some((type) => type.startsWith('except')) || clauses.join() === 'block,finally_clause';
  };
  return (
    isAligned(root) &&
    nodes('block').every((suite) => operands(suite).length > 0 && isAligned(suite)) &&
    CLAUSES.flatMap(nodes).every((clause) => indentOf(clause) === indentOf(clause.parent as TreeNode)) &&
    nodes('try_statement').every(hasHandler)
  );
}
