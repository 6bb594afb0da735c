import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { RunContext } from '../core/context.ts';
import { WellkeptError } from '../core/errors.ts';
import { GIT_MISSING, gitFailure, splitLines, tryGit, type GitSite } from './run.ts';
import { StateFolders } from './state-folders.ts';

export interface Repository extends GitSite {
  /** This worktree's own git folder. */
  gitDir: string;
  /** Holds the lock, the journal and the ledger. */
  state: StateFolders;
  /** Undefined before the first commit. */
  head: string | undefined;
  /** `head`, or the empty tree before the first commit. */
  headTree: string;
  objectFormat: 'sha1' | 'sha256';
  isShallow: boolean;
}

const EMPTY_TREE = {
  sha1: '4b825dc642cb6eb9a060e54bf8d69288fbee4904',
  sha256: '6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321',
};

export function emptyTree({ objectFormat }: Repository): string {
  return EMPTY_TREE[objectFormat];
}

const DESCRIBE = ['--show-object-format', '--is-shallow-repository', '--absolute-git-dir', '--show-toplevel'];

function startingSite(context: RunContext): GitSite {
  const root = resolve(context.cwd);
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory()) {
    throw new WellkeptError(`${root} is not a folder.`, 'Run wellkept in a folder of your repository.');
  }
  const env = { ...(context.env ?? process.env) };
  for (const name of ['GIT_DIR', 'GIT_WORK_TREE']) env[name] &&= resolve(root, env[name]);
  return { root, env };
}

async function describe(site: GitSite): Promise<Repository | undefined> {
  const result = await tryGit(site, ['rev-parse', ...DESCRIBE, '--verify', '--quiet', 'HEAD']);
  if (/not a git repository|must be run in a work tree/.test(result.stderr)) return undefined;
  if (/dubious ownership/.test(result.stderr)) {
    throw new WellkeptError(
      'git does not trust this repository, because another user owns it.',
      'Run as its owner, or add it with `git config --global --add safe.directory PATH`.',
    );
  }
  const [format, shallow, gitDir, root, head] = splitLines(result.stdout);
  // Status 1 only says that HEAD is unborn.
  if (!gitDir || !root || (result.status !== 0 && result.status !== 1)) throw gitFailure('rev-parse', result);
  const objectFormat = format === 'sha256' ? 'sha256' : 'sha1';
  return {
    root: resolve(root),
    env: site.env,
    gitDir: resolve(gitDir),
    state: new StateFolders(join(gitDir, 'wellkept'), resolve(root)),
    head,
    headTree: head ?? EMPTY_TREE[objectFormat],
    objectFormat,
    isShallow: shallow === 'true',
  };
}

async function discover(context: RunContext): Promise<Repository | undefined> {
  const site = startingSite(context);
  const { GIT_DIR, ...env } = site.env;
  if (!GIT_DIR || env.GIT_WORK_TREE) return describe(site);
  // A hook in a linked worktree gets GIT_DIR alone, and git then takes any subfolder for the root.
  const [named, enclosing] = await Promise.all([describe(site), describe({ root: site.root, env })]);
  return enclosing && enclosing.gitDir === named?.gitDir ? enclosing : named;
}

/** Undefined outside a repository, and where git is not installed. */
export async function findRepository(context: RunContext): Promise<Repository | undefined> {
  try {
    return await discover(context);
  } catch (error) {
    if (error instanceof WellkeptError && error.message === GIT_MISSING) return undefined;
    throw error;
  }
}

export async function openRepository(context: RunContext): Promise<Repository> {
  const repository = await discover(context);
  if (repository) return repository;
  throw new WellkeptError(
    'This folder is not in the working tree of a git repository.',
    'Change to your repository, or run `git init` first.',
  );
}

/** The commit that a name stands for, if any. */
export async function resolveCommit(site: GitSite, name: string): Promise<string | undefined> {
  const result = await tryGit(site, [
    'rev-parse',
    '--verify',
    '--quiet',
    '--end-of-options',
    `${name}^{commit}`,
  ]);
  const [id] = splitLines(result.stdout);
  return result.status === 0 && id && /^[0-9a-f]+$/.test(id) ? id : undefined;
}

/** The other parent of the merge that is under way, if one is. */
export async function mergedCommit(repository: Repository): Promise<string | undefined> {
  return existsSync(join(repository.gitDir, 'MERGE_HEAD'))
    ? resolveCommit(repository, 'MERGE_HEAD')
    : undefined;
}
