import { readdirSync } from 'node:fs';
import { folderOf, nameOf } from '../../core/paths.ts';
import { declaresScriptTests, isAssertionScript, scriptImports } from '../../languages/script/imports.ts';
import { none, type Search } from '../command.ts';
import { coveringTests, type ImportGraph } from '../coverage.ts';
import {
  asObject,
  foldersUpFrom,
  isUnder,
  memoize,
  pathIn,
  perLayout,
  type ProjectLayout,
} from '../layout.ts';
import { scriptsNamedIn } from '../subprocess.ts';
import { bun } from './bun.ts';
import { jest } from './jest.ts';
import { mocha } from './mocha.ts';
import { nodeTest } from './node-test.ts';
import { PackageScript } from './package-script.ts';
import { scriptResolver } from './resolve.ts';
import { scriptWords, type ScriptRunner } from './runner.ts';
import { vitest } from './vitest.ts';

const RUNNERS = { vitest, jest, mocha, nodeTest, bun };
const OTHER_FRAMEWORKS = /^(@playwright\/test|ava|tape?|uvu|cypress)$/;
const STARTS_PROCESSES = /^((node:)?child_process|execa|cross-spawn|tinyexec|zx|bun)$/;

const SCRIPT = /\.[cm]?[jt]sx?$/;
const COMPONENT = /\.(?:vue|svelte)$/;
const TEST_PATH = /(^|\/)(__tests__|tests?|specs?)\/|(^|[/._-])(test|spec)\.[^./]+$|(^|\/)test[-_][^/]*$/;
const SETUP_PATH = /(^|\/)((vitest|jest|tests?)[._-]setup|setup[._-]?[tT]ests?|tests?\/setup)[^/]*$/;

/** The folders that set a runner up, from a test's own to the root. */
function setupFolders(layout: ProjectLayout, test: string, name: string, runner: ScriptRunner): string[] {
  return foldersUpFrom(folderOf(test)).filter((folder) => {
    const path = pathIn(folder, 'package.json');
    if (!layout.has(path)) return false;
    return (
      name in layout.json(path) ||
      scriptWords(layout, folder, runner) !== undefined ||
      readdirSync(layout.absolute(folder)).some((file) => runner.config?.test(file))
    );
  });
}

function dependsOn(layout: ProjectLayout, test: string, name: string): boolean {
  return foldersUpFrom(folderOf(test)).some((folder) => {
    const { dependencies, devDependencies } = layout.json(pathIn(folder, 'package.json'));
    return name in asObject(devDependencies) || name in asObject(dependencies);
  });
}

/** A test's imports name its runner. Failing that, the nearest package that sets one up does. */
function runnerFor(
  layout: ProjectLayout,
  test: string,
): { runner: ScriptRunner; folder: string } | undefined {
  const { loaded } = projectOf(layout).scan(test);
  const home = layout.folderWith(test, ['package.json']) ?? '';
  const options = Object.entries(RUNNERS).map(([name, runner]) => {
    const [folder] = setupFolders(layout, test, name, runner);
    return { name, runner, folder: folder ?? home, depth: folder?.length ?? -1 };
  });
  const [nearest] = options.filter(({ depth }) => depth >= 0).sort((a, b) => b.depth - a.depth);
  return (
    options.find(({ runner }) => loaded.includes(runner.module)) ??
    nearest ??
    options.find(({ name }) => dependsOn(layout, test, name))
  );
}

const projectOf = perLayout((layout) => {
  const resolve = scriptResolver(layout);
  const scan = memoize((path: string) =>
    scriptImports(SCRIPT.test(path) || COMPONENT.test(path) ? layout.text(path) : ''),
  );
  const resolveAll = (path: string, specifiers: string[]): string[] =>
    specifiers.flatMap((specifier) => resolve(path, specifier) ?? []);
  const scripts = layout.files.filter(
    (path) => /test|spec/i.test(path) && SCRIPT.test(path) && !path.includes('node_modules/'),
  );
  const setups = scripts.filter((path) => SETUP_PATH.test(path));

  const started = (path: string): string[] => {
    const canStart = (): boolean =>
      scan(path).loaded.some((specifier) => STARTS_PROCESSES.test(specifier)) ||
      layout.text(path).includes('Bun.spawn');
    const isFaked = (): boolean => scan(path).mocked.some((specifier) => STARTS_PROCESSES.test(specifier));
    return TEST_PATH.test(path) && canStart() && !isFaked() ? scriptsNamedIn(layout, path, SCRIPT) : [];
  };

  const graph: ImportGraph = {
    importsOf: memoize((path) => [...resolveAll(path, scan(path).loaded), ...started(path)]),
    mocksOf: memoize((test) =>
      [test, ...setups, ...graph.importsOf(test).filter((path) => TEST_PATH.test(path))].flatMap((path) =>
        resolveAll(path, scan(path).mocked),
      ),
    ),
    isTest: memoize(
      (path) =>
        (declaresScriptTests(layout.text(path)) || isAssertionScript(layout.text(path))) &&
        !scan(path).loaded.some((specifier) => OTHER_FRAMEWORKS.test(specifier)),
    ),
  };
  const candidates = scripts.filter(
    (path) => TEST_PATH.test(path) && !/\.(d|test-d|bench)\./.test(nameOf(path)),
  );
  return { graph, scan, candidates };
});

/** Looks in the file's own package first, then in each package around it. */
function testsFor(layout: ProjectLayout, path: string): string[] {
  const { graph, candidates } = projectOf(layout);
  for (const folder of foldersUpFrom(folderOf(path))) {
    if (folder !== '' && !layout.has(pathIn(folder, 'package.json'))) continue;
    const tests = coveringTests(
      layout,
      graph,
      candidates.filter((test) => isUnder(folder, test)),
      path,
    );
    if (tests.length > 0) return tests;
  }
  return [];
}

/** The nearest package whose `test` script runs something that loads the file. */
function packageScriptFor(layout: ProjectLayout, path: string): PackageScript | undefined {
  const { graph, candidates } = projectOf(layout);
  return foldersUpFrom(folderOf(path))
    .filter((folder) => layout.has(pathIn(folder, 'package.json')))
    .map((folder) => new PackageScript(layout, folder))
    .find((script) => {
      const reached = candidates.filter(
        (test) => script.reaches(test) && declaresScriptTests(layout.text(test)),
      );
      const entries = [...script.programs(), ...reached];
      return coveringTests(layout, { ...graph, isTest: () => true }, entries, path).length > 0;
    });
}

export function findScriptTest(layout: ProjectLayout, path: string): Search {
  const tests = testsFor(layout, path);
  const search = findRunner(layout, tests);
  // A file that the package runs as a program may bring a `test` function of its own, which no runner would see.
  const isProgram = (test: string): boolean =>
    !projectOf(layout).scan(test).loaded.includes(nodeTest.module) &&
    new PackageScript(layout, layout.folderWith(test, ['package.json']) ?? '').programs().includes(test);
  const { runner } = runnerFor(layout, tests[0] ?? path) ?? {};
  // Where the runner is only not installed, the script would start its other steps and then fail too.
  const needsRunner =
    tests.length > 0 &&
    runner &&
    projectOf(layout)
      .scan(tests[0] ?? '')
      .loaded.includes(runner.module);
  if ((search.kind === 'found' || needsRunner) && !tests.every(isProgram)) return search;
  return packageScriptFor(layout, path)?.find() ?? search;
}

function findRunner(layout: ProjectLayout, tests: string[]): Search {
  if (tests.length === 0) return none('no test imports it');
  const planned = tests.map((test) => ({ test, ...runnerFor(layout, test) }));
  const { runner, folder = '' } = planned.find((plan) => plan.runner) ?? {};
  if (!runner) return none(`${tests[0]} is written for no runner that wellkept knows`);

  const chosen = planned
    .filter((plan) => plan.runner === runner && plan.folder === folder)
    .map(({ test }) => test);
  const { graph, candidates } = projectOf(layout);
  return runner.find({
    layout,
    folder,
    tests: chosen,
    others: () =>
      candidates.filter((test) => isUnder(folder, test) && !chosen.includes(test) && graph.isTest(test)),
    words: scriptWords(layout, folder, runner) ?? [],
  });
}
