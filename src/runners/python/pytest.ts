import { delimiter, join } from 'node:path';
import { folderOf, nameOf } from '../../core/paths.ts';
import { declaresPythonTests, pythonImports, pythonPathAdditions } from '../../languages/python/imports.ts';
import { displayIn, found, none, pathArgument, type Search } from '../command.ts';
import { coveringTests, type ImportGraph } from '../coverage.ts';
import { foldersUpFrom, isUnder, memoize, pathIn, perLayout, type Layout } from '../layout.ts';
import { pythonProjectOf, pythonTool, settingsText } from './environment.ts';

const TEST_NAME = /^(test_.*|.*_test|tests)\.py$/;
const NO_TESTS_COLLECTED = 5;

/** The folder from which a file's dotted name starts. */
function importRootOf(layout: Layout, path: string): string {
  return foldersUpFrom(folderOf(path)).find((folder) => !layout.has(pathIn(folder, '__init__.py'))) ?? '';
}

/** The folders that a project's tests import from. */
function sourceRoots(layout: Layout, project: string): string[] {
  const configured = /^pythonpath\s*=\s*(\[[^\]]*|.*)/m
    .exec(settingsText(layout, project))?.[1]
    ?.match(/[\w./-]+/g);
  return [...(configured ?? []), '', 'src', 'lib'].map((folder) => pathIn(project, folder));
}

const projectOf = perLayout((layout) => {
  const scan = memoize((path: string) => pythonImports(layout.text(path)));
  const conftestsOf = (test: string): string[] =>
    foldersUpFrom(folderOf(test))
      .map((folder) => pathIn(folder, 'conftest.py'))
      .filter((path) => layout.has(path));
  const addedRoots = (path: string): string[] =>
    [path, ...conftestsOf(path)]
      .flatMap((file) => pythonPathAdditions(layout.text(file)))
      .flatMap((names) => foldersUpFrom(folderOf(path)).map((folder) => pathIn(folder, ...names)));
  const rootsOf = memoize((path: string) => [
    ...addedRoots(path),
    importRootOf(layout, path),
    ...sourceRoots(layout, pythonProjectOf(layout, path)),
    // A folder with no __init__.py can be a package too.
    ...foldersUpFrom(folderOf(importRootOf(layout, path))),
  ]);

  /** For each file that was imported by its full name, the folder in which that name starts. */
  const importedFrom = new Map<string, string>();
  const moduleAt = (importer: string, name: string): string | undefined => {
    const [, dots = '', rest = ''] = /^(\.*)(.*)/.exec(name) ?? [];
    for (const root of dots
      ? [pathIn(folderOf(importer), '../'.repeat(dots.length - 1))]
      : rootsOf(importer)) {
      const base = pathIn(root, ...rest.split('.'));
      const path = [pathIn(base, '__init__.py'), `${base}.py`].find((file) => layout.has(file));
      if (path && !dots) importedFrom.set(path, root);
      if (path) return path;
    }
    return undefined;
  };
  const parentOf = (name: string): string => name.replace(/(?<=[^.])\.[^.]+$|(?<=^\.+)[^.]+$/, '');

  const graph: ImportGraph = {
    importsOf: memoize((path) => [
      ...scan(path).loaded.flatMap((name) => moduleAt(path, name) ?? moduleAt(path, parentOf(name)) ?? []),
      ...(TEST_NAME.test(nameOf(path)) ? conftestsOf(path) : []),
    ]),
    mocksOf: (test) =>
      [test, ...conftestsOf(test)].flatMap((path) =>
        scan(path).mocked.flatMap((name) => moduleAt(path, name) ?? []),
      ),
    isTest: (path) => declaresPythonTests(layout.text(path)),
  };
  return {
    graph,
    importedFrom,
    candidates: layout.files.filter((path) => path.endsWith('.py') && TEST_NAME.test(nameOf(path))),
  };
});

export function findPytest(layout: Layout, path: string): Search {
  const { graph, importedFrom, candidates } = projectOf(layout);
  const search = (folder: string): string[] =>
    coveringTests(
      layout,
      graph,
      candidates.filter((test) => isUnder(folder, test)),
      path,
    );
  const own = search(pythonProjectOf(layout, path));
  const covering = own.length > 0 ? own : search('');
  const [first] = covering;
  if (first === undefined) return none('no test imports it');

  const folder = pythonProjectOf(layout, first);
  const tool = pythonTool(layout, first, folder, 'pytest');
  if (!tool) return none("pytest is not installed in the project's environment");
  const files = covering
    .filter((test) => pythonProjectOf(layout, test) === folder)
    .map((test) => pathArgument(folder, test));
  // Coverage writes files, and its threshold fails any run of a few tests.
  const noCoverage = /addopts\s*=[^]{0,1000}?--cov\b/.test(settingsText(layout, folder)) ? ['--no-cov'] : [];
  // The sources come first, so that an installed copy of the package cannot stand in for the edited one.
  const isInPackage = layout.has(pathIn(folderOf(path), '__init__.py'));
  const roots = [importedFrom.get(path) ?? (isInPackage ? importRootOf(layout, path) : folder), folder];
  const pythonPath = roots.map((root) => layout.absolute(root)).concat(layout.env.PYTHONPATH || []);
  return found({
    display: displayIn(folder, [...tool.words, ...files]),
    launch: (scratch) => ({
      program: tool.program,
      args: [...tool.args, '-rfEp', '-o', `cache_dir=${join(scratch, 'cache')}`, ...noCoverage, ...files],
      cwd: layout.absolute(folder),
      env: { PYTHONPATH: pythonPath.join(delimiter) },
    }),
    countPassed: (line) => Number(line.startsWith('PASSED ')),
    foundNothing: (status, output) =>
      status === NO_TESTS_COLLECTED || output.includes('No module named pytest'),
  });
}
