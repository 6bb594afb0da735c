import { lstatSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import type { RunContext } from '../core/context.ts';
import { isInside } from '../core/paths.ts';
import { openRepository } from '../git/repository.ts';
import { checkIn } from './check.ts';
import type { DeslopFinding } from './report.ts';

/** The findings on the lines of one file that differ from HEAD, be they staged, unstaged or untracked. */
export async function checkWrittenFile(context: RunContext, file: string): Promise<DeslopFinding[]> {
  const repository = await openRepository(context);
  const absolute = resolve(context.cwd, file);
  if (!lstatSync(absolute, { throwIfNoEntry: false })?.isFile()) return [];
  const path = realpathSync(absolute);
  if (!isInside(repository.root, path)) return [];
  return (await checkIn(repository, context, { uncommitted: true, paths: [path] })).findings;
}
