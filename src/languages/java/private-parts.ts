import type { Span } from '../../core/edits.ts';
import { functionParts, isMarkedPrivate, topLevelNodes, unmentioned } from '../../syntax/signatures.ts';
import { textOf, type TreeNode, type TreeSource } from '../../syntax/source.ts';
import { fieldOf } from '../../syntax/tree-nodes.ts';

const MEMBERS = ['field_declaration', 'class_declaration', 'interface_declaration', 'record_declaration'];

export function privateParts(source: TreeSource): Span[] {
  const modifiersOf = (node: TreeNode | undefined): string => {
    const modifiers = node?.children.find(({ type }) => type === 'modifiers');
    return modifiers ? textOf(source, modifiers) : '';
  };
  // An annotation on a field or its class, such as Lombok's @Data, can make the field public.
  const isPrivate = (node: TreeNode): boolean =>
    /\bprivate\b/.test(modifiersOf(node)) &&
    !(modifiersOf(node) + modifiersOf(node.parent?.parent)).includes('@');
  const hidden = [
    ...functionParts(source, (head) => isMarkedPrivate(head) || /@Test\b/.test(head.modifiers)),
    ...topLevelNodes(source, 'import_declaration'),
  ];
  const declarations = MEMBERS.flatMap((type) => source.nodes(type))
    .filter(isPrivate)
    .map((node) => {
      const named = [node, ...node.children.filter(({ type }) => type === 'variable_declarator')];
      const names = named.flatMap((one) => fieldOf(one, 'name') ?? []).map((name) => textOf(source, name));
      return { start: node.start, end: node.end, names };
    });
  return [...hidden, ...unmentioned(source, declarations, hidden)];
}
