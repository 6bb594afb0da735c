import type { Edit } from '../../core/edits.ts';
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

export function importsGained(old: string, written: string): string[] {
  const known = new Set(filledLines(old).map((line) => line.trim()));
  return filledLines(written).filter((line) => isImportLine(line) && !known.has(line.trim()));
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
  let line = lastImport ? lines.lastLineOf(lastImport) + 1 : lines.lineAt(body?.start ?? 0);
  if (!lastImport) {
    for (const { firstLine, lastLine, start } of comments.toReversed())
      if (lastLine === line - 1 && !source.text.startsWith('#!', start)) line = firstLine;
  }
  const at = lines.startOf(line);
  return { start: at, end: at, text: statement.trim() + ending.repeat(lastImport ? 1 : 2) };
}

/** Whether the import names a file or folder of the repository that holds a name which the edit uses. */
export async function isProjectImport(draft: Draft, statement: string, editText: string): Promise<boolean> {
  const names = wordsOf(editText);
  const holders = await draft.filesMentioning(names);
  const parts = new Set(statement.split(/[^\w$-]+/));
  return names
    .flatMap((name) => holders.get(name) ?? [])
    .some(
      (path) =>
        path !== draft.source.path &&
        [nameOf(path).replace(/\..*/, ''), nameOf(folderOf(path))].some(
          (part) => part !== '' && parts.has(part),
        ),
    );
}
