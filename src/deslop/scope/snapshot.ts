import { blocked, isBlocked, type Blocked } from '../../core/errors.ts';
import { sha256 } from '../../core/hash.ts';
import { listSome } from '../../core/text.ts';
import { baseChange, stagedChange } from '../../git/change.ts';
import { readDiff, type Comparison } from '../../git/diff.ts';
import { listUnmerged, listUntracked } from '../../git/listing.ts';
import type { FileDiff } from '../../git/parse-patch.ts';
import type { Repository } from '../../git/repository.ts';
import type { Scope } from './request.ts';

/** The locked scope: what may be edited, and nothing else. */
export interface ScopeSnapshot {
  scope: Scope;
  comparison: Comparison;
  /** Sorted by path. */
  diffs: FileDiff[];
  fingerprint: string;
  /** For the unstaged scope, which people expect to hold their new files. */
  untracked?: string[];
}

/** Paths, modes and blob ids determine the whole diff, and no git setting changes them as it does a diff's text. */
function fingerprintOf(scope: Scope, diffs: readonly FileDiff[]): string {
  return sha256(JSON.stringify([scope.name, diffs.map(({ before, after }) => [before, after])]));
}

async function comparisonFor(repository: Repository, scope: Scope): Promise<Comparison | Blocked> {
  if (scope.name === 'base') return baseChange(repository, scope.branch);
  return scope.name === 'staged' ? stagedChange(repository) : { kind: 'unstaged' };
}

export async function snapshotOf(
  repository: Repository,
  scope: Scope,
  comparison: Comparison,
): Promise<ScopeSnapshot> {
  const diffs = await readDiff(repository, comparison);
  return { scope, comparison, diffs, fingerprint: fingerprintOf(scope, diffs) };
}

export async function snapshotScope(repository: Repository, scope: Scope): Promise<ScopeSnapshot | Blocked> {
  const comparison = await comparisonFor(repository, scope);
  if (isBlocked(comparison)) return comparison;
  const [snapshot, unmerged, untracked] = await Promise.all([
    snapshotOf(repository, scope, comparison),
    listUnmerged(repository),
    scope.name === 'unstaged' ? listUntracked(repository) : undefined,
  ]);
  if (unmerged.length === 0) return { ...snapshot, untracked };
  return blocked(
    'unmerged',
    `Conflicts are unresolved in ${listSome(unmerged)}.`,
    'Resolve them and `git add` the files, or abort the merge.',
  );
}
