import type { ChildProcess } from 'node:child_process';
import { runGit, startGit, type GitResult, type GitSite } from './run.ts';

export interface GitCall {
  args: readonly string[];
  /** One character for each byte. */
  input: string | undefined;
  result: Promise<GitResult>;
}

/** One `git cat-file --batch` that stays for the next request. */
class ObjectReader {
  readonly #child: ChildProcess;
  readonly #end: Promise<unknown>;
  #hasEnded = false;
  #last: Promise<unknown> = Promise.resolve();
  /** The name of no object, which no file holds. Asked last, it marks the end of an answer. */
  readonly #marker = `wellkept-end-${Math.random().toString(36).slice(2)}`;

  constructor(site: GitSite, args: readonly string[]) {
    const child = (this.#child = startGit(site, args, true));
    this.#end = new Promise((resolve) => child.on('close', resolve));
    child.on('close', () => (this.#hasEnded = true));
    // Whatever goes wrong, the process closes without an answer.
    child.on('error', () => {});
    child.stdin?.on('error', () => {});
    child.stderr?.resume();
  }

  /** Undefined if git has given up. */
  ask(names: Buffer | string): Promise<Buffer | undefined> {
    const answer = this.#last.then(() => (this.#hasEnded ? undefined : this.#exchange(names)));
    this.#last = answer;
    return answer;
  }

  #exchange(names: Buffer | string): Promise<Buffer | undefined> {
    const child = this.#child;
    const ending = `${this.#marker} missing\n`;
    const chunks: Buffer[] = [];
    let tail = '';
    return new Promise((resolve) => {
      const giveUp = (): void => resolve(undefined);
      const collect = (chunk: Buffer): void => {
        chunks.push(chunk);
        tail = (tail + chunk.subarray(-ending.length).toString('latin1')).slice(-ending.length);
        if (tail !== ending) return;
        child.off('close', giveUp).stdout?.off('data', collect);
        resolve(Buffer.concat(chunks).subarray(0, -ending.length));
      };
      child.on('close', giveUp).stdout?.on('data', collect);
      child.stdin?.write(Buffer.concat([Buffer.from(names), Buffer.from(`${this.#marker}\n`)]));
    });
  }

  async close(): Promise<void> {
    await this.#last;
    this.#child.stdin?.end();
    await this.#end;
  }
}

/**
 * Git for work that changes nothing. Starting a process costs more than most answers do, so each call is made once,
 * and objects come from a process that stays.
 */
export class ReadingSession {
  readonly #site: GitSite;
  readonly #calls = new Map<string, GitCall>();
  readonly #readers = new Map<string, ObjectReader>();
  #isClosed = false;
  #wentElsewhere = false;

  constructor(site: GitSite) {
    this.#site = site;
  }

  /** All that was asked, apart from objects that git had. Undefined if a call went to another index or folder. */
  get calls(): GitCall[] | undefined {
    return this.#wentElsewhere ? undefined : [...this.#calls.values()];
  }

  run(site: GitSite, args: readonly string[], input?: Buffer | string): Promise<GitResult> {
    if (this.#isClosed || site.env !== this.#site.env || site.root !== this.#site.root) {
      this.#wentElsewhere = true;
      return runGit(site, args, input);
    }
    return args[0] === 'cat-file' && input !== undefined
      ? this.#readObjects(args, input)
      : this.#once(args, input, () => runGit(site, args, input));
  }

  #once(
    args: readonly string[],
    bytes: Buffer | string | undefined,
    start: () => Promise<GitResult>,
  ): Promise<GitResult> {
    const input = bytes === undefined ? undefined : Buffer.from(bytes).toString('latin1');
    const key = JSON.stringify([args, input]);
    const call = this.#calls.get(key) ?? { args, input, result: start() };
    this.#calls.set(key, call);
    return call.result;
  }

  async #readObjects(args: readonly string[], names: Buffer | string): Promise<GitResult> {
    const unbuffered = args.filter((arg) => arg !== '--buffer');
    const reader = this.#readers.get(unbuffered.join()) ?? new ObjectReader(this.#site, unbuffered);
    this.#readers.set(unbuffered.join(), reader);
    const stdout = await reader.ask(names);
    // A process of its own tells why git gave up.
    if (!stdout) return this.#once(args, names, () => runGit(this.#site, args, names));
    const result = { status: 0, stdout, stderr: '' };
    // An object never changes. But one that git lacks may come with the next fetch, and `:0:path` follows the index.
    const mayChange = lacksObject(stdout) || /^:/m.test(names.toString());
    return mayChange ? this.#once(args, names, async () => result) : result;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#readers.values()].map((reader) => reader.close()));
  }
}

function lacksObject(answer: Buffer): boolean {
  return answer.includes(' missing\n') || answer.includes(' ambiguous\n');
}

export async function whileReading<Site extends GitSite, Result>(
  site: Site,
  work: (reader: Site & { session: ReadingSession }) => Promise<Result>,
): Promise<Result> {
  const session = new ReadingSession(site);
  try {
    return await work({ ...site, session });
  } finally {
    await session.close();
  }
}
