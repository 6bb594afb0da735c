import { folderOf, nameOf } from '../../core/paths.ts';
import { declaresPythonTests, pythonImports, pythonPathAdditions } from '../../languages/python/imports.ts';
import { found, none, type Search } from '../command.ts';
import { coveringTests, type ImportGraph } from '../coverage.ts';
import { foldersUpFrom, isUnder, memoize, pathIn, perLayout, type ProjectLayout } from '../layout.ts';
import { quotedWords, scriptsNamedIn } from '../subprocess.ts';
import {
  environmentLacks,
  importRootOf,
  installCommand,
  pythonProjectOf,
  pythonTool,
  settingsText,
  standardTool,
} from './environment.ts';
import { isUnittest, pytestCommand, unittestCommand } from './runners.ts';

const TEST_NAME = /^(test_.*|.*_test|tests)\.py$/;
const STARTS_PROCESSES = /^(?:subprocess|runpy|pexpect)\b/;
const FAKES_PROCESSES = /\b(?:patch|setattr)\b.*\bsubprocess\b/;

/** The folders that a project's tests import from. */
function sourceRoots(layout: ProjectLayout, project: string): string[] {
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

  /** What a test runs by its path or with `-m`. */
  const started = (path: string): string[] => {
    const isHelper = TEST_NAME.test(nameOf(path)) || nameOf(path) === 'conftest.py';
    if (!isHelper || !scan(path).loaded.some((name) => STARTS_PROCESSES.test(name))) return [];
    if (FAKES_PROCESSES.test(layout.text(path))) return [];
    const modules = quotedWords(layout.text(path)).flatMap((words) =>
      words.filter((_, at) => words[at - 1] === '-m'),
    );
    return [
      ...scriptsNamedIn(layout, path, /\.py$/),
      ...modules.flatMap((name) => [name, `${name}.__main__`]).flatMap((name) => moduleAt(path, name) ?? []),
    ];
  };

  const graph: ImportGraph = {
    importsOf: memoize((path) => [
      ...scan(path).loaded.flatMap((name) => moduleAt(path, name) ?? moduleAt(path, parentOf(name)) ?? []),
      ...started(path),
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

export function findPythonTest(layout: ProjectLayout, path: string): Search {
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
  const tests = covering.filter((test) => pythonProjectOf(layout, test) === folder);
  const isInPackage = layout.has(pathIn(folderOf(path), '__init__.py'));
  const roots = [importedFrom.get(path) ?? (isInPackage ? importRootOf(layout, path) : folder), folder];
  const run = { layout, folder, tests, roots };

  const pytest = pythonTool(layout, first, folder, 'pytest');
  const needsNoPytest = tests.every((test) => isUnittest(layout.text(test)));
  if (needsNoPytest && (!pytest || environmentLacks(layout, first, 'pytest'))) {
    const unittest = standardTool(layout, first, folder, 'unittest');
    return unittest ? found(unittestCommand(run, unittest)) : none('Python is not on the PATH');
  }
  if (pytest) return found(pytestCommand(run, pytest));
  const install = installCommand(layout, first);
  return none(
    `pytest is not installed in the project's environment${install ? `, which \`${install}\` sets up` : ''}`,
  );
}
