import type { Repository } from '../../git/repository.ts';
import { git, splitLines } from '../../git/run.ts';
import { scopeFlags, type Scope } from './request.ts';

const TRUNKS = ['remotes/origin/main', 'remotes/origin/master', 'heads/main', 'heads/master'];

/** The main branch, if HEAD has commits that it lacks. */
export async function trunkBehindHead(repository: Repository): Promise<string | undefined> {
  if (!repository.head) return undefined;
  const flags = ['--no-contains', repository.head, '--format=%(refname:short)', '--sort=-refname'];
  const refs = TRUNKS.map((name) => `refs/${name}`);
  return splitLines(await git(repository, ['for-each-ref', ...flags, ...refs]))[0];
}

interface Elsewhere {
  others: readonly ('staged' | 'unstaged')[];
  hasUntracked: boolean;
  trunk: string | undefined;
}

/** Where else the work may be, for a user whose scope is empty. */
export function scopeHints({ paths }: Scope, { others, hasUntracked, trunk }: Elsewhere): string[] {
  const run = (scope: Scope): string => `run \`wellkept deslop ${scopeFlags({ paths, ...scope })}\`.`;
  const hints = others.map((name) => `There are ${name} changes: ${run({ name })}`);
  if (hasUntracked || others.length > 0)
    hints.push(`For all that is not committed, new files included, ${run({ name: 'uncommitted' })}`);
  if (trunk) hints.push(`For all the work on this branch, ${run({ name: 'branch', branch: trunk })}`);
  if (hints.length > 0) return hints;
  return [
    'Nothing is uncommitted. `--branch BRANCH` takes the work on a branch, and `--whole --path PATH` whole files.',
  ];
}
