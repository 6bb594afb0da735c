import type { IdleImport, OutsideUse } from '../../../code/idioms.ts';
import { isUnused, wordsOutside } from '../../../code/imports.ts';
import { removeItems, removeLines } from '../../../code/rewrites.ts';
import type { TreeCode } from '../../../code/tree.ts';
import { nameOf } from '../../../core/paths.ts';
import type { TreeNode } from '../../../syntax/source.ts';
import { fieldOf } from '../../../syntax/tree-nodes.ts';
import { isQuietModule } from '../quiet-modules.ts';

/** Files whose imports are there for other files. */
const GATHERS_NAMES = /^(?:__init__|conftest|\w*compat\w*)\.py$|\.pyi$/;

/** Code that is run from text, or handed the module's names, can use any of them. */
const REACHES_NAMES = ['eval', 'exec', 'globals', 'locals'];

function importedNames(statement: TreeNode): TreeNode[] {
  return statement.children.filter(({ field }) => field === 'name');
}

/** Undefined for `a as a` and `import a.b`, which are written for their effect. */
function boundName(code: TreeCode, item: TreeNode): string | undefined {
  const name = code.field(item, 'alias') ?? code.text(item);
  return name.includes('.') || name === code.field(item, 'name') ? undefined : name;
}

/** Submodules of the quiet packages that are there only once something has imported them. */
const SUBMODULE =
  /^(?:collections\.abc|concurrent\.futures|html\.(?:entities|parser)|logging\.(?:config|handlers)|unittest\.mock|urllib\.[a-z]+)\b/;

function submoduleLoadedBy(code: TreeCode, item: TreeNode): string | undefined {
  const path = [code.field(item.parent, 'module_name'), code.text(fieldOf(item, 'name') ?? item)];
  return SUBMODULE.exec(path.filter(Boolean).join('.'))?.[0];
}

/** `unittest.mock.Mock()` under a plain `import unittest` works only because another import loaded `mock`. */
function leansOn(submodule: string, text: string): boolean {
  const [parent, child] = submodule.split('.');
  const loads = new RegExp(String.raw`^\s*(?:import|from) ${parent}(?:\.| import .*\b)${child}\b.*`, 'gm');
  const rest = text.replace(loads, '');
  return (
    new RegExp(String.raw`\bimport .*\b${parent}\b`).test(rest) &&
    new RegExp(String.raw`\.${child}\b`).test(rest)
  );
}

/** Whether a file that mentions the module takes the name from it: by an import, as an attribute, or in a string to patch. */
function takesFrom(module: string, name: string, text: string): boolean {
  const lists = text.matchAll(/\bfrom\s+([\w.]+)\s+import\s*(\([^)]*\)|(?:.*\\\r?\n)*.*)/g);
  const isImported = [...lists].some(
    ([, from = '', list = '']) =>
      from.split('.').at(-1) === module &&
      list.split(/[^\w*]+/).some((item) => item === name || item === '*'),
  );
  return isImported || new RegExp(String.raw`[.:'"]${name}\b|\b${name}=`).test(text);
}

function outsideUsesOf(code: TreeCode, item: TreeNode, staysLoaded: boolean): OutsideUse[] {
  const module = nameOf(code.source.path).replace(/\.py$/, '');
  const name = boundName(code, item) ?? '';
  const submodule = staysLoaded ? undefined : submoduleLoadedBy(code, item);
  const taken = { word: module, isUse: (text: string) => takesFrom(module, name, text) };
  if (!submodule) return [taken];
  const isUse = (text: string): boolean =>
    leansOn(submodule, text) && !new RegExp(`(?:import|from) ${submodule}`).test(text);
  return [taken, { word: submodule, isUse }];
}

export function idleImports(code: TreeCode): IdleImport[] {
  const { root, path, lines } = code.source;
  const statements = code.statementsOf(root);
  const imports = statements.filter(({ type }) => /^import_(?:from_)?statement$/.test(type));
  const hasOwnCode = statements.some(
    ({ type }) => !type.includes('import') && type !== 'expression_statement',
  );
  if (imports.length === 0 || GATHERS_NAMES.test(nameOf(path))) return [];
  const words = wordsOutside(code, imports);
  if (REACHES_NAMES.some((name) => words.has(name))) return [];
  if (!hasOwnCode && code.all('call').length === 0) return [];
  return imports.flatMap((statement) => {
    const items = importedNames(statement);
    const unused = items.filter((item) => isUnused(boundName(code, item) ?? '', words));
    const line = lines.lineAt(statement.start);
    if (unused.length === 0 || code.hasComment(lines.spanOf(line, lines.lastLineOf(statement)))) return [];
    const from = code.field(statement, 'module_name');
    const staysLoaded = from?.includes('.') === true && unused.length < items.length;
    const submodules = staysLoaded ? [] : unused.flatMap((item) => submoduleLoadedBy(code, item) ?? []);
    if (submodules.some((submodule) => leansOn(submodule, code.source.text))) return [];
    const outsideUses = unused.flatMap((item) => outsideUsesOf(code, item, staysLoaded));
    const isQuiet = unused.every((item) => isQuietModule(from ?? code.text(fieldOf(item, 'name') ?? item)));
    const isIntroduced = /^\s*#(?!!)/.test(lines.textOf(line - 1));
    const names = unused.map((item) => boundName(code, item) ?? '');
    if (!isQuiet || isIntroduced) return [{ statement, names, outsideUses }];
    const removal =
      unused.length === items.length
        ? removeLines(code, statement)
        : removeItems(code, items, (item) => unused.includes(item as TreeNode));
    return [{ statement, names, removal, outsideUses }];
  });
}
