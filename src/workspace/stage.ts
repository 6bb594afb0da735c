import { setTimeout as sleep } from 'node:timers/promises';
import { blocked, type Blocked } from '../core/errors.ts';
import type { TreeEntry } from '../git/listing.ts';
import type { Repository } from '../git/repository.ts';
import { gitFailure, joinNul, tryGit } from '../git/run.ts';
import { canWriteIn } from '../git/state-folders.ts';

// Editors run `git status` when a file changes, and hold the lock for a moment.
const RETRY_DELAYS_MS = [50, 150, 400];

/** False in a sandbox that protects the git folder. */
export function canStage({ gitDir }: Repository): boolean {
  return canWriteIn(gitDir);
}

/** Sets all the entries in one step. `git add` would read the worktree again. */
export async function setIndexEntries(
  repository: Repository,
  entries: readonly TreeEntry[],
): Promise<Blocked | undefined> {
  if (entries.length === 0) return undefined;
  const input = joinNul(entries.map(({ mode, id, path }) => `${mode} ${id}\t${path}`));
  for (const delay of [0, ...RETRY_DELAYS_MS]) {
    await sleep(delay);
    const result = await tryGit(repository, ['update-index', '-z', '--index-info'], input);
    if (result.status === 0) return undefined;
    if (!/\.lock': File exists/.test(result.stderr)) throw gitFailure('update-index', result);
  }
  return blocked(
    'locked',
    'Another git process holds index.lock.',
    'Wait for it to finish. If none is running, delete index.lock in the git folder. Then run the command again.',
  );
}
