import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { notify, progress, warn, type RunContext } from '../core/context.ts';
import { locateProgram } from '../core/programs.ts';
import { listSome } from '../core/text.ts';
import { makeTemporaryFolder } from '../core/temporary.ts';
import type { Environment, Launch, TestCommand } from './command.ts';
import { endGroup, endTree, startWatchdog } from './process-tree.ts';

export interface TestResult {
  outcome: 'passed' | 'failed' | 'no-test' | 'timed-out' | 'aborted';
  /** The end of what the command printed. */
  output: string;
  /** The lines that name a place in a file, as a compiler's errors do. Numbers are left out, since edits move lines. */
  faults: string[];
}

interface Exit {
  status: number | null;
  stoppedBy?: 'timed-out' | 'aborted';
}

const TAIL_CHARACTERS = 8000;
const MOST_FAULTS = 20_000;
const TICK_SECONDS = 2;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
// A process that left the group can hold the pipes open for ever.
const DRAIN_MS = 2000;

// Inside a hook these point every git command, even one in a test's own repository, at the user's.
// The last makes node:test report to a parent runner and print nothing.
const LEAKING_VARIABLES =
  /^(GIT_(DIR|COMMON_DIR|(IMPLICIT_)?WORK_TREE|INDEX_FILE|PREFIX|(ALTERNATE_)?OBJECT_DIRECTOR(Y|IES)|QUARANTINE_PATH|CONFIG_PARAMETERS|REFLOG_ACTION|AUTHOR_DATE)|NODE_TEST_CONTEXT)$/;

// On Windows, keeps a wrapper such as npm.cmd from starting a node.exe that lies in the working folder.
const NO_LOOKUP_IN_FOLDER = { NoDefaultCurrentDirectoryInExePath: '1' };

function environmentFor(context: RunContext, scratch: string): Environment {
  const inherited = Object.entries(context.env ?? process.env).filter(
    ([name]) => !LEAKING_VARIABLES.test(name),
  );
  // Python trusts a cached file whose source has the same size and the same second.
  return { ...Object.fromEntries(inherited), PYTHONPYCACHEPREFIX: join(scratch, 'pycache') };
}

/** Keeps the tail of the output and the count of passed tests, in bounded memory. */
class Transcript {
  tail = '';
  passed = 0;
  failed = false;
  readonly faults: string[] = [];
  readonly #command: TestCommand;

  constructor(command: TestCommand) {
    this.#command = command;
  }

  add(line: string): void {
    const plain = stripVTControlCharacters(line).trimEnd();
    this.passed += this.#command.countPassed?.(plain) ?? 0;
    this.failed ||= this.#command.showsFailure?.(plain) ?? false;
    if (/\.\w+[:(]\d/.test(plain) && this.faults.length < MOST_FAULTS)
      this.faults.push(plain.slice(0, 500).replace(/\b\d+\b/g, ''));
    this.tail = `${this.tail}${plain}\n`.slice(-TAIL_CHARACTERS);
  }

  follow(stream: NodeJS.ReadableStream | null): void {
    let unfinished = '';
    stream?.setEncoding('utf8');
    stream?.on('data', (chunk: string) => {
      const lines = (unfinished + chunk).split('\n');
      unfinished = lines.pop()?.slice(-TAIL_CHARACTERS) ?? '';
      for (const line of lines) this.add(line);
    });
    stream?.on('close', () => unfinished && this.add(unfinished));
  }
}

async function execute(
  { program, args, cwd, env, shell }: Launch,
  transcript: Transcript,
  signal: AbortSignal | undefined,
  timeoutMs: number,
): Promise<Exit> {
  const { default: spawn } = await import('cross-spawn');
  if (signal?.aborted) return { status: null, stoppedBy: 'aborted' };
  const detached = process.platform !== 'win32';
  const located = shell ? program : locateProgram(program, env);
  if (!located) {
    transcript.add(`${program} did not start: it is not on the PATH`);
    return { status: null };
  }
  const watchdog = startWatchdog();
  const child = spawn(located, args, {
    cwd,
    env,
    shell,
    detached,
    stdio: ['ignore', 'pipe', 'pipe'],
    windowsHide: true,
  });
  if (child.pid) watchdog?.watch(child.pid);
  transcript.follow(child.stdout);
  transcript.follow(child.stderr);

  let stoppedBy: Exit['stoppedBy'];
  const stop = (reason: Exit['stoppedBy']): void => {
    stoppedBy ??= reason;
    if (child.pid) endTree(child.pid);
  };
  const abort = (): void => stop('aborted');
  const limit = setTimeout(() => stop('timed-out'), Math.min(timeoutMs, LONGEST_TIMER_MS));
  signal?.addEventListener('abort', abort);
  process.on('exit', abort);
  const disarm = (): void => {
    clearTimeout(limit);
    watchdog?.dismiss();
    signal?.removeEventListener('abort', abort);
    process.off('exit', abort);
  };

  child.on('error', (error) => {
    disarm();
    transcript.add(`${program} did not start: ${error.message}`);
  });
  child.on('exit', () => {
    disarm();
    if (child.pid) endGroup(child.pid);
    setTimeout(() => [child.stdout, child.stderr].forEach((pipe) => pipe?.destroy()), DRAIN_MS).unref();
  });
  return new Promise((resolve) => child.on('close', (status) => resolve({ status, stoppedBy })));
}

function outcomeOf(
  command: TestCommand,
  exit: Exit,
  { passed, failed, tail }: Transcript,
): TestResult['outcome'] {
  if (exit.stoppedBy) return exit.stoppedBy;
  if (failed) return 'failed';
  if (exit.status !== 0) return command.foundNothing?.(exit.status, tail) ? 'no-test' : 'failed';
  return command.countPassed && passed <= 0 ? 'no-test' : 'passed';
}

export async function runTest(
  command: TestCommand,
  context: RunContext,
  { timeoutMs }: { timeoutMs: number },
): Promise<TestResult> {
  const scratch = makeTemporaryFolder('run');
  const litter = command.litter?.filter((path) => !existsSync(path)) ?? [];
  notify(context, `Running ${command.display}`);
  let seconds = 0;
  const tick = (): void => progress(context, `seconds into ${command.display}`, (seconds += TICK_SECONDS));
  const ticker = setInterval(tick, TICK_SECONDS * 1000);
  try {
    const launch = command.launch(scratch);
    const env = {
      ...environmentFor(context, scratch),
      ...(!launch.shell && NO_LOOKUP_IN_FOLDER),
      ...launch.env,
    };
    const transcript = new Transcript(command);
    const exit = await execute({ ...launch, env }, transcript, context.signal, timeoutMs);
    const { tail, faults } = transcript;
    return { outcome: outcomeOf(command, exit, transcript), output: tail.trim(), faults };
  } finally {
    clearInterval(ticker);
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
    // Someone may have saved or staged work there meanwhile, so none of it is ours to delete.
    const left = litter.filter((path) => existsSync(path));
    if (left.length > 0) warn(context, `The test left ${listSome(left)}, which git does not ignore.`);
  }
}
