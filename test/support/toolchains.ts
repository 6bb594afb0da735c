import { spawnSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { TestContext } from 'vitest';
import { PACKAGE_ROOT, Project } from './project.ts';

const JUNIT_JARS = [
  'junit/junit/4.13.2/junit-4.13.2.jar',
  'org/hamcrest/hamcrest-core/1.3/hamcrest-core-1.3.jar',
];

/** Gradle runs offline, and takes JUnit from the folder that Maven filled. */
export const junitJars = () => JUNIT_JARS.map((jar) => join(homedir(), '.m2', 'repository', jar));

let isMavenReady: boolean | undefined;

function mavenBuildsOffline() {
  const { root } = new Project();
  cpSync(join(PACKAGE_ROOT, 'test/runners/maven'), root, { recursive: true });
  return spawnSync('mvn', ['--offline', '--quiet', 'test'], { cwd: root }).status === 0;
}

/** These tools start on a fresh machine, but cannot build until something has filled their cache. */
const IS_READY = {
  mvn: () => (isMavenReady ??= mavenBuildsOffline()),
  gradle: () => junitJars().every((jar) => existsSync(jar)),
};

/** Skips the test, visibly, where the command does not run or is not ready. `.ci/run` makes that a failure. */
export function requireTool({ skip }: TestContext, command: string, ...args: string[]) {
  const isRequired = Boolean(process.env.REQUIRE_ALL_TOOLCHAINS);
  const runs = spawnSync(command, args.length > 0 ? args : ['--version']).status === 0;
  if (runs && (isRequired || IS_READY[command]?.() !== false)) return;
  const lack = runs ? 'has an empty cache here (`.ci/toolchains` fills it)' : 'does not run here';
  const notice = `needs \`${[command, ...args].join(' ')}\`, which ${lack}`;
  if (isRequired) throw new Error(`This test ${notice}`);
  process.stderr.write(`SKIPPED: a test ${notice}\n`);
  skip(notice);
}
