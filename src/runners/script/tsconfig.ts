import { existsSync } from 'node:fs';
import { folderOf, nameOf } from '../../core/paths.ts';
import { asObject, foldersUpFrom, pathIn, stringsIn, type JsonObject, type Layout } from '../layout.ts';

/** A tsconfig with what it extends folded in. Paths are from the repository's root. */
export interface Tsconfig {
  options: JsonObject;
  files?: string[];
  include?: string[];
  exclude?: string[];
  baseUrl?: string;
  /** The folder of the file that set `paths`. */
  pathsFolder?: string;
}

function locateBase(layout: Layout, folder: string, name: string): string | undefined {
  const bases = name.startsWith('.')
    ? [pathIn(folder, name)]
    : foldersUpFrom(folder).map((above) => pathIn(above, 'node_modules', name));
  return bases
    .flatMap((base) => (base.endsWith('.json') ? [base] : [`${base}.json`, `${base}/tsconfig.json`]))
    .find((path) => existsSync(layout.absolute(path)));
}

export function readTsconfig(layout: Layout, path: string, extenders: readonly string[] = []): Tsconfig {
  const json = layout.json(path);
  const folder = folderOf(path);
  const locate = (entry: string): string =>
    entry.startsWith('${configDir}')
      ? pathIn(folderOf(extenders[0] ?? path), `.${entry.slice('${configDir}'.length)}`)
      : pathIn(folder, entry);

  const options = asObject(json.compilerOptions);
  const own: Tsconfig = { options };
  for (const key of ['files', 'include', 'exclude'] as const) {
    if (json[key]) own[key] = stringsIn(json[key]).map(locate);
  }
  if (typeof options.baseUrl === 'string') own.baseUrl = locate(options.baseUrl);
  if (options.paths) own.pathsFolder = folder;

  return stringsIn(json.extends)
    .flatMap((name) => locateBase(layout, folder, name) ?? [])
    .filter((base) => !extenders.includes(base))
    .map((base) => readTsconfig(layout, base, [...extenders, path]))
    .reduceRight(
      (later, base) => ({ ...base, ...later, options: { ...base.options, ...later.options } }),
      own,
    );
}

/** The configurations that may govern a folder, nearest first, with those that they refer to. */
export function tsconfigsAbove(layout: Layout, folder: string): string[] {
  const paths = new Set(
    foldersUpFrom(folder)
      .flatMap((above) => ['tsconfig.json', 'jsconfig.json'].map((name) => pathIn(above, name)))
      .filter((path) => layout.has(path)),
  );
  for (const path of paths) {
    for (const reference of stringsIn(layout.json(path).references)) {
      const target = pathIn(folderOf(path), reference);
      const file = nameOf(target).endsWith('.json') ? target : pathIn(target, 'tsconfig.json');
      if (layout.has(file)) paths.add(file);
    }
  }
  return [...paths];
}
