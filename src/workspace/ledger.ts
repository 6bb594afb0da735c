import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { explainFileError } from '../core/errors.ts';
import type { Repository } from '../git/repository.ts';
import { writeAtomically } from './atomic.ts';

/** A job's disposable state: plans, answers and caches. What is missing or damaged reads as absent. */
export class Ledger {
  readonly #folder: string;

  constructor(repository: Pick<Repository, 'stateDir'>, job: string) {
    this.#folder = join(repository.stateDir, 'ledger', job);
  }

  /** `name` may hold slashes. */
  pathOf(name: string): string {
    return join(this.#folder, name);
  }

  readBytes(name: string): Buffer | undefined {
    try {
      return readFileSync(this.pathOf(name));
    } catch {
      return undefined;
    }
  }

  read<T>(name: string): T | undefined {
    return parseOrDrop<T>(this.readBytes(name)?.toString() ?? '')[0];
  }

  writeBytes(name: string, bytes: Buffer | string): void {
    this.#writing(name, (file) => writeAtomically(file, bytes, { durable: false }));
  }

  write(name: string, value: unknown): void {
    this.writeBytes(name, JSON.stringify(value));
  }

  /** Adds records to a log. Runs side by side may append to the same one without the lock. */
  append(name: string, records: readonly unknown[]): void {
    if (records.length === 0) return;
    this.#writing(name, (file) => {
      mkdirSync(dirname(file), { recursive: true });
      // The leading break ends a record that a killed run left unfinished.
      appendFileSync(file, records.map((record) => `\n${JSON.stringify(record)}`).join(''));
    });
  }

  /** The whole records of a log, oldest first. */
  readLog<T>(name: string): T[] {
    return (this.readBytes(name)?.toString() ?? '').split('\n').flatMap((line) => parseOrDrop<T>(line));
  }

  list(folder: string): string[] {
    try {
      return readdirSync(this.pathOf(folder));
    } catch {
      return [];
    }
  }

  /** Removes a file or a folder. */
  remove(name: string): void {
    this.#writing(name, (file) => rmSync(file, { recursive: true, force: true }));
  }

  #writing(name: string, write: (file: string) => void): void {
    try {
      write(this.pathOf(name));
    } catch (error) {
      throw explainFileError(error, 'write', this.pathOf(name));
    }
  }
}

function parseOrDrop<T>(text: string): T[] {
  try {
    return [JSON.parse(text) as T];
  } catch {
    return [];
  }
}
