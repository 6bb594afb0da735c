import { accessSync, constants, lstatSync } from 'node:fs';
import { LIMITS } from '../../core/limits.ts';
import { comparePaths, diskPath } from '../../core/paths.ts';
import { readDiff, type Comparison, type DiffOptions } from '../../git/diff.ts';
import { listUntracked, MODE } from '../../git/listing.ts';
import { blobId } from '../../git/objects.ts';
import type { FileDiff } from '../../git/parse-patch.ts';
import type { Repository } from '../../git/repository.ts';
import { git, joinNul } from '../../git/run.ts';
import { withScratchIndex } from '../../workspace/scratch-index.ts';
import { reasonFromPath } from './exclusions.ts';

/** The files on disk, untracked ones included, against a tree. Only untracked files `within` some paths count. */
interface DiskComparison {
  kind: 'disk';
  from: string;
  within: readonly string[] | undefined;
  /** `from` is the empty tree, so that every line counts as new. */
  isWhole?: boolean;
}

export type ScopeComparison = Comparison | DiskComparison;

const FILE_MODE = '100644';

export function readsDisk({ kind }: ScopeComparison): boolean {
  return kind !== 'staged' && kind !== 'base';
}

/** An entry with no hunks for an untracked file that git should not read: it would fail, or take long for nothing. */
function standInFor({ root }: Repository, path: string): FileDiff | undefined {
  let mode = FILE_MODE;
  try {
    const stats = lstatSync(diskPath(root, path));
    if (stats.isSymbolicLink()) mode = MODE.symlink;
    accessSync(diskPath(root, path), constants.R_OK);
    if (stats.isFile() && stats.size <= LIMITS.sourceBytes && !reasonFromPath(path, true)) return undefined;
  } catch {
    // The file is named as skipped when the targets are loaded.
  }
  return { path, before: undefined, after: { path, mode, id: '' }, isBinary: true, hunks: [] };
}

/** Git compares only the files of an index, so the untracked ones are entered in a copy of it. */
function withUntracked<T>(
  repository: Repository,
  paths: readonly string[],
  read: (site: Repository) => Promise<T>,
): Promise<T> {
  if (paths.length === 0) return read(repository);
  return withScratchIndex(repository, async ({ env: { GIT_INDEX_FILE } }) => {
    const site = { ...repository, env: { ...repository.env, GIT_INDEX_FILE } };
    const empty = blobId(repository, Buffer.alloc(0));
    const settings = ['-c', 'core.splitIndex=false', '-c', 'core.hooksPath=/dev/null'];
    const entries = joinNul(paths.map((path) => `${FILE_MODE} ${empty}\t${path}`));
    await git(site, [...settings, 'update-index', '-z', '--index-info'], entries);
    return read(site);
  });
}

/** Changed files with their hunks, sorted by path. */
export async function readScopeDiff(
  repository: Repository,
  comparison: ScopeComparison,
  options: DiffOptions = {},
): Promise<FileDiff[]> {
  if (comparison.kind !== 'disk') return readDiff(repository, comparison, options);
  if (options.paths?.length === 0) return [];
  const { from, within, isWhole } = comparison;
  const wanted = options.paths && new Set(options.paths);
  const readable: string[] = [];
  const standIns = new Map<string, FileDiff>();
  for (const path of await listUntracked(repository, options.paths ?? within)) {
    if (wanted?.has(path) === false) continue;
    const standIn = standInFor(repository, path);
    if (standIn) standIns.set(path, standIn);
    else readable.push(path);
  }
  const diffs = await withUntracked(repository, readable, (site) =>
    readDiff(site, { kind: 'worktree', from }, { ...options, ...(isWhole && { within }) }),
  );
  return [...diffs.filter(({ path }) => !standIns.has(path)), ...standIns.values()].sort((a, b) =>
    comparePaths(a.path, b.path),
  );
}
