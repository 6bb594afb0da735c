import {
  DOUBLE_QUOTED,
  filesAbove,
  SINGLE_QUOTED,
  SLASH_COMMENT,
  type CrossFile,
  type Export,
} from '../../code/cross-file.ts';
import type { ProjectFile } from '../../code/idioms.ts';
import { unionOf } from '../../core/patterns.ts';
import { textOf, type Source, type TreeNode } from '../../syntax/source.ts';
import { fieldOf } from '../../syntax/tree-nodes.ts';

/** Cgo, Mage and the linker call such a file's functions from outside. */
const CALLED_FROM_OUTSIDE = /^\/\/(?:export |go:(?:linkname|wasmexport)|go:build .*\bmage\b)/m;

/** Methods are left out, since one may satisfy an interface, and so are grouped constants, which list cases. */
function declarationsIn(node: TreeNode): TreeNode[] {
  if (node.type === 'function_declaration') return [node];
  const specs = node.children.filter(({ type }) => /^(?:type|const|var)_spec$/.test(type));
  return specs.length === 1 || node.type === 'type_declaration' ? specs : [];
}

function exportsOf(source: Source): Export[] {
  if (source.family !== 'tree' || CALLED_FROM_OUTSIDE.test(source.text)) return [];
  const isInternal = /(?:^|\/)internal\//.test(source.path) || /^package main\b/m.test(source.text);
  return source.root.children.flatMap(declarationsIn).flatMap((span) => {
    const name = textOf(source, fieldOf(span, 'name') ?? span);
    return /^\p{Lu}/u.test(name) ? { name, span, isInternal } : [];
  });
}

/** Any module can be imported, but one with a program at its root is rarely meant to be. */
function isInLibrary(path: string, projectFile: ProjectFile): boolean | undefined {
  const [{ folder } = { folder: '' }] = filesAbove(path, ['go.mod'], projectFile);
  return path.startsWith(`${folder}pkg/`) || !/^package main\b/m.test(projectFile(`${folder}main.go`) ?? '');
}

export const CROSS_FILE: CrossFile = {
  comment: SLASH_COMMENT,
  literal: unionOf('', DOUBLE_QUOTED, SINGLE_QUOTED, /`[^`]*`/),
  keywords: `break case chan const continue default defer else false for func go if interface map nil range return select
    struct switch true type var`,
  functionHead: /func (?:\([^)\n]*\) )?(\w+)/,
  method: /^func \(/,
  exportsOf,
  isInLibrary,
};
