import { fstatSync, writeFileSync } from 'node:fs';
import picocolors from 'picocolors';
import type { RunContext, RunEvent } from '../core/context.ts';
import { errorCode, explainFileError, WellkeptError } from '../core/errors.ts';
import { EXIT } from './exit-codes.ts';

type Colours = ReturnType<typeof picocolors.createColors>;

// Controls, bidirectional overrides and the stand-ins for bytes that are not UTF-8.
const UNPRINTABLE = /[^\P{Cc}\t]|[\p{Cs}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu;

function escapeCharacter(char: string): string {
  return `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Text from a repository, made safe for one line of a terminal. Pass everything that we did not write. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, escapeCharacter);
}

function coloursFor(stream: NodeJS.WriteStream): Colours {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const wanted = FORCE_COLOR ? FORCE_COLOR !== '0' : stream.isTTY === true && TERM !== 'dumb';
  return picocolors.createColors(wanted && !NO_COLOR);
}

function workingFolder(): string {
  try {
    return process.cwd();
  } catch {
    throw new WellkeptError('The current folder no longer exists.', 'Change to one that does.');
  }
}

const QUIET_START_MS = 1000;
const STDOUT = 1;
const BAR_WIDTH = 20;

/** The one place that prints: results to stdout, progress and warnings to stderr. */
export class Terminal {
  readonly colours = coloursFor(process.stdout);
  readonly #interruption = new AbortController();
  #nextProgressAt = Date.now() + QUIET_START_MS;
  #showsProgress = false;
  #lostOutput = false;
  #catchesInterrupts = false;

  readonly context: RunContext = {
    get cwd(): string {
      return workingFolder();
    },
    signal: this.#interruption.signal,
    beforeWrite: () => this.catchInterrupts(),
    onEvent: (event) => this.#show(event),
  };

  get isInteractive(): boolean {
    return process.stdin.isTTY === true && process.stdout.isTTY === true;
  }

  /** From here on, Ctrl-C aborts `context.signal` so that the job can roll back. A second one ends the process. */
  catchInterrupts(): void {
    if (this.#catchesInterrupts) return;
    this.#catchesInterrupts = true;
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
      process.once(signal, () => this.#interruption.abort());
  }

  /** Work under way finishes even if nobody can be told. A result that was lost is not exit 0, unless its reader left. */
  surviveLostOutput(): void {
    process.stderr.on('error', () => {});
    process.stdout.on('error', (error) => errorCode(error) === 'EPIPE' || this.#reportLostOutput(error));
  }

  #reportLostOutput(error: unknown): void {
    if (this.#lostOutput) return;
    this.#lostOutput = true;
    const cause = explainFileError(error, 'write', 'the output');
    this.fail(
      cause instanceof Error ? cause.message : String(cause),
      'Send it somewhere else. Any change to your files was still made, and `wellkept undo` takes it back.',
    );
    process.on('exit', () => (process.exitCode = EXIT.badInput));
  }

  #writeResult(text: string): void {
    try {
      // Node's stream for a file takes a short write on a full disk for a whole one.
      if (fstatSync(STDOUT).isFile()) writeFileSync(STDOUT, text);
      else process.stdout.write(text);
    } catch (error) {
      this.#reportLostOutput(error);
    }
  }

  print(...lines: string[]): void {
    this.printLines(lines);
  }

  printLines(lines: readonly string[]): void {
    this.#clearProgress();
    if (lines.length > 0) this.#writeResult(`${lines.join('\n')}\n`);
  }

  /** `compact` suits a document that an agent reads. */
  printJson(document: unknown, { compact = false } = {}): void {
    const json = JSON.stringify(document, undefined, compact ? undefined : 2);
    this.print(json.replace(/[\u007F-\u009F\u2028\u2029\u202A-\u202E\u2066-\u2069]/g, escapeCharacter));
  }

  /** A pipe gets the patch byte for byte, for `git apply`. A terminal gets it coloured and escaped. */
  printPatch(patch: string): void {
    if (patch === '') return;
    const lines = patch.slice(0, -1).split('\n');
    if (!process.stdout.isTTY) return this.printLines(lines);
    const { bold, cyan, green, red } = this.colours;
    const styles: [RegExp, (text: string) => string][] = [
      [/^(diff --git|--- "?a\/|\+\+\+ "?b\/)/, bold],
      [/^@@/, cyan],
      [/^\+/, green],
      [/^-/, red],
    ];
    this.printLines(
      lines.map((line) => {
        const shown = printable(line.replace(/\r$/, ''));
        return styles.find(([pattern]) => pattern.test(line))?.[1](shown) ?? shown;
      }),
    );
  }

  /** For what is not the result. */
  note(...lines: string[]): void {
    this.#clearProgress();
    if (lines.length > 0) process.stderr.write(`${lines.join('\n')}\n`);
  }

  warn(message: string): void {
    this.note(`${coloursFor(process.stderr).yellow('warning:')} ${printable(message)}`);
  }

  fail(cause: string, remedy: string): void {
    this.note(`${coloursFor(process.stderr).red('error:')} ${printable(cause)}`, printable(remedy));
  }

  #show(event: RunEvent): void {
    if (event.kind === 'warning') this.warn(event.message);
    else if (event.kind === 'notice') this.note(printable(event.message));
    else this.#showProgress(event);
  }

  #showProgress({ label, done, total }: Extract<RunEvent, { kind: 'progress' }>): void {
    const now = Date.now();
    if (now < this.#nextProgressAt) return;
    const { isTTY, columns } = process.stderr;
    this.#nextProgressAt = now + (isTTY ? 100 : 5000);
    const text = `${total ? `${done}/${total}` : done} ${printable(label)}`;
    if (!isTTY) return this.note(text);
    const filled = total ? Math.round((BAR_WIDTH * Math.min(done, total)) / total) : 0;
    const bar = total ? `${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ` : '';
    process.stderr.write(`\r\x1b[K${(bar + text).slice(0, (columns || 80) - 1)}`);
    this.#showsProgress = true;
  }

  #clearProgress(): void {
    if (this.#showsProgress) process.stderr.write('\r\x1b[K');
    this.#showsProgress = false;
  }
}
