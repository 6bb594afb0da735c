import { localVariables } from '../../../code/declarations.ts';
import type { PrivateDeclaration } from '../../../code/idioms.ts';
import { childOfType, isMadeOf } from '../../../code/tree.ts';
import type { TreeNode } from '../../../syntax/source.ts';
import { fieldOf, namedChildren, nodeTypes } from '../../../syntax/tree-nodes.ts';
import { isSerializationHook } from '../serialization.ts';
import type { JavaCode } from './code.ts';

const LITERAL = nodeTypes(
  String.raw`\w+_literal(?<!class_literal) string_fragment escape_sequence true false`,
);

function isAnnotated(code: JavaCode, node: TreeNode | undefined): boolean {
  return node !== undefined && code.modifiersOf(node).includes('@');
}

function fieldDeclarationOf(code: JavaCode, node: TreeNode): PrivateDeclaration | undefined {
  const declarator = fieldOf(node, 'declarator');
  const value = fieldOf(declarator, 'value');
  const isConstant = /\bstatic\b/.test(code.modifiersOf(node)) && /\bfinal\b/.test(code.modifiersOf(node));
  const owner = node.parent?.parent;
  // Lombok writes accessors for the fields of an annotated class, and a serialiser reads those of a plain record of data.
  const holdsData = isAnnotated(code, owner) || !childOfType(node.parent, 'method_declaration');
  if (childOfType(node, ',') || (holdsData && !isConstant)) return undefined;
  const isRemovable = isConstant && value !== undefined && isMadeOf(value, LITERAL);
  return { node, name: code.field(declarator, 'name') ?? '', kind: 'field', isRemovable };
}

function memberOf(code: JavaCode, node: TreeNode): PrivateDeclaration | undefined {
  if (!/^[^@]*\bprivate\b[^@]*$/.test(code.modifiersOf(node))) return undefined;
  if (node.type === 'field_declaration') return fieldDeclarationOf(code, node);
  const name = code.field(node, 'name') ?? '';
  if (node.type !== 'method_declaration')
    return { node, name, kind: 'type', isRemovable: !code.text(node).includes('@') };
  // A mapper finds accessors by the name of their property.
  const isRemovable =
    fieldOf(node, 'body') !== undefined &&
    !(isAnnotated(code, node.parent?.parent) && /^(?:get|set|is)[A-Z]/.test(name));
  return { node, name, kind: 'method', isRemovable, routine: code.routineOf(node) };
}

export function privateDeclarations(code: JavaCode): PrivateDeclaration[] {
  const listsMembers = /\bgetDeclared(?:Method|Field|Classe)s\(/.test(code.source.text);
  const members = (listsMembers ? [] : code.source.nodes('class_body'))
    .flatMap(namedChildren)
    .filter(({ type }) => /^(?:method|field|class|record|enum|interface)_declaration$/.test(type))
    .flatMap((node) => memberOf(code, node) ?? [])
    .filter(({ name }) => !isSerializationHook(name));
  const locals = localVariables(code, (value) => isMadeOf(value, LITERAL));
  // Error Prone asks for a result to be assigned to `unused` where it is dropped on purpose.
  const isMeant = ({ node, name, isRemovable }: PrivateDeclaration): boolean =>
    isAnnotated(code, node as TreeNode) || (!isRemovable && /^(?:unused|ignore)/.test(name));
  return [...members, ...locals.filter((local) => !isMeant(local))];
}
