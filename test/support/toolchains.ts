import { spawnSync } from 'node:child_process';
import type { TestContext } from 'vitest';

/** Skips the test, visibly, where the command does not run. `.ci/run` makes that a failure. */
export function requireTool({ skip }: TestContext, command: string, ...args: string[]) {
  if (spawnSync(command, args.length > 0 ? args : ['--version']).status === 0) return;
  const notice = `needs \`${[command, ...args].join(' ')}\`, which does not run here`;
  if (process.env.REQUIRE_ALL_TOOLCHAINS) throw new Error(`This test ${notice}`);
  process.stderr.write(`SKIPPED: a test ${notice}\n`);
  skip(notice);
}
