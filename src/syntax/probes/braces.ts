import type { TreeNode, TreeSource } from '../source.ts';
import { fieldOf } from '../tree-nodes.ts';
import { around, insertion, operandSite, type Site } from './site.ts';

// What the probes of languages with braces share. Their markers are expressions that are always true.

export function nodesOf(source: TreeSource, ...types: string[]): TreeNode[] {
  return types.flatMap((type) => source.nodes(type));
}

/** `statement` turns a marker into a statement. */
export function afterBrace(
  block: TreeNode | undefined,
  statement: (marker: string) => string,
): Site['place'] {
  return block && ((marker) => [insertion(block.start + 1, statement(marker))]);
}

/** The right sides of `&&` and `||`. */
export function shortCircuitSites(source: TreeSource): Site[] {
  return source.nodes('binary_expression').flatMap((node) => {
    const right = fieldOf(node, 'right');
    if (!right || !['&&', '||'].includes(fieldOf(node, 'operator')?.type ?? '')) return [];
    return [operandSite(source, right, node, (marker) => around(right, `(${marker} && `, ')'))];
  });
}
