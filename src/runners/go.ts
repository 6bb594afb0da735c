import { groupBy } from '../core/groups.ts';
import { folderOf, nameOf } from '../core/paths.ts';
import { declaresGoTests, goBuildConstraint, goImports } from '../languages/go/imports.ts';
import { displayIn, found, none, pathArgument, type Search } from './command.ts';
import { evaluateCondition } from './conditions.ts';
import { coveringTests, type ImportGraph } from './coverage.ts';
import { isUnder, memoize, pathIn, perLayout, type ProjectLayout } from './layout.ts';

const SYSTEMS =
  'aix|android|darwin|dragonfly|freebsd|illumos|ios|js|linux|netbsd|openbsd|plan9|solaris|wasip1|windows|zos';
const PROCESSORS = '386|amd64|arm|arm64|loong64|mips|mips64|mips64le|mipsle|ppc64|ppc64le|riscv64|s390x|wasm';
const PLATFORM_SUFFIX = new RegExp(`(?:_(${SYSTEMS}))?(?:_(${PROCESSORS}))?(?:_test)?\\.go$`);
const GO_NAMES: Record<string, string> = { win32: 'windows', x64: 'amd64', ia32: '386' };

/** Whether a plain `go test` on this machine compiles the file. */
function isBuilt(layout: ProjectLayout, path: string): boolean {
  const platform = [process.platform, process.arch].map((name) => GO_NAMES[name] ?? name);
  const chosen = /-tags[= ](\S+)/.exec(layout.env.GOFLAGS ?? '')?.[1]?.split(',') ?? [];
  const tags = [...platform, ...chosen, 'gc', ...(process.platform === 'win32' ? [] : ['unix'])];
  if (layout.env.CGO_ENABLED !== '0') tags.push('cgo');
  const isSet = (tag: string): boolean => tags.includes(tag) || tag.startsWith('go1.');

  const constraint = goBuildConstraint(layout.text(path));
  const suffixes = PLATFORM_SUFFIX.exec(nameOf(path))?.slice(1).filter(Boolean) ?? [];
  return (
    !/^[._]/.test(nameOf(path)) &&
    suffixes.every(isSet) &&
    (!constraint || evaluateCondition(constraint, isSet))
  );
}

const projectOf = perLayout((layout) => {
  const byFolder = groupBy(
    layout.files.filter((path) => path.endsWith('.go')),
    folderOf,
  );
  const builtIn = memoize(
    (folder: string) => byFolder.get(folder)?.filter((path) => isBuilt(layout, path)) ?? [],
  );
  const packageIn = (folder: string): string[] =>
    builtIn(folder).filter((path) => !path.endsWith('_test.go'));

  const importedFolders = (path: string): string[] => {
    const home = layout.folderWith(path, ['go.mod']) ?? '';
    const module = /^module\s+"?([^\s"]+)/m.exec(layout.text(pathIn(home, 'go.mod')))?.[1];
    return goImports(layout.text(path))
      .filter((name) => name === module || name.startsWith(`${module}/`))
      .map((name) => pathIn(home, `.${name.slice(module?.length)}`));
  };
  const graph: ImportGraph = {
    importsOf: memoize((path) =>
      [...importedFolders(path), ...(path.endsWith('_test.go') ? [folderOf(path)] : [])].flatMap(packageIn),
    ),
    isTest: (path) =>
      path.endsWith('_test.go') && declaresGoTests(layout.text(path)) && isBuilt(layout, path),
  };
  return { graph, builtIn };
});

/** Go runs tests by package: the file's own, or else the nearest that import it. */
function packagesCovering(layout: ProjectLayout, home: string, path: string): string[] {
  const { graph, builtIn } = projectOf(layout);
  if (builtIn(folderOf(path)).some(graph.isTest)) return [folderOf(path)];
  const candidates = layout.files.filter(
    (file) =>
      file.endsWith('_test.go') && isUnder(home, file) && layout.folderWith(file, ['go.mod']) === home,
  );
  return [...new Set(coveringTests(layout, graph, candidates, path).map(folderOf))];
}

export function findGoTest(layout: ProjectLayout, path: string): Search {
  const home = layout.folderWith(path, ['go.mod']);
  if (home === undefined) return none('it is in no Go module');
  if (!isBuilt(layout, path)) return none('a build constraint excludes it on this machine');
  const folders = packagesCovering(layout, home, path);
  if (folders.length === 0) return none('no test imports its package');
  const program = layout.program('go');
  if (!program) return none('go is not on the PATH');

  const packages = folders.map((folder) =>
    pathArgument(home, folder)
      .replace(/^(\.\/)?/, './')
      .replace(/\/$/, ''),
  );
  return found({
    display: displayIn(home, ['go', 'test', ...packages]),
    launch: () => ({
      program,
      args: ['test', '-count=1', '-v', ...packages],
      cwd: layout.absolute(home),
      env: { GOPROXY: 'off' },
    }),
    countPassed: (line) => Number(line.includes('--- PASS: ')),
  });
}
