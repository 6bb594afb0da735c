import { createPathsMatcher } from 'get-tsconfig';
import { folderOf, nameOf, relativePath } from '../../core/paths.ts';
import { asObject, memoize, pathIn, stringsIn, type JsonObject, type ProjectLayout } from '../layout.ts';
import { tsconfigsAbove, type Tsconfig } from './configs.ts';

const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.mjs', '.cts', '.cjs'];

/** Looks a name up in a map whose keys may hold one `*`, as `exports` and `imports` do. */
function expand(map: JsonObject, name: string): string[] {
  if (Object.hasOwn(map, name)) return stringsIn(map[name]);
  return Object.entries(map).flatMap(([key, targets]) => {
    const [before = '', after] = key.split('*');
    if (after === undefined || !name.startsWith(before) || !name.endsWith(after)) return [];
    const middle = name.slice(before.length, name.length - after.length);
    return stringsIn(targets).map((target) => target.replaceAll('*', () => middle));
  });
}

/** Leaves out what only a type checker reads: a package may point its types at sources and run a build. */
function runtimeTargets(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).filter(([key]) =>
    /^([.#\d]|(node|import|require|default)$)/.test(key),
  );
  return Object.fromEntries(entries.map(([key, target]) => [key, runtimeTargets(target)]));
}

function entryPoints(manifest: JsonObject, subpath: string): string[] {
  const exported = runtimeTargets(manifest.exports);
  if (!exported) return subpath === '.' ? [...stringsIn(manifest.main), 'index'] : [subpath];
  const hasSubpaths = Object.keys(asObject(exported)).some((key) => key.startsWith('.'));
  return expand(hasSubpaths ? asObject(exported) : { '.': exported }, subpath);
}

function aliasMatcher(tsconfig: Tsconfig): ReturnType<typeof createPathsMatcher> {
  try {
    return createPathsMatcher(tsconfig);
  } catch {
    // Its `paths` are malformed. Relative imports can still be followed.
    return null;
  }
}

/** Maps a specifier to a file of the repository. A build's output is not its source, and maps to nothing. */
export function scriptResolver(
  layout: ProjectLayout,
): (importer: string, specifier: string) => string | undefined {
  const matcherOf = memoize(aliasMatcher);
  const matchersFor = memoize((folder: string) => tsconfigsAbove(layout, folder).map(matcherOf));
  let packages: Map<unknown, string> | undefined;

  const fileAt = (base: string): string | undefined =>
    [
      base,
      base.replace(/\.([cm]?)js(x?)$/, '.$1ts$2'),
      base.replace(/\.js$/, '.tsx'),
      ...EXTENSIONS.map((extension) => base + extension),
      ...stringsIn(
        layout.has(pathIn(base, 'package.json')) && layout.json(pathIn(base, 'package.json')).main,
      ).map((main) => pathIn(base, main)),
      ...EXTENSIONS.map((extension) => pathIn(base, `index${extension}`)),
    ].find((path) => layout.has(path));

  const aliased = (importer: string, specifier: string): string[] =>
    matchersFor(folderOf(importer))
      .flatMap((matcher) => matcher?.(specifier) ?? [])
      .map((target) => relativePath(layout.root, target));

  const packaged = (importer: string, specifier: string): string[] => {
    const home = layout.folderWith(importer, ['package.json']) ?? '';
    if (specifier.startsWith('#')) {
      const imports = asObject(runtimeTargets(layout.json(pathIn(home, 'package.json')).imports));
      return expand(imports, specifier).map((target) => pathIn(home, target));
    }
    // No package can have these names, and bundlers' settings give them this meaning.
    if (/^[@~]\//.test(specifier)) return ['src', ''].map((base) => pathIn(home, base, specifier.slice(2)));

    packages ??= new Map(
      layout.files
        .filter((path) => nameOf(path) === 'package.json')
        .map((path) => [layout.json(path).name, path]),
    );
    const [, name, subpath = ''] = /^((?:@[^/]+\/)?[^/]+)(.*)/.exec(specifier) ?? [];
    const manifest = name && packages.get(name);
    if (!manifest) return [];
    return entryPoints(layout.json(manifest), `.${subpath}`).map((entry) =>
      pathIn(folderOf(manifest), entry),
    );
  };

  const firstFile = (bases: string[]): string | undefined => bases.map(fileAt).find(Boolean);
  return (importer, specifier) => {
    if (/^\.\.?(\/|$)/.test(specifier)) return fileAt(pathIn(folderOf(importer), specifier));
    if (/^(node:|bun:|vitest$|@jest\/)/.test(specifier)) return undefined;
    return firstFile(aliased(importer, specifier)) ?? firstFile(packaged(importer, specifier));
  };
}
