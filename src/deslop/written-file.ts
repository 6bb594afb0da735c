import { lstatSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import type { RunContext } from '../core/context.ts';
import { readFileIfPresent } from '../core/files.ts';
import { LIMITS } from '../core/limits.ts';
import { isInside, relativePath } from '../core/paths.ts';
import { readDiff, type Comparison } from '../git/diff.ts';
import { listUntracked } from '../git/listing.ts';
import type { FileDiff } from '../git/parse-patch.ts';
import { openRepository, type Repository } from '../git/repository.ts';
import { findingsOf, inspect, isSkipped } from './inspect/inspect.ts';
import type { DeslopFinding } from './report.ts';
import { startRun } from './run.ts';
import { loadTargets } from './scope/targets.ts';

function wholeFileAdded({ root }: Repository, path: string): FileDiff {
  const added = (readFileIfPresent(root, path)?.toString() ?? '').replace(/\n$/, '').split('\n');
  const after = { path, mode: '100644', id: '' };
  return { path, before: undefined, after, isBinary: false, hunks: [{ start: 1, added, removed: [] }] };
}

/** The findings on the lines of one file that differ from HEAD, be they staged, unstaged or untracked. */
export async function checkWrittenFile(context: RunContext, file: string): Promise<DeslopFinding[]> {
  const repository = await openRepository(context);
  const absolute = resolve(context.cwd, file);
  const stats = lstatSync(absolute, { throwIfNoEntry: false });
  if (
    !stats?.isFile() ||
    stats.size > LIMITS.sourceBytes ||
    !isInside(repository.root, realpathSync(absolute))
  )
    return [];

  const path = relativePath(repository.root, realpathSync(absolute));
  const comparison: Comparison = { kind: 'worktree', from: repository.headTree };
  const [run, diffs, untracked] = await Promise.all([
    startRun(repository, context, {}),
    readDiff(repository, comparison),
    listUntracked(repository, [path]),
  ]);
  const own = untracked.includes(path)
    ? [wholeFileAdded(repository, path)]
    : diffs.filter((diff) => diff.path === path);
  const options = { isExcluded: run.isExcluded, fromDisk: true };
  const [target] = (await loadTargets(repository, { comparison, diffs }, options, own)).targets;
  const inspection = target && (await inspect(run, target));
  return !inspection || isSkipped(inspection) ? [] : findingsOf(target, inspection, 'fixable');
}
