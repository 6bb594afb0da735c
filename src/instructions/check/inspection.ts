import { posix } from 'node:path';
import type { Repository } from '../../git/repository.ts';
import { gitFailure, joinNul, splitNul, tryGit } from '../../git/run.ts';
import type { FoundFile, RuleFile } from '../files/rule-file.ts';
import type { RulesFinding } from '../format/report.ts';
import type { History } from './history.ts';
import type { Tree } from './tree.ts';

/** What every check gets. */
export interface Inspection {
  repository: Repository | undefined;
  tree: Tree;
  /** Undefined outside a repository. */
  history: History | undefined;
  /** All that agents load, generated and oversized files included. */
  found: readonly FoundFile[];
  files: readonly RuleFile[];
}

export interface Problem extends RulesFinding {
  /** What it is about. With `rule`, this tells the same problem in another version of the file. */
  subject: string;
  /** Worth saying, and no reason to fail. */
  isNote?: boolean;
}

/** Undefined for a path that leaves the project. */
export function resolveFrom(folder: string, reference: string): string | undefined {
  const path = posix.join(folder, reference).replace(/\/$/, '');
  return /^(?:\.\.(?:\/|$)|\/|\.$)/.test(path) ? undefined : path;
}

/** Those that git ignores, as a file or as a folder. Build output and personal files come and go. */
export async function findIgnored(
  { repository, tree }: Inspection,
  paths: readonly string[],
): Promise<Set<string>> {
  const asked = [...new Set(paths)].filter((path) => !tree.has(path));
  if (!repository || asked.length === 0) return new Set();
  const args = ['--no-literal-pathspecs', 'check-ignore', '--no-index', '-z', '--stdin'];
  const result = await tryGit(
    repository,
    args,
    joinNul(asked.flatMap((path) => [`./${path}`, `./${path}/`])),
  );
  // Git refuses to answer for a path behind a link, and then nothing is sure.
  if (result.stderr.includes('beyond a symbolic link')) return new Set(asked);
  if (result.status !== 0 && result.status !== 1) throw gitFailure('check-ignore', result);
  return new Set(splitNul(result.stdout).map((path) => path.slice(2).replace(/\/$/, '')));
}
