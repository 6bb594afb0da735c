import { sortSpans } from '../core/edits.ts';
import { perSource, type TreeNode, type TreeSource } from './source.ts';

const COMMENT_TYPES = ['comment', 'line_comment', 'block_comment'];

export function isCommentNode(node: TreeNode): boolean {
  return COMMENT_TYPES.includes(node.type);
}

/** In source order. */
export const commentNodesOf = perSource((source: TreeSource): readonly TreeNode[] =>
  sortSpans(COMMENT_TYPES.flatMap(source.nodes)),
);

export function fieldOf(node: TreeNode | undefined, field: string): TreeNode | undefined {
  return node?.children.find((child) => child.field === field);
}

/** The children that are syntax: no keywords, punctuation or comments. */
export function namedChildren(node: TreeNode | undefined): TreeNode[] {
  return node?.children.filter((child) => child.named && !isCommentNode(child)) ?? [];
}

export function ancestorOf(node: TreeNode, ...types: string[]): TreeNode | undefined {
  let ancestor = node.parent;
  while (ancestor && !types.includes(ancestor.type)) ancestor = ancestor.parent;
  return ancestor;
}
