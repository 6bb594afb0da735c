import { blocked, type Blocked } from '../core/errors.ts';
import { shellWord } from '../core/text.ts';
import { resolveCommit, type Repository } from './repository.ts';
import { gitFailure, splitLines, tryGit } from './run.ts';

/** What a hook or CI judges: the index against `from`, or the commit `to` against the merge base `from`. */
export type Change =
  { kind: 'staged'; from: string } | { kind: 'base'; branch: string; from: string; to: string };

export function stagedChange(repository: Repository): Change {
  return { kind: 'staged', from: repository.headTree };
}

const DEEPEN = 'Run `git fetch --unshallow`; in GitHub Actions, check out with `fetch-depth: 0`.';

async function missingBase(repository: Repository, branch: string, flag: string): Promise<Blocked> {
  const message = `The base branch "${branch}" does not exist here.`;
  const remote = `origin/${branch}`;
  if (await resolveCommit(repository, remote)) {
    return blocked('missing-base', message, `Use \`${flag} ${shellWord(remote)}\`.`);
  }
  const remedy = repository.isShallow ? DEEPEN : 'Fetch it, or name a branch that `git branch --all` lists.';
  return blocked('missing-base', message, remedy);
}

/** `branch...HEAD`, with both ends pinned. It never falls back to two dots. `flag` is how the user named the branch. */
export async function baseChange(
  repository: Repository,
  branch: string,
  flag = '--base',
): Promise<Change | Blocked> {
  const base = await resolveCommit(repository, branch);
  if (!base) return missingBase(repository, branch, flag);
  const { head } = repository;
  const unrelated = blocked(
    'no-merge-base',
    `"${branch}" and HEAD share no commit${repository.isShallow ? ' in this shallow clone' : ''}.`,
    repository.isShallow ? DEEPEN : 'Name the branch that this work started from.',
  );
  if (!head) return unrelated;
  const result = await tryGit(repository, ['merge-base', base, head]);
  if (result.status === 1) return unrelated;
  const [from] = splitLines(result.stdout);
  if (!from) throw gitFailure('merge-base', result);
  return { kind: 'base', branch, from, to: head };
}
