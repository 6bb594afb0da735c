import { posix } from 'node:path';
import type { Edit, Span } from '../../core/edits.ts';
import { folderOf, nameOf } from '../../core/paths.ts';
import { unionOf } from '../../core/patterns.ts';
import { lineEndingOf } from '../../core/text.ts';
import { commentsOf } from '../../syntax/comments/index.ts';
import type { SyntaxNode } from '../../syntax/nodes.ts';
import { textOf, type Source } from '../../syntax/source.ts';
import type { Draft } from '../inspect/draft.ts';

// A judge may replace a copy with a call to the original. The import for that call is the one thing that it may add.

/** A line that holds one import and nothing else. */
const IMPORT_LINE = unionOf(
  '',
  /^import (?:[\w$*{}, ]+ from |[\w.]+ )?(?:'[\w@#~$./-]+'|"[\w@#~$./-]+");?$/,
  /^(?:const|let|var) [\w${}:, ]+ = require\(['"][\w@#~$./-]+['"]\);?$/,
  /^(?:from [\w.]+ )?import [\w., ]+;?$/,
  /^us(?:e|ing) [\w:{}, .\\]+;$/,
  // One entry in a bracketed list of imports.
  /^(?:\w+ )?"[\w.-]+\/[\w./-]+"$/,
);

const IMPORT_WORDS = new Set(
  'import from as type static const let var require use using crate self super'.split(' '),
);

/** What must stay above a first import: a package clause, a docstring, "use strict". */
const OPENS_FILE = /^(?:package\b|#!|<\?|[ru]?["'])/;

function isImportLine(line: string): boolean {
  return IMPORT_LINE.test(line.trim());
}

function filledLines(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trimEnd())
    .filter(Boolean);
}

/** What an import loads: its quoted path, or else the path before its list of names. */
function moduleOf(statement: string): string {
  const unquoted = /^(?:from|import(?: static)?|us(?:e|ing)) ([\w.:\\]+)/.exec(statement.trim());
  return (/['"](.+)['"]/.exec(statement) ?? unquoted)?.[1] ?? '';
}

/** The lines of `written` that import something new. One that only drops names from an old import does not. */
export function importsGained(old: string, written: string): string[] {
  const known = filledLines(old).filter(isImportLine);
  const narrows = (line: string, wider: string): boolean =>
    moduleOf(line).startsWith(moduleOf(wider)) &&
    wordsOf(line).every((word) => wordsOf(wider).includes(word));
  return filledLines(written).filter(
    (line) => isImportLine(line) && !known.some((one) => narrows(line, one)),
  );
}

export function withoutImports(text: string): string {
  return filledLines(text)
    .filter((line) => !isImportLine(line))
    .join('\n');
}

export function wordsOf(text: string): string[] {
  return (text.match(/[A-Za-z_$][\w$]*/g) ?? []).filter((word) => !IMPORT_WORDS.has(word));
}

/** An edit that keeps its old text and puts whole lines before or after it, as a bare insertion. */
export function asInsertion(source: Source, edit: Edit): Edit {
  const old = textOf(source, edit);
  const { lines } = source;
  const insert = (at: number, text: string): Edit => ({ start: at, end: at, text });
  const ending = lineEndingOf(source.text);
  if (edit.text.endsWith(`\n${old}`) && edit.start === lines.startOf(lines.lineAt(edit.start)))
    return insert(edit.start, edit.text.slice(0, -old.length));
  const last = lines.lastLineOf(edit);
  if (edit.text.startsWith(old + ending) && edit.end === lines.endOf(last) && last < lines.count)
    return insert(lines.startOf(last + 1), edit.text.slice((old + ending).length) + ending);
  return edit;
}

/** Go lists its imports in brackets: those of other modules come sorted, in a block below the standard library's. */
function placeInList(source: Source, list: Span, statement: string): Edit | undefined {
  const entry = statement.trim().replace(/^import /, '');
  if (!/^import \(\r?\n[^]*\n\)$/.test(textOf(source, list)) || !isImportLine(entry)) return undefined;
  const { lines } = source;
  const ending = lineEndingOf(source.text);
  const moduleAt = (line: number): string => moduleOf(lines.textOf(line));
  let line = lines.lastLineOf(list);
  const joinsBlock = /^[^/]*\./.test(moduleAt(line - 1));
  if (joinsBlock) while (moduleAt(line - 1) > moduleOf(entry)) line--;
  const at = lines.startOf(line);
  return { start: at, end: at, text: `${joinsBlock ? '' : ending}\t${entry}${ending}` };
}

/** Puts an import after the file's last one, or else before its first declaration. */
export function placeImport(source: Source, statement: string): Edit | string {
  if (!isImportLine(statement) || /[\r\n]/.test(statement.trim()))
    return '"import" must be one import, on one line.';
  const { lines } = source;
  const ending = lineEndingOf(source.text);
  const comments = commentsOf(source);
  const commentStarts = new Set(comments.map(({ start }) => start));
  const top = (source.family === 'script' ? source.ast.program.body : source.root.children) as SyntaxNode[];
  const statements = top.filter(({ start }) => !commentStarts.has(start));
  const isImport = (node: SyntaxNode): boolean =>
    source.syntax.nodes.import.test(node.type) ||
    node.type.endsWith('import_statement') ||
    isImportLine(textOf(source, node));
  const body = statements.find((node) => !isImport(node) && !OPENS_FILE.test(textOf(source, node)));
  const lastImport = statements.findLast((node) => isImport(node) && node.start < (body?.start ?? Infinity));
  const listed = lastImport && placeInList(source, lastImport, statement);
  if (listed) return listed;
  let line = lastImport ? lines.lastLineOf(lastImport) + 1 : lines.lineAt(body?.start ?? 0);
  if (!lastImport) {
    for (const { firstLine, lastLine, start } of comments.toReversed())
      if (lastLine === line - 1 && !source.text.startsWith('#!', start)) line = firstLine;
  }
  const at = lines.startOf(line);
  return { start: at, end: at, text: statement.trim() + ending.repeat(lastImport ? 1 : 2) };
}

const OWN_PREFIX = /^(?:\.|[@~]\/|[#$]|(?:crate|self|super)::)/;
const MANIFESTS = ['package.json', 'go.mod', 'Cargo.toml'];
const OWN_NAME = /^\s*(?:"name":|module|name *=)\s*"?([^\s",]+)/m;

/** Whether the module starts at a folder or a package that holds the file, and not at a dependency. */
function startsAbove(draft: Draft, module: string, path: string): boolean {
  const [first = ''] = module.split(/[/.:\\]/);
  if (/^\.\.?\//.test(module)) {
    const target = posix.join(folderOf(draft.source.path), module);
    return !/^\.\.(?:\/|$)|node_modules/.test(target);
  }
  if (OWN_PREFIX.test(module)) return true;
  // A bare name that is only the file's, such as `json` for `lib/json.py`, most likely means a package.
  const isBeside = folderOf(path) === '' || folderOf(path) === folderOf(draft.source.path);
  if (folderOf(path).split('/').includes(first) || (isBeside && nameOf(path).startsWith(`${first}.`)))
    return true;
  const folders = path.split('/').map((_, at, parts) => parts.slice(0, at).join('/'));
  return folders
    .flatMap((folder) => MANIFESTS.map((name) => draft.projectFile(posix.join(folder, name))))
    .flatMap((text) => OWN_NAME.exec(text ?? '')?.[1] ?? [])
    .some((name) => `${module}/`.startsWith(`${name}/`) || first === name.replaceAll('-', '_'));
}

/** Whether the import leads to a file of the repository that holds a name which the edit uses. */
export async function isProjectImport(draft: Draft, statement: string, editText: string): Promise<boolean> {
  const names = wordsOf(editText);
  const holders = await draft.filesMentioning(names);
  return names
    .flatMap((name) => holders.get(name) ?? [])
    .some((path) => path !== draft.source.path && startsAbove(draft, moduleOf(statement), path));
}
