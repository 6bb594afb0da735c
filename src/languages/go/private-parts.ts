import type { Span } from '../../core/edits.ts';
import {
  functionParts,
  topLevelNodes,
  unmentioned,
  type HiddenDeclaration,
} from '../../syntax/signatures.ts';
import { textOf, type TreeNode, type TreeSource } from '../../syntax/source.ts';
import { namedChildren } from '../../syntax/tree-nodes.ts';

const isUnexported = (name: string): boolean => /^[\p{Ll}_]/u.test(name);

function specsOf(node: TreeNode): TreeNode[] {
  return namedChildren(node).flatMap((child) => {
    if (child.type.endsWith('_list')) return specsOf(child);
    return /_spec$|_alias$/.test(child.type) ? child : [];
  });
}

function declarationsOf(source: TreeSource, node: TreeNode): HiddenDeclaration[] {
  const specs = specsOf(node).map(({ start, end, children }) => ({
    start,
    end,
    names: children
      .filter(({ field, named }) => named && field === 'name')
      .map((name) => textOf(source, name)),
  }));
  const own = specs.filter(({ names }) => names.every(isUnexported));
  if (own.length === specs.length)
    return [{ start: node.start, end: node.end, names: own.flatMap(({ names }) => names) }];
  // With iota, each constant gets its value from its place among the others.
  return /\biota\b/.test(textOf(source, node)) ? [] : own;
}

export function privateParts(source: TreeSource): Span[] {
  const hidden = [
    ...functionParts(source, ({ name }) => isUnexported(name) && name !== 'main' && name !== 'init'),
    ...topLevelNodes(source, 'import_declaration'),
  ];
  const declarations = topLevelNodes(
    source,
    'type_declaration',
    'var_declaration',
    'const_declaration',
  ).flatMap((node) => declarationsOf(source, node));
  return [...hidden, ...unmentioned(source, declarations, hidden)];
}
