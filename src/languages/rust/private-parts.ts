import type { Span } from '../../core/edits.ts';
import { functionParts, unmentioned } from '../../syntax/signatures.ts';
import { textOf, type TreeNode, type TreeSource } from '../../syntax/source.ts';
import { fieldOf } from '../../syntax/tree-nodes.ts';

const ITEMS = ['struct_item', 'enum_item', 'trait_item', 'type_item', 'const_item', 'static_item'];

/** The item with the attributes above it, which are nodes of their own. */
export function withAttributes(node: TreeNode): Span {
  const siblings = node.parent?.children ?? [];
  let first = siblings.indexOf(node);
  while (/^attribute_item$|comment$/.test(siblings[first - 1]?.type ?? '')) first--;
  return { start: (siblings[first] ?? node).start, end: node.end };
}

export function belongsToTrait({ parent }: TreeNode): boolean {
  return parent?.parent?.type === 'trait_item' || fieldOf(parent?.parent, 'trait') !== undefined;
}

export function privateParts(source: TreeSource): Span[] {
  const attributesOf = (node: TreeNode): string => source.text.slice(withAttributes(node).start, node.start);
  const isPrivate = (node: TreeNode): boolean =>
    !/^pub\b/.test(textOf(source, node)) && !/no_mangle|export_name/.test(attributesOf(node));
  const nameOf = (node: TreeNode, field = 'name'): string =>
    /\w+/.exec(textOf(source, fieldOf(node, field) ?? node))?.[0] ?? '';

  const functions = source.nodes('function_item');
  const tests = [...functions, ...source.nodes('mod_item')].filter((node) =>
    /#\[(?:cfg\(test\)|(?:\w+::)*test\b)/.test(attributesOf(node)),
  );
  const own = [
    ...functions.filter((node) => nameOf(node) !== 'main' && !belongsToTrait(node)),
    ...source.nodes('use_declaration'),
  ].filter(isPrivate);
  const hidden = [...functionParts(source), ...[...tests, ...own].map(withAttributes)];

  const items = ITEMS.flatMap((type) => source.nodes(type)).filter(
    (node) => isPrivate(node) && !belongsToTrait(node),
  );
  const names = new Set(items.map((node) => nameOf(node)));
  const impls = source.nodes('impl_item').filter((node) => names.has(nameOf(node, 'type')));
  const declarations = [
    ...items.map((node) => ({ ...withAttributes(node), names: [nameOf(node)] })),
    ...impls.map((node) => ({ ...withAttributes(node), names: [nameOf(node, 'type')] })),
  ];
  return [...hidden, ...unmentioned(source, declarations, hidden)];
}
