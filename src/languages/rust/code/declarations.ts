import { posix } from 'node:path';
import { keptIfAlone, localVariables } from '../../../code/declarations.ts';
import type { PrivateDeclaration, RequiredImport } from '../../../code/idioms.ts';
import { childOfType, isMadeOf } from '../../../code/tree.ts';
import type { TreeNode } from '../../../syntax/source.ts';
import { ancestorOf, fieldOf, namedChildren, nodeTypes } from '../../../syntax/tree-nodes.ts';
import type { RustCode } from './code.ts';

const LITERAL = nodeTypes(String.raw`\w+_literal string_content escape_sequence`);

const ITEM_KINDS: Record<string, PrivateDeclaration['kind']> = {
  function_item: 'function',
  const_item: 'variable',
  static_item: 'variable',
  struct_item: 'type',
  enum_item: 'type',
  type_item: 'type',
};

/** A trait dictates the items of its implementations, and an attribute macro may use all that it encloses. */
function isOwnItem(code: RustCode, node: TreeNode): boolean {
  const owner = ancestorOf(node, 'impl_item', 'trait_item', 'mod_item', 'function_item', 'foreign_mod_item');
  if (!owner) return true;
  if (owner.type === 'mod_item')
    return code.attributesOf(owner).every((text) => text === '#[cfg(test)]') && isOwnItem(code, owner);
  return (
    owner.type === 'impl_item' &&
    !fieldOf(owner, 'trait') &&
    !code.hasAttribute(owner) &&
    isOwnItem(code, owner)
  );
}

function itemOf(
  code: RustCode,
  node: TreeNode,
  kind: PrivateDeclaration['kind'],
): PrivateDeclaration | undefined {
  const name = code.field(node, 'name') ?? '_';
  const attributes = code.attributesOf(node);
  if (/^_|^main$/.test(name) || childOfType(node, 'visibility_modifier') || !isOwnItem(code, node))
    return undefined;
  if (!attributes.every((text) => /^#\[(?:derive|inline|must_use)\b/.test(text))) return undefined;
  const value = fieldOf(node, 'value');
  const routine = kind === 'function' ? code.routineOf(node) : undefined;
  // A constant may assert something at compile time, and an `impl` inside a function holds everywhere.
  const isInert = value ? isMadeOf(value, LITERAL) : !/^\s+impl\b|#\[/m.test(code.text(node));
  return { node, name, kind, routine, isRemovable: isInert && attributes.length === 0 };
}

export function privateDeclarations(code: RustCode): PrivateDeclaration[] {
  const { root, path, text, nodes } = code.source;
  // These macros put names together from parts.
  if (/\b(?:paste|concat_idents|include)!/.test(text)) return [];
  const hasChildren = nodes('mod_item').some((node) => !fieldOf(node, 'body'));
  const folder = posix.dirname(path);
  // A child module sees its parent's items, and a macro or an including file may name them.
  const isReachedFrom = (other: string, content: string): boolean =>
    (hasChildren && (folder === '.' || other.startsWith(`${folder}/`) || text.includes('#[path'))) ||
    /\b(?:macro_rules|quote|include)!/.test(content);
  const items = Object.entries(ITEM_KINDS)
    .flatMap(([type, kind]) => nodes(type).flatMap((node) => itemOf(code, node, kind) ?? []))
    .map((item) => ({ ...item, isReachedFrom }));
  const statements = namedChildren(root).filter(({ type }) => !/^use_|attribute_item$/.test(type));
  return [...keptIfAlone(statements, items), ...localVariables(code, (value) => isMadeOf(value, LITERAL))];
}

/** An unused import is a warning, which many projects deny. Those of the standard library are removed by their own rule. */
export function requiredImports(code: RustCode): RequiredImport[] {
  return code.source
    .nodes('use_declaration')
    .filter((node) => !code.text(node).startsWith('use std::'))
    .flatMap((node) => code.inside(node, 'name'))
    .filter(({ field }) => field !== 'path')
    .map((name) => ({
      uses: code.mentions(code.nameOf(name)).filter((use) => !ancestorOf(use, 'use_declaration')),
      removal: undefined,
    }));
}
