import { closest, contains, field, operands } from '../../../proofs/tree-terms.ts';
import type { TreeNode, TreeSource } from '../../../syntax/source.ts';
import { isInFunction, isVariableName, type Names } from './names.ts';

/** Modules of the standard library that exist everywhere, and do nothing that shows when they are loaded. */
const QUIET_MODULES = new Set(
  `abc argparse ast asyncio base64 bisect collections collections.abc contextlib copy csv dataclasses datetime decimal
  difflib enum fnmatch fractions functools glob hashlib heapq hmac inspect io itertools json logging math operator os
  os.path pathlib pickle platform pprint queue random re secrets shlex shutil signal socket statistics string struct
  subprocess sys tempfile textwrap threading time traceback types typing unittest.mock urllib.parse uuid warnings
  weakref`.split(/\s+/),
);

/** `from logging import handlers` also makes `logging.handlers` work. */
const SUBMODULES = new Set(['collections.abc', 'json.tool', 'logging.config', 'logging.handlers']);

/** One name that an import statement binds. */
interface Imported {
  item: TreeNode;
  name: TreeNode;
  /** Such as `import os` or `from typing import cast`. */
  origin: string;
  isQuiet: boolean;
}

function importedBy(statement: TreeNode, names: Names): Imported[] {
  const from = field(statement, 'module_name');
  return statement.children
    .filter((item) => item.field === 'name')
    .map((item) => {
      const path = names.text(field(item, 'name') ?? item);
      const name = field(item, 'alias') ?? (operands(item)[0] as TreeNode);
      const origin = from ? `from ${names.text(from)} import ${path}` : `import ${path}`;
      // `import urllib.parse` also gives `urllib` an attribute, which other code may count on.
      const isQuiet = from
        ? QUIET_MODULES.has(names.text(from)) && !SUBMODULES.has(`${names.text(from)}.${path}`)
        : QUIET_MODULES.has(path) && !path.includes('.');
      return { item, name, origin, isQuiet };
    });
}

/**
 * The imports of the standard library that leave no trace but the meaning of their names. Each binding of such a
 * name is the same import, and each mention comes after one.
 */
export class QuietImports {
  /** By name. */
  readonly origins = new Map<string, string>();
  /** The names that they give the module, which other files can read. */
  readonly topLevel = new Set<string>();
  readonly #items = new Set<TreeNode>();

  constructor(source: TreeSource, names: Names) {
    if (source.nodes('wildcard_import').length > 0) return;
    const statements = [...source.nodes('import_statement'), ...source.nodes('import_from_statement')];
    const imports = statements.flatMap((statement) => importedBy(statement, names));
    const mentions = new Map(imports.map(({ name }) => [names.text(name), [] as TreeNode[]]));
    for (const name of source.nodes('identifier'))
      if (isVariableName(name)) mentions.get(names.text(name))?.push(name);

    for (const [text, places] of mentions) {
      const own = imports.filter(({ name }) => names.text(name) === text);
      const { origin } = own[0] as Imported;
      const isUniform =
        own.length === names.bindingsOf(text).length && own.every((one) => one.origin === origin);
      if (!isUniform || !own.every((one) => one.isQuiet && isMovable(one))) continue;
      if (!places.every((place) => isImportedAt(place, own, names))) continue;
      this.origins.set(text, origin);
      for (const { item } of own) {
        this.#items.add(item);
        if (item.parent?.parent === source.root) this.topLevel.add(text);
      }
    }
  }

  has(item: TreeNode): boolean {
    return this.#items.has(item);
  }
}

/** Inside a function, `from x import y` reads `y` at each call, and so sees a patch that a test made. */
function isMovable({ item }: Imported): boolean {
  const statement = item.parent as TreeNode;
  return (
    statement.parent?.type === 'module' || (statement.type === 'import_statement' && isInFunction(statement))
  );
}

function isImportedAt(place: TreeNode, imports: Imported[], names: Names): boolean {
  if (closest(place, ['global_statement', 'nonlocal_statement'])) return false;
  const variable = names.variableAt(place);
  return imports.some(({ item, name }) => {
    const isAfter = place.start >= name.start && contains(item.parent?.parent as TreeNode, place);
    return isAfter && names.variableAt(name) === variable;
  });
}
