import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { explainFileError } from '../core/errors.ts';
import { attempt, newestFile } from '../core/files.ts';
import type { Repository } from '../git/repository.ts';
import type { StateFolders } from '../git/state-folders.ts';
import { writeAtomically } from './atomic.ts';

/**
 * A job's disposable state: plans, answers and caches. What is missing, empty or damaged reads as absent.
 * Where several state folders hold a name, the newest file counts.
 */
export class Ledger {
  readonly #state: StateFolders;
  readonly #job: string;

  constructor({ state }: Pick<Repository, 'state'>, job: string) {
    this.#state = state;
    this.#job = job;
  }

  /** Where this process may write a file or folder. `name` may hold slashes. */
  pathOf(name: string): string {
    return join(this.#state.writable, 'ledger', this.#job, name);
  }

  #placesOf(name: string): string[] {
    return this.#state.readable.map((folder) => join(folder, 'ledger', this.#job, name));
  }

  /** Where the file is, for a reader that wants only part of it. */
  find(name: string): string | undefined {
    return newestFile(this.#placesOf(name));
  }

  readBytes(name: string): Buffer | undefined {
    const file = this.find(name);
    const bytes = file === undefined ? undefined : attempt(() => readFileSync(file));
    return bytes?.length ? bytes : undefined;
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
      const newest = newestFile(this.#placesOf(name));
      if (newest && newest !== file) this.writeBytes(name, this.readBytes(name) ?? '');
      // The leading break ends a record that a killed run left unfinished.
      appendFileSync(file, records.map((record) => `\n${JSON.stringify(record)}`).join(''));
    });
  }

  /** The whole records of a log, oldest first. */
  readLog<T>(name: string): T[] {
    return (this.readBytes(name)?.toString() ?? '').split('\n').flatMap((line) => parseOrDrop<T>(line));
  }

  list(folder: string): string[] {
    return [...new Set(this.#placesOf(folder).flatMap((place) => attempt(() => readdirSync(place)) ?? []))];
  }

  /** Removes a file or a folder. A file that cannot be removed is hidden by a newer, empty one. */
  remove(name: string): void {
    for (const place of this.#placesOf(name)) attempt(() => rmSync(place, { recursive: true, force: true }));
    const left = newestFile(this.#placesOf(name));
    if (left && statSync(left).isFile()) this.writeBytes(name, '');
  }

  #writing(name: string, write: (file: string) => void): void {
    const file = this.pathOf(name);
    try {
      write(file);
    } catch (error) {
      throw explainFileError(error, 'write', file);
    }
  }
}

function parseOrDrop<T>(text: string): T[] {
  return attempt(() => [JSON.parse(text) as T]) ?? [];
}
