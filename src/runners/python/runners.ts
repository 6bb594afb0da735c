import { delimiter, join } from 'node:path';
import { displayIn, pathArgument, type TestCommand } from '../command.ts';
import type { ProjectLayout } from '../layout.ts';
import { importRootOf, settingsText, type PythonTool } from './environment.ts';

const NO_TESTS_COLLECTED = 5;

export interface PythonRun {
  layout: ProjectLayout;
  /** Where the runner starts. */
  folder: string;
  tests: string[];
  /** The folders to import from before any other, so that an installed copy cannot stand in for the edited one. */
  roots: string[];
}

function pythonPath({ env, root }: ProjectLayout, roots: string[]): string {
  return roots
    .map((folder) => join(root, folder))
    .concat(env.PYTHONPATH || [])
    .join(delimiter);
}

export function pytestCommand({ layout, folder, tests, roots }: PythonRun, tool: PythonTool): TestCommand {
  const files = tests.map((test) => pathArgument(folder, test));
  // Coverage writes files, and its threshold fails any run of a few tests.
  const noCoverage = /addopts\s*=[^]{0,1000}?--cov\b/.test(settingsText(layout, folder)) ? ['--no-cov'] : [];
  return {
    display: displayIn(folder, [...tool.words, ...files]),
    launch: (scratch) => ({
      program: tool.program,
      args: [...tool.args, '-rfEp', '-o', `cache_dir=${join(scratch, 'cache')}`, ...noCoverage, ...files],
      cwd: layout.absolute(folder),
      env: { PYTHONPATH: pythonPath(layout, roots) },
    }),
    countPassed: (line) => Number(line.startsWith('PASSED ')),
    foundNothing: (status, output) =>
      status === NO_TESTS_COLLECTED || output.includes('No module named pytest'),
  };
}

/** Whether `unittest` alone can run all of a file's tests. It would pass over a plain function. */
export function isUnittest(text: string): boolean {
  return (
    /^(?:import (?:[\w.]+, *)*|from )unittest\b/m.test(text) &&
    /^class \w+\(.*Test/m.test(text) &&
    !/^(?:(?:import (?:[\w.]+, *)*|from )(?:pytest|django)\b|(?:async )?def test)/m.test(text)
  );
}

/** "Ran 3 tests" counts the skipped ones, which the line after it gives. */
function countUnittests(line: string): number {
  const ran = /^Ran (\d+) tests? in /.exec(line)?.[1];
  const idle = line.startsWith('OK (') ? (line.match(/\d+/g) ?? []) : [];
  return idle.reduce((count, number) => count - Number(number), Number(ran ?? 0));
}

export function unittestCommand({ layout, folder, tests, roots }: PythonRun, tool: PythonTool): TestCommand {
  // Given a path such as test/test_cart.py, unittest would look in the `test` package of Python itself.
  const modules = tests.map((test) =>
    pathArgument(importRootOf(layout, test), test)
      .replace(/^\.\/|\.py$/g, '')
      .replaceAll('/', '.'),
  );
  const allRoots = [...new Set([...roots, ...tests.map((test) => importRootOf(layout, test))])];
  const shown = allRoots.filter((root) => root !== folder).map((root) => pathArgument(folder, root));
  const setting = shown.length > 0 ? ['env', `PYTHONPATH=${shown.join(delimiter)}`] : [];
  return {
    display: displayIn(folder, [...setting, ...tool.words, ...modules]),
    launch: () => ({
      program: tool.program,
      args: [...tool.args, '--', ...modules],
      cwd: layout.absolute(folder),
      env: { PYTHONPATH: pythonPath(layout, allRoots) },
    }),
    countPassed: countUnittests,
    foundNothing: (status) => status === NO_TESTS_COLLECTED,
  };
}
