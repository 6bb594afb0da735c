import { folderOf, nameOf } from '../core/paths.ts';
import { declaresRustDocTests, declaresRustTests, rustPathSegments } from '../languages/rust/imports.ts';
import { crateModules, readManifest, type Manifest, type RustModule } from './cargo-crate.ts';
import { displayIn, found, none, pathArgument, type Search } from './command.ts';
import { coveringTests, type ImportGraph } from './coverage.ts';
import { foldersUpFrom, memoize, pathIn, perLayout, type ProjectLayout } from './layout.ts';

interface Selection {
  args: string[];
  /** Whether a test's full name belongs to the chosen files. Cargo's filters match substrings. */
  includes(name: string): boolean;
}

function graphOf(layout: ProjectLayout, manifest: Manifest, modules: Map<string, RustModule>): ImportGraph {
  const all = [...modules.values()];
  const importsOf = (path: string): string[] => {
    const user = modules.get(path);
    const segments = rustPathSegments(layout.text(path));
    const uses = (module: RustModule): boolean => {
      const name = module.names.at(-1);
      if (module.root !== user?.root) {
        return (
          module.target[0] === '--lib' && segments.has(manifest.library) && (!name || segments.has(name))
        );
      }
      return (module.path === user.parent && segments.has('super')) || segments.has(name ?? 'crate');
    };
    return all.filter((module) => module.path !== path && uses(module)).map((module) => module.path);
  };
  return { importsOf: memoize(importsOf), isTest: (path) => declaresRustTests(layout.text(path)) };
}

const packageAt = perLayout((layout) =>
  memoize((home: string) => {
    const manifest = readManifest(layout, home);
    const modules = crateModules(layout, home, manifest);
    return { modules, graph: graphOf(layout, manifest, modules) };
  }),
);

function select(modules: Map<string, RustModule>, chosen: RustModule[]): Selection {
  const [first] = chosen;
  if (first?.target[0] === '--test') {
    const targets = new Map(chosen.map(({ root, target }) => [root, target]));
    return { args: [...targets.values()].filter(([kind]) => kind === '--test').flat(), includes: () => true };
  }
  const prefixOf = ({ names }: RustModule): string => names.map((name) => `${name}::`).join('');
  const prefixes = chosen.filter(({ root }) => root === first?.root).map(prefixOf);
  const target = first?.target ?? [];
  if (!prefixes.includes('')) {
    return {
      args: [...target, '--', ...prefixes],
      includes: (name) => prefixes.some((prefix) => name.startsWith(prefix)),
    };
  }
  // The tests of a crate's root have no prefix of their own to be chosen by.
  const skipped = [...modules.values()]
    .filter(
      ({ root, names }) => root === first?.root && names.length === 1 && !'tests'.endsWith(names.join()),
    )
    .map(prefixOf)
    .filter((other) => !prefixes.some((prefix) => prefix.includes(other)));
  const skips = skipped.flatMap((prefix) => ['--skip', prefix]);
  return { args: skips.length > 0 ? [...target, '--', ...skips] : target, includes: () => true };
}

function selectFor(layout: ProjectLayout, home: string, module: RustModule): Selection | undefined {
  const { modules, graph } = packageAt(layout)(home);
  const chosen = coveringTests(layout, graph, [...modules.keys()], module.path);
  if (chosen.length > 0)
    return select(
      modules,
      chosen.flatMap((path) => modules.get(path) ?? []),
    );
  if (module.target[0] !== '--lib' || !declaresRustDocTests(layout.text(module.path))) return undefined;
  return {
    args: ['--doc', '--', pathArgument(home, module.path)],
    includes: (name) => name.includes(nameOf(module.path)) && !name.includes(' - compile'),
  };
}

export function findCargoTest(layout: ProjectLayout, path: string): Search {
  const home = layout.folderWith(path, ['Cargo.toml']);
  if (home === undefined) return none('it is in no Cargo package');
  const module = packageAt(layout)(home).modules.get(path);
  if (!module) return none('the default build of its crate does not include it');
  const selection = selectFor(layout, home, module);
  if (!selection) return none('no test uses its module');
  const program = layout.program('cargo');
  if (!program) return none('cargo is not on the PATH');

  const workspace =
    foldersUpFrom(folderOf(path)).find((folder) =>
      /^\[workspace\b/m.test(layout.text(pathIn(folder, 'Cargo.toml'))),
    ) ?? home;
  return found({
    display: displayIn(home, ['cargo', 'test', ...selection.args]),
    launch: () => ({
      program,
      args: ['test', '--offline', ...selection.args],
      cwd: layout.absolute(home),
      env: { RUSTUP_AUTO_INSTALL: '0', CARGO_TERM_QUIET: 'false', RUST_TEST_NOCAPTURE: undefined },
    }),
    countPassed(line) {
      const name = /^test (.*) \.\.\. ok$/.exec(line)?.[1];
      return Number(name !== undefined && selection.includes(name));
    },
    litter: layout.unignored(workspace, ['target', 'Cargo.lock']),
  });
}
