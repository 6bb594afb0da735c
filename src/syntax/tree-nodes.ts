import type { TreeNode } from './source.ts';

export function isCommentNode(node: TreeNode): boolean {
  return node.type === 'comment' || node.type === 'line_comment' || node.type === 'block_comment';
}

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
