import { spawn, type ChildProcess } from 'node:child_process';
import { errorCode, WellkeptError } from '../core/errors.ts';
import { decodePath, encodePath } from '../core/paths.ts';
import { locateProgram } from '../core/programs.ts';

/** Where and with which environment git runs. */
export interface GitSite {
  root: string;
  env: Record<string, string | undefined>;
  /** Answers the calls in place of a new process for each. */
  session?: { run: typeof runGit } | undefined;
}

export interface GitResult {
  status: number | null;
  stdout: Buffer;
  stderr: string;
}

// The settings that reach plumbing commands. A file system monitor is also a program to run.
const PINNED_SETTINGS = ['diff.suppressBlankEmpty=false', 'core.quotePath=true', 'core.fsmonitor=false'];

const PINNED_ENVIRONMENT = {
  GIT_DIFF_OPTS: undefined,
  GIT_EXTERNAL_DIFF: undefined,
  GIT_GLOB_PATHSPECS: undefined,
  GIT_NOGLOB_PATHSPECS: undefined,
  GIT_ICASE_PATHSPECS: undefined,
  GIT_LITERAL_PATHSPECS: '1',
  GIT_OPTIONAL_LOCKS: '0',
  GIT_NO_LAZY_FETCH: '1',
  // Older git does not know that variable, but can fetch nothing when no protocol is allowed.
  GIT_ALLOW_PROTOCOL: 'none',
  GIT_TERMINAL_PROMPT: '0',
  GIT_FLUSH: '0',
  LC_ALL: 'C',
};

export const GIT_MISSING = 'git was not found.';
const INSTALL_GIT = 'Install git 2.31 or later and put it on the PATH.';

export function startGit(site: GitSite, args: readonly string[], hasInput: boolean): ChildProcess {
  const program = locateProgram('git', site.env);
  if (!program) throw new WellkeptError(GIT_MISSING, INSTALL_GIT);
  return spawn(program, [...PINNED_SETTINGS.flatMap((setting) => ['-c', setting]), ...args], {
    cwd: site.root,
    env: { ...site.env, ...PINNED_ENVIRONMENT },
    stdio: [hasInput ? 'pipe' : 'ignore', 'pipe', 'pipe'],
    windowsHide: true,
  });
}

/** Starts a process for this one call, whatever session the site has. */
export function runGit(site: GitSite, args: readonly string[], input?: Buffer | string): Promise<GitResult> {
  return new Promise((resolve, reject) => {
    const child = startGit(site, args, input !== undefined);
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    child.stdout?.on('data', (chunk: Buffer) => stdout.push(chunk));
    child.stderr?.on('data', (chunk: Buffer) => stderr.push(chunk));
    child.on('error', (error) => {
      const cause = errorCode(error) === 'ENOENT' ? GIT_MISSING : `git did not start: ${error.message}.`;
      reject(new WellkeptError(cause, INSTALL_GIT));
    });
    child.on('close', (status) =>
      resolve({ status, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr).toString() }),
    );
    // If git stops reading early, its exit status tells why.
    child.stdin?.on('error', () => {});
    child.stdin?.end(input);
  });
}

/** For commands whose exit status is the answer. */
export function tryGit(site: GitSite, args: readonly string[], input?: Buffer | string): Promise<GitResult> {
  return site.session ? site.session.run(site, args, input) : runGit(site, args, input);
}

export function gitFailure(command: string, { stderr, status }: GitResult): WellkeptError {
  if (/promisor remote|lazy fetching disabled/.test(stderr)) {
    return new WellkeptError(
      'This partial clone lacks content that the command needs, and wellkept never downloads any.',
      'Run `git fetch --refetch --no-filter` (git 2.36 or later); in GitHub Actions, check out without `filter` and `sparse-checkout`.',
    );
  }
  const isDenied = /Read-only file system|insufficient permission/.test(stderr);
  const lines = stderr.trim().split('\n');
  const cause = lines.find((line) => /^(fatal|error):/.test(line)) ?? (lines[0] || `exit status ${status}`);
  return new WellkeptError(
    `git ${command} failed: ${cause.replace(/^(fatal|error): /, '')}`,
    isDenied
      ? 'Make the git folder writable, or run the command outside the sandbox.'
      : 'Run `git status` to see what git needs, then try again.',
  );
}

/** A failed call is an error, never an empty result. */
export async function git(site: GitSite, args: readonly string[], input?: Buffer | string): Promise<Buffer> {
  const result = await tryGit(site, args, input);
  if (result.status !== 0)
    throw gitFailure(args.find((arg) => /^[a-z-]+$/.test(arg) && arg[0] !== '-') ?? '', result);
  return result.stdout;
}

/** The records of `-z` output. */
export function splitNul(output: Buffer): string[] {
  return decodePath(output).split('\0').slice(0, -1);
}

export function joinNul(records: readonly string[]): Buffer {
  return encodePath(records.map((record) => `${record}\0`).join(''));
}

export function splitLines(output: Buffer): string[] {
  return output.toString().split('\n').slice(0, -1);
}
