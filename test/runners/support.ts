import { existsSync, mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect } from 'vitest';
import { findCoveringTest, runTest } from '../../src/runners/index.ts';
import { createRepository, PACKAGE_ROOT, type Files, type Project } from '../support/project.ts';

const QUICK_START = { ...process.env, JAVA_TOOL_OPTIONS: '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC' };

function testProject(project: Project) {
  const listing = project.git('ls-files', '-z', '--cached', '--others', '--exclude-standard');
  const files = listing.split('\0').slice(0, -1);
  return { root: project.root, env: process.env, files: async () => files };
}

/** Links packages into the project: wellkept's own, or else those whose executables are on the PATH. */
function install(project: Project, names: string[]) {
  mkdirSync(project.path('node_modules'), { recursive: true });
  const stores = [join(PACKAGE_ROOT, 'node_modules'), ...process.env.PATH.split(delimiter).map(dirname)];
  for (const name of names) {
    const home = stores
      .map((store) => join(store, name))
      .find((path) => existsSync(join(path, 'package.json')));
    symlinkSync(realpathSync(home), project.path(`node_modules/${name}`), 'junction');
  }
  return project;
}

export function scriptProject(files: Files, ...packages: string[]) {
  return install(createRepository({ '.gitignore': 'node_modules\n', ...files }), packages);
}

/** Finds and runs the command, and checks that the run left nothing behind but the litter that it declares. */
async function verify(project: Project, path: string, find = findCoveringTest) {
  const search = await find(testProject(project), path);
  if (search.kind === 'none') throw new Error(search.reason);
  const litter = (search.command.litter ?? []).map((path) => `:(exclude)${path}`);
  const status = () => project.git('status', '--short', '--ignored', '--', '.', ...litter);
  const before = status();
  const result = await runTest(
    search.command,
    { ...project.context, env: QUICK_START },
    { timeoutMs: 110_000 },
  );
  expect(status()).toBe(before);
  return { ...result, display: search.command.display };
}

export async function expectOutcome(
  project: Project,
  path: string,
  outcome: string,
  find = findCoveringTest,
) {
  const result = await verify(project, path, find);
  expect(result.outcome, result.output).toBe(outcome);
  return result;
}

export function replaceIn(project: Project, path: string, old: string, text: string) {
  expect(project.read(path)).toContain(old);
  project.write({ [path]: project.read(path).replace(old, text) });
}
