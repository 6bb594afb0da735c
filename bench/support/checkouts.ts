import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export interface PublicCommit {
  repo: string;
  sha: string;
}

const CHECKOUTS = join(tmpdir(), 'wellkept-bench-checkouts');

export function agentCommits(): PublicCommit[] {
  const table = readFileSync(new URL('../corpus/agent-commits.tsv', import.meta.url), 'utf8');
  return table
    .trimEnd()
    .split(/\r?\n/)
    .slice(1)
    .map((row) => row.split('\t'))
    .map(([repo = '', sha = '']) => ({ repo, sha }));
}

/** `clones` holds a clone of each public repository, bare or not, named `owner+name`. */
export function cloneOf(clones: string, repo: string): string {
  const folder = resolve(clones, repo.replace('/', '+'));
  const found = [join(folder, 'repo'), join(folder, '.git'), folder].find((path) =>
    existsSync(join(path, 'HEAD')),
  );
  if (!found) throw new Error(`There is no clone of ${repo} at ${folder}`);
  return found;
}

/** A worktree as its author had it just before committing. It is kept for later runs with the same `purpose`. */
export function stagedCheckout(clones: string, { repo, sha }: PublicCommit, purpose: string): string {
  const folder = join(CHECKOUTS, `${purpose}-${repo.replace('/', '+')}-${sha.slice(0, 8)}`);
  if (existsSync(folder)) return folder;
  mkdirSync(CHECKOUTS, { recursive: true });
  const unfinished = mkdtempSync(`${folder}-`);
  const git = (...args: string[]) => execFileSync('git', args, { cwd: unfinished, stdio: 'pipe' });
  git('clone', '--shared', '--no-checkout', cloneOf(clones, repo), '.');
  git('update-ref', '--no-deref', 'HEAD', `${sha}^`);
  git('read-tree', sha);
  // A clone may leave out large files. Git then writes the others and fails, which is good enough here.
  spawnSync('git', ['checkout-index', '--all', '--index'], { cwd: unfinished });
  const missing = git('ls-files', '-z', '--deleted');
  execFileSync('git', ['update-index', '--skip-worktree', '-z', '--stdin'], {
    cwd: unfinished,
    input: missing,
  });
  renameSync(unfinished, folder);
  return folder;
}

/** A clean worktree of a commit, kept for later runs. */
export function checkoutAt(clones: string, commit: PublicCommit): string {
  const folder = stagedCheckout(clones, commit, 'at');
  execFileSync('git', ['update-ref', '--no-deref', 'HEAD', commit.sha], { cwd: folder });
  return folder;
}
