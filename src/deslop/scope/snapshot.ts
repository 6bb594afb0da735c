import { lstatSync } from 'node:fs';
import { blocked, isBlocked, WellkeptError, type Blocked } from '../../core/errors.ts';
import { sha256 } from '../../core/hash.ts';
import { diskPath } from '../../core/paths.ts';
import { listSome } from '../../core/text.ts';
import { baseChange, stagedChange } from '../../git/change.ts';
import { listUnmerged, listUntracked } from '../../git/listing.ts';
import type { FileDiff } from '../../git/parse-patch.ts';
import { emptyTree, type Repository } from '../../git/repository.ts';
import { readScopeDiff, type ScopeComparison } from './diff.ts';
import { isWithin } from './paths.ts';
import type { Scope } from './request.ts';

/** The scope as it stood at one moment: what may be edited, and nothing else. */
export interface ScopeSnapshot {
  scope: Scope;
  comparison: ScopeComparison;
  /** Sorted by path. */
  diffs: FileDiff[];
  /** The changed files that `--path` leaves out. Code that came from them has only moved. */
  outside: FileDiff[];
  fingerprint: string;
  /** For the unstaged scope, which people expect to hold their new files. */
  untracked?: string[];
}

/** Paths, modes and blob ids determine the whole diff, and no git setting changes them as it does a diff's text. */
function fingerprintOf(scope: Scope, diffs: readonly FileDiff[]): string {
  const sides = diffs.map(({ before, after }) => [before, after]);
  return sha256(JSON.stringify([scope.name, sides, ...(scope.paths ?? [])]));
}

async function comparisonFor(repository: Repository, scope: Scope): Promise<ScopeComparison | Blocked> {
  const within = scope.paths;
  switch (scope.name) {
    case 'staged':
      return stagedChange(repository);
    case 'unstaged':
      return { kind: 'unstaged' };
    case 'base':
      return baseChange(repository, scope.branch);
    case 'uncommitted':
      return { kind: 'disk', from: repository.headTree, within };
    case 'whole':
      return { kind: 'disk', from: emptyTree(repository), within, isWhole: true };
    case 'branch': {
      const change = await baseChange(repository, scope.branch, '--branch');
      return isBlocked(change) ? change : { kind: 'disk', from: change.from, within };
    }
  }
}

export async function snapshotOf(
  repository: Repository,
  scope: Scope,
  comparison: ScopeComparison,
): Promise<ScopeSnapshot> {
  const all = await readScopeDiff(repository, comparison);
  const diffs = all.filter(({ path }) => isWithin(scope.paths, path));
  const outside = all.filter(({ path }) => !isWithin(scope.paths, path));
  return { scope, comparison, diffs, outside, fingerprint: fingerprintOf(scope, diffs) };
}

/** A misspelt path must not pass for one with no changes. */
function refuseUnknownPaths({ root }: Repository, { scope, diffs }: ScopeSnapshot): void {
  const isOnDisk = (path: string): boolean => {
    try {
      return Boolean(lstatSync(diskPath(root, path)));
    } catch {
      return false;
    }
  };
  const unknown = scope.paths?.find(
    (path) => !isOnDisk(path) && !diffs.some((diff) => isWithin([path], diff.path)),
  );
  if (unknown === undefined) return;
  throw new WellkeptError(
    `The repository has no ${unknown}.`,
    'Give --path a file or folder, relative to the current folder. It takes no patterns.',
  );
}

export async function snapshotScope(repository: Repository, scope: Scope): Promise<ScopeSnapshot | Blocked> {
  const comparison = await comparisonFor(repository, scope);
  if (isBlocked(comparison)) return comparison;
  const [snapshot, conflicts, untracked] = await Promise.all([
    snapshotOf(repository, scope, comparison),
    listUnmerged(repository),
    scope.name === 'unstaged' ? listUntracked(repository, scope.paths) : undefined,
  ]);
  refuseUnknownPaths(repository, snapshot);
  const unmerged = conflicts.filter((path) => isWithin(scope.paths, path));
  if (unmerged.length === 0) return { ...snapshot, untracked };
  return blocked(
    'unmerged',
    `Conflicts are unresolved in ${listSome(unmerged)}.`,
    'Resolve them and `git add` the files, or abort the merge.',
  );
}
