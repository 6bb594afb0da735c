import { nameOf } from '../../../core/paths.ts';
import { isQuietModule } from '../../python-modules.ts';
import type { TreeNode } from '../../source.ts';
import { fieldOf } from '../../tree-nodes.ts';
import type { Sighting } from '../facts.ts';
import { describeUnused, isUnused, wordsOutside } from '../imports.ts';
import { removeItems, removeLines } from '../rewrites.ts';
import type { TreeCode } from '../tree.ts';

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

export function unusedImports(code: TreeCode): Sighting[] {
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
    const isQuiet = unused.every((item) => isQuietModule(from ?? code.text(fieldOf(item, 'name') ?? item)));
    const isIntroduced = /^\s*#(?!!)/.test(lines.textOf(line - 1));
    const description = describeUnused(unused.map((item) => boundName(code, item) ?? ''));
    if (!isQuiet || isIntroduced) return [{ span: statement, description }];
    const edits =
      unused.length === items.length
        ? removeLines(code, statement)
        : removeItems(code, items, (item) => unused.includes(item as TreeNode));
    return [{ span: statement, description, edits }];
  });
}
