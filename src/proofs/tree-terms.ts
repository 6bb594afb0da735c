import type { TreeNode, TreeSource } from '../syntax/source.ts';
import { other, type Term } from './term.ts';

const NOT_SYNTAX = new Set(['comment', 'line_comment', 'block_comment', 'line_continuation']);

export function field(node: TreeNode | undefined, name: string): TreeNode | undefined {
  return node?.children.find((child) => child.field === name);
}

/** The children that are neither punctuation, keywords nor comments. */
export function operands(node: TreeNode | undefined): TreeNode[] {
  return node?.children.filter((child) => child.named && !NOT_SYNTAX.has(child.type)) ?? [];
}

export function hasToken(node: TreeNode | undefined, token: string): boolean {
  return node?.children.some((child) => !child.named && child.type === token) ?? false;
}

export function closest(node: TreeNode, types: readonly string[]): TreeNode | undefined {
  let around = node.parent;
  while (around && !types.includes(around.type)) around = around.parent;
  return around;
}

export function contains(outer: TreeNode, inner: TreeNode): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function withoutBrackets(node: TreeNode): TreeNode {
  const [inner] = node.type === 'parenthesized_expression' ? operands(node) : [];
  return inner ? withoutBrackets(inner) : node;
}

/** The outermost brackets around a node, or the node. */
export function withBrackets(node: TreeNode): TreeNode {
  return node.parent?.type === 'parenthesized_expression' ? withBrackets(node.parent) : node;
}

export function wordsIn(text: string): string[] {
  return text.match(/[\p{L}\p{N}_$]+/gu) ?? [];
}

/** A node that must match token by token, including any text that the grammar left between its children. */
export function exactly(source: TreeSource, node: TreeNode, lower: (child: TreeNode) => Term): Term {
  if (node.children.length === 0) return other(`${node.type} ${source.text.slice(node.start, node.end)}`);
  const parts: Term[] = [];
  let from = node.start;
  const keepTextUpTo = (end: number): void => {
    const between = source.text.slice(from, end).trim();
    if (between) parts.push(other(`text ${between}`));
  };
  for (const child of node.children) {
    keepTextUpTo(child.start);
    if (!NOT_SYNTAX.has(child.type)) parts.push(lower(child));
    from = child.end;
  }
  keepTextUpTo(node.end);
  return other(node.type, parts);
}
