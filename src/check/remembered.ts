// A check's result follows from what git and the disk told it. So the last check keeps its questions with their
// answers, and its result stands for as long as the same questions get the same answers.
import { statSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import type { RunContext, RunEvent } from '../core/context.ts';
import type { Blocked } from '../core/errors.ts';
import { attempt } from '../core/files.ts';
import { sha256 } from '../core/hash.ts';
import { packageFile } from '../core/package.ts';
import { openRepository, type Repository } from '../git/repository.ts';
import { runGit, type GitResult } from '../git/run.ts';
import { whileReading, type GitCall } from '../git/session.ts';
import { warnIfInterrupted } from '../workspace/interrupted.ts';
import { Ledger } from '../workspace/ledger.ts';
import { stillHolds, watchDisk, type DiskRead } from './disk-reads.ts';
import type { CheckOptions, CheckReport } from './index.ts';

type GitRead = Omit<GitCall, 'result'> & { answer: string };

interface LastCheck {
  key: string;
  /** Undefined if git's index was replaced while the check ran. */
  index: string | undefined;
  disk: DiskRead[];
  git: GitRead[];
  events: RunEvent[];
  report: CheckReport;
}

const LAST_CHECK = 'last.json';

/** Git and shells set these anew for each run, and nothing that a check does reads them. */
const VOLATILE = /^(?:GIT_(?:AUTHOR|COMMITTER)_\w+|_|OLDPWD|SHLVL)$/;

/** What a check saves to spare a later one work. It changes no result. */
const CACHES = ['index', 'standing', 'filetree/v1/settled.json'];

/** Differs once the file has been written or replaced. */
function stampOf(file: string): string {
  const stats = attempt(() => statSync(file));
  return [file, stats?.ino, stats?.size, stats?.mtimeMs, stats?.ctimeMs].join();
}

function indexStamp({ root, gitDir, env }: Repository): string {
  return stampOf(resolve(root, env.GIT_INDEX_FILE ?? join(gitDir, 'index')));
}

/** What a check depends on without asking. */
function keyOf(repository: Repository, { cwd }: RunContext, options: CheckOptions): string {
  const { root, gitDir, head, isShallow, env } = repository;
  const variables = Object.entries(env).filter(([name]) => !VOLATILE.test(name));
  const build = [stampOf(packageFile('dist', 'wellkept.cjs')), process.version];
  return sha256(JSON.stringify([build, options, cwd, root, gitDir, head, isShallow, variables.sort()]));
}

function answerOf({ status, stdout }: GitResult): string {
  return `${status} ${sha256(stdout)}`;
}

/** These read only the objects that they name. A patch also depends on attributes, and history can be deepened. */
function readsOnlyObjects({ isShallow }: Repository, [command, ...flags]: readonly string[]): boolean {
  if (command === 'rev-list') return !isShallow;
  return command === 'ls-tree' || (command === 'diff-tree' && !flags.includes('-p'));
}

function readsOnlyIndex([command, ...flags]: readonly string[]): boolean {
  if (command === 'ls-files') return flags.includes('--stage') || flags.includes('--unmerged');
  return command === 'diff-index' && flags.includes('--cached') && !flags.includes('-p');
}

async function gitReadsOf(repository: Repository, calls: readonly GitCall[]): Promise<GitRead[]> {
  const reads = new Map<unknown, Omit<GitCall, 'result'> & GitResult>();
  for (const call of calls) {
    const { args, input = '' } = call;
    const result = await call.result;
    if (result.status === 0 && readsOnlyObjects(repository, args)) continue;
    // These answer each name by itself, so one process can repeat several calls.
    const isJoinable = result.status === 0 && (args[0] === 'cat-file' || args[0] === 'check-attr');
    const key = isJoinable ? args.join() : call;
    const earlier = reads.get(key);
    const joined = earlier && {
      input: earlier.input + input,
      stdout: Buffer.concat([earlier.stdout, result.stdout]),
    };
    reads.set(key, { ...call, ...result, ...joined });
  }
  return Array.from(reads.values(), (read) => ({
    args: read.args,
    input: read.input,
    answer: answerOf(read),
  }));
}

async function isCurrent(repository: Repository, { index, disk, git }: LastCheck): Promise<boolean> {
  if (!disk.every(stillHolds)) return false;
  const open = index === indexStamp(repository) ? git.filter(({ args }) => !readsOnlyIndex(args)) : git;
  const holds = async ({ args, input, answer }: GitRead): Promise<boolean> => {
    const bytes = input === undefined ? undefined : Buffer.from(input, 'latin1');
    return answerOf(await runGit(repository, args, bytes)) === answer;
  };
  // What is staged has changed more often than anything else, and one call shows it.
  const staged = open.find(({ args }) => args.includes('--stage'));
  if (staged && !(await holds(staged))) return false;
  return (await Promise.all(open.filter((read) => read !== staged).map(holds))).every(Boolean);
}

/** Time or a fault cut it short, so the next run may find more. */
function isIncomplete({ findings }: CheckReport): boolean {
  return findings.some(
    ({ job, rule, message }) =>
      job === 'deslop' &&
      (rule === 'unchecked' || (rule === 'skipped' && /seconds to parse|crashed/.test(message))),
  );
}

async function checkAnew(
  repository: Repository,
  context: RunContext,
  options: CheckOptions,
  remember: (check: Omit<LastCheck, 'key'>) => void,
): Promise<CheckReport | Blocked> {
  const events: RunEvent[] = [];
  const onEvent = (event: RunEvent): void => {
    if (event.kind !== 'progress') events.push(event);
    context.onEvent?.(event);
  };
  // The key covers the build.
  const irrelevant = [
    packageFile('dist', sep),
    ...repository.state.readable.flatMap((folder) => CACHES.map((name) => join(folder, 'ledger', name))),
  ];
  const isIrrelevant = (path: string): boolean => irrelevant.some((start) => path.startsWith(start));
  const stamp = indexStamp(repository);
  return whileReading(repository, async (reader) => {
    const { result: report, reads: disk } = await watchDisk(isIrrelevant, async () =>
      (await import('./index.ts')).runJobs(reader, { ...context, onEvent }, options),
    );
    const { calls } = reader.session;
    const index = stamp === indexStamp(repository) ? stamp : undefined;
    if (disk && calls && report.status !== 'BLOCKED' && !isIncomplete(report))
      remember({ index, disk, git: await gitReadsOf(repository, calls), events, report });
    return report;
  });
}

/** As `check`, and quick when nothing has changed since the last one. For the executable alone. */
export async function checkOrRecall(
  context: RunContext,
  options: CheckOptions,
): Promise<CheckReport | Blocked> {
  const repository = await openRepository(context);
  await warnIfInterrupted(repository, context);
  const ledger = new Ledger(repository, 'check');
  const key = keyOf(repository, context, options);
  const last = ledger.read<LastCheck | null>(LAST_CHECK);
  if (last?.key === key && (await isCurrent(repository, last))) {
    for (const event of last.events) context.onEvent?.(event);
    return last.report;
  }
  return checkAnew(repository, context, options, (check) =>
    attempt(() => ledger.write(LAST_CHECK, { key, ...check } satisfies LastCheck)),
  );
}
