import type { Edit, Span } from '../../core/edits.ts';
import { addTo } from '../../core/groups.ts';
import { lineEndingOf } from '../../core/text.ts';
import { textOf, type TreeNode, type TreeSource } from '../../syntax/source.ts';
import { ancestorOf, namedChildren } from '../../syntax/tree-nodes.ts';
import { headOf, suspect, trait, usual, type Trait, type Usage } from './trait.ts';

/** Code in which it matters when and where a name is bound. */
const REBINDS_NAMES = /\b(patch|patch_all|monkey_patch|setattr|locals|globals)\b|import \*|#!\[no_std/;

export const AT_TOP = 'imports at the top of the file';
export const INSIDE = 'imports inside functions';

/** What a language says about moving an import from a function to the top of its file. */
export interface Hoisting {
  importTypes: string[];
  functionType: string;
  isStandard(statement: string): boolean;
  /** The one name that the statement binds. */
  boundName(statement: string): string | undefined;
  /** Whether the function runs the import unconditionally, and it works on every system. */
  isSure(source: TreeSource, node: TreeNode): boolean;
  /** An import that repeats one at the top is needless, whatever its module. */
  reportsRepeats?: boolean;
}

function isHoistable(source: TreeSource, node: TreeNode, language: Hoisting): boolean {
  const isInBody = node.parent?.parent?.type === language.functionType;
  return isInBody && language.isStandard(textOf(source, node)) && language.isSure(source, node);
}

const READS =
  /^(attribute|call|argument_list|type|generic_type|subscript|with_item|scoped_(type_)?identifier|type_arguments|reference_type|generic_type_with_turbofish)$/;

/** Whether every mention of the name reads it, or is part of this very import. */
function meansOneThing(source: TreeSource, statement: string, name: string): boolean {
  return [...source.nodes('identifier'), ...source.nodes('type_identifier')].every((node) => {
    if (node.end - node.start !== name.length || textOf(source, node) !== name) return true;
    const declaration = ancestorOf(node, 'import_statement', 'import_from_statement', 'use_declaration');
    return declaration ? textOf(source, declaration) === statement : READS.test(node.parent?.type ?? '');
  });
}

function isDocstring(source: TreeSource, statement: TreeNode): boolean {
  return /^r?['"]/.test(textOf(source, statement));
}

/** The import's line, and the blank line that set it off. */
function removal(source: TreeSource, node: TreeNode, removed: ReadonlySet<TreeNode>): Edit | undefined {
  const { lines } = source;
  const line = lines.lineAt(node.start);
  const statements = namedChildren(node.parent);
  if (lines.textOf(line).trim() !== textOf(source, node) || node === statements.at(-1)) return undefined;
  const leads = statements
    .slice(0, statements.indexOf(node))
    .every((other) => removed.has(other) || isDocstring(source, other));
  const dropsBlank = lines.isBlank(line + 1) && (leads || lines.isBlank(line - 1));
  return { ...lines.spanOf(line, dropsBlank ? line + 1 : line), text: '' };
}

/** The order of isort and rustfmt: `import` before `from`, then by name. */
function sortKey(statement: string): string {
  return statement
    .replace(/^import/, 'a')
    .replace(/;$/, '')
    .toLowerCase();
}

/** The file's statements after those that must stay first. */
function codeAtTop(source: TreeSource): TreeNode[] {
  return namedChildren(source.root).filter(
    (node, at) =>
      !/^(future_import_statement|inner_attribute_item)$/.test(node.type) &&
      !(at === 0 && isDocstring(source, node)),
  );
}

/** A sorter would merge the statement into an import from the same module. */
function wouldMerge(statement: string, other: string): boolean {
  const [shared] = /^from \S+ |^use [\w:]+(?=\{)/.exec(other) ?? [];
  return shared !== undefined && statement.startsWith(shared);
}

/** For each statement the line before which it goes: in order among the standard imports, or before the first code. */
function placesFor(
  source: TreeSource,
  statements: readonly string[],
  code: readonly TreeNode[],
  language: Hoisting,
): Map<number, string[]> | undefined {
  const { lines } = source;
  const leading = code.slice(
    0,
    code.findIndex(({ type }) => !/^(import_|use_)/.test(type)),
  );
  const standard = leading.filter((node) => language.isStandard(textOf(source, node)));
  const last = standard.at(-1);
  const places = new Map<number, string[]>();
  for (const statement of statements.toSorted((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1))) {
    if (standard.some((node) => wouldMerge(statement, textOf(source, node)))) return undefined;
    const next = standard.find((node) => sortKey(textOf(source, node)) > sortKey(statement));
    const line = next || !last ? lines.lineAt((next ?? code[0])?.start ?? 0) : lines.lastLineOf(last) + 1;
    // A comment above would come to describe the wrong line.
    if (line > 1 && /^(#(?!!)|\/\/(?!!))|\*\/$/.test(lines.textOf(line - 1))) return undefined;
    addTo(places, line, statement);
  }
  return places;
}

function insertions(
  source: TreeSource,
  statements: readonly string[],
  language: Hoisting,
): Edit[] | undefined {
  const { lines } = source;
  const code = codeAtTop(source);
  const places = placesFor(source, statements, code, language);
  const [first] = code;
  if (!places || !first) return undefined;
  const insert = (line: number, texts: string[]): Edit => ({
    start: lines.startOf(line),
    end: lines.startOf(line),
    text: texts.map((text) => text + lineEndingOf(source.text)).join(''),
  });
  return Array.from(places, ([line, texts]) => {
    const joinsGroup =
      line !== lines.lineAt(first.start) ||
      (/^(import_|use_)/.test(first.type) && language.isStandard(textOf(source, first)));
    if (joinsGroup) return insert(line, texts);
    if (!/(?:function|class|decorated)_definition$/.test(first.type)) return insert(line, [...texts, '']);
    // Formatters want one blank line after a docstring, and two before a Python definition.
    const followsTwoBlanks = line > 2 && lines.isBlank(line - 1) && lines.isBlank(line - 2);
    return followsTwoBlanks ? insert(line - 1, [...texts, '']) : insert(line, [...texts, '', '']);
  });
}

/** Moves imports of the standard library to the top of the file, or drops them where they stand there already. */
function hoistImports(source: TreeSource, spans: readonly Span[], language: Hoisting): Edit[] {
  if (REBINDS_NAMES.test(source.text)) return [];
  const starts = new Set(spans.map(({ start }) => start));
  const imports = language.importTypes.flatMap(source.nodes);
  const atTop = new Map(
    imports.flatMap((node) => (node.parent === source.root ? [[textOf(source, node), node]] : [])),
  );

  const verdicts = new Map<string, boolean>();
  const isMovable = (node: TreeNode): boolean => {
    const statement = textOf(source, node);
    const name = language.boundName(statement);
    const comesTooLate = (atTop.get(statement)?.start ?? 0) > node.start;
    if (!name || comesTooLate || !isHoistable(source, node, language)) return false;
    if (!verdicts.has(statement)) verdicts.set(statement, meansOneThing(source, statement, name));
    return verdicts.get(statement) === true;
  };
  const movable = new Set(imports.filter((node) => starts.has(node.start) && isMovable(node)));
  const removals = [...movable].flatMap((node) => {
    const edit = removal(source, node, movable);
    return edit ? [{ edit, statement: textOf(source, node) }] : [];
  });
  const missing = new Set(removals.map(({ statement }) => statement).filter((text) => !atTop.has(text)));
  const added = insertions(source, [...missing], language);
  return added ? [...added, ...removals.map(({ edit }) => edit)] : [];
}

function hasComment({ lines }: TreeSource, node: TreeNode): boolean {
  const line = lines.lineAt(node.start);
  return (
    /#|\/\//.test(lines.textOf(line)) ||
    /^\s*(#\[|(#|\/\/).*(import|lazy|lazily|cycl|circular|defer|start-?up|slow|fast))/i.test(
      lines.textOf(line - 1),
    )
  );
}

function treeImports(source: TreeSource, language: Hoisting): Usage[] {
  const imports = language.importTypes.flatMap(source.nodes);
  const atTop = new Set(
    imports.filter(({ parent }) => parent === source.root).map((node) => textOf(source, node)),
  );
  return imports.flatMap((node) => {
    if (!ancestorOf(node, language.functionType)) return [usual(headOf(source, node), AT_TOP)];
    const isNeedless =
      isHoistable(source, node, language) || (language.reportsRepeats && atTop.has(textOf(source, node)));
    return isNeedless && !hasComment(source, node) ? [suspect(node, INSIDE)] : [];
  });
}

export function inlineImports(language: Hoisting): Trait {
  return trait((source: TreeSource) => treeImports(source, language), {
    rewrite: (source: TreeSource, usages) => hoistImports(source, usages, language),
  });
}
