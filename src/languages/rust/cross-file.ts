import { filesAbove, SLASH_COMMENT, type CrossFile, type Export } from '../../code/cross-file.ts';
import type { ProjectFile } from '../../code/idioms.ts';
import { childOfType } from '../../code/tree.ts';
import { unionOf } from '../../core/patterns.ts';
import { textOf, type Source, type TreeNode } from '../../syntax/source.ts';
import { fieldOf } from '../../syntax/tree-nodes.ts';
import { testsStart } from './test-module.ts';

const ITEMS = [
  'function_item',
  'struct_item',
  'enum_item',
  'const_item',
  'static_item',
  'type_item',
  'trait_item',
];

/** Any other attribute may hand the item to a macro or the linker, or say that it is unused on purpose. */
const PLAIN_ATTRIBUTE = /^#\[(?:derive|inline|must_use|doc|serde|cfg)\b/;

function hasOnlyPlainAttributes(source: Source, node: TreeNode): boolean {
  const siblings = node.parent?.children ?? [];
  for (let at = siblings.indexOf(node) - 1; at >= 0; at--) {
    const before = siblings[at] as TreeNode;
    if (before.type.endsWith('comment')) continue;
    if (before.type !== 'attribute_item') break;
    if (!PLAIN_ATTRIBUTE.test(textOf(source, before))) return false;
  }
  return !node.parent || hasOnlyPlainAttributes(source, node.parent);
}

function exportsOf(source: Source): Export[] {
  if (source.family !== 'tree' || /^#!\[allow\(.*(?:dead_code|unused)/m.test(source.text)) return [];
  const end = testsStart(source);
  return ITEMS.flatMap((type) => source.nodes(type)).flatMap((span) => {
    const [visibility, nameNode] = [childOfType(span, 'visibility_modifier'), fieldOf(span, 'name')];
    if (!visibility || !nameNode || span.start >= end || !hasOnlyPlainAttributes(source, span)) return [];
    const name = textOf(source, nameNode);
    return /^_|^main$/.test(name) ? [] : { name, span, isInternal: textOf(source, visibility) !== 'pub' };
  });
}

function isInLibrary(path: string, projectFile: ProjectFile): boolean | undefined {
  const [crate] = filesAbove(path, ['Cargo.toml'], projectFile);
  if (!crate) return /(?:^|\/)lib\.rs$/.test(path) || undefined;
  if (/^publish *= *false/m.test(crate.text) || /\/(?:main\.rs$|bin\/)/.test(path)) return false;
  const has = (name: string): boolean =>
    path === crate.folder + name || projectFile(crate.folder + name) !== undefined;
  return /^\[lib\]/m.test(crate.text) || has('src/lib.rs');
}

export const CROSS_FILE: CrossFile = {
  comment: SLASH_COMMENT,
  literal: unionOf(
    '',
    /b?r(?<hashes>#*)"[^]*?"\k<hashes>/,
    /b?"[^"\\]*(?:\\[^][^"\\]*)*"/,
    /b?'(?:[^'\\\n]|\\[^'\n]*|\\')'/,
  ),
  keywords: `as async await break const continue else Err false fn for if impl in let loop match move mut None Ok ref
    return self Self Some true unsafe while`,
  functionHead: /(?:pub(?:\([\w :]+\))? )?(?:(?:const|async|unsafe) )*fn (\w+)/,
  method: /\b[sS]elf\b/,
  exportsOf,
  isInLibrary,
  testsStart: (text) => testsStart({ text }),
};
