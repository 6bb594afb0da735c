import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { explainFileError, WellkeptError } from '../core/errors.ts';
import { attempt, newestFile, readFileIfPresent } from '../core/files.ts';
import { sha256 } from '../core/hash.ts';
import type { Repository } from '../git/repository.ts';
import type { StateFolders } from '../git/state-folders.ts';
import { writeAtomically } from './atomic.ts';
import { isInWorkingTree } from './target.ts';

const FORMAT_VERSION = 1;

/** The SHA-256 of a saved copy; null for a file that does not exist. */
export type ContentId = string | null;

export interface JournalFile {
  /** The real file: from the root, or absolute when it lies outside. */
  path: string;
  mode: number | null;
  before: ContentId;
  /** Every version that may have reached the disk, the latest last. */
  written: ContentId[];
  /** The blob id in the index when the write began, or null for none. Absent if that was not looked up. */
  stagedAtStart?: string | null;
  /** Set before the index is touched. */
  index?: { mode: string; before: string; after: string };
}

export interface JournalRecord {
  version: number;
  /** The command, for messages. */
  label: string;
  pid: number;
  head: string | null;
  files: JournalFile[];
}

/** `pending` is a write or an undo under way; `done` is the last finished write. */
type Slot = 'pending' | 'done';

export function contentId(bytes: Buffer | undefined): ContentId {
  return bytes ? sha256(bytes) : null;
}

function damaged(folder: string, what: string): WellkeptError {
  return new WellkeptError(
    `The journal in ${folder} ${what}.`,
    'Check your files with `git status`; its "copies" folder holds their earlier content. Then delete the journal.',
  );
}

function parseRecord(file: string): JournalRecord {
  const bytes = readFileIfPresent('', file);
  const record = attempt(() => JSON.parse(String(bytes)) as JournalRecord | null);
  if (record && record.version > FORMAT_VERSION) {
    throw new WellkeptError('A newer wellkept wrote the journal of this worktree.', 'Upgrade wellkept.');
  }
  if (!Array.isArray(record?.files)) throw damaged(dirname(file), 'is damaged');
  return record;
}

/** Tells a record's file from a later one of the same name. */
function stampOf(file: string): string {
  return `${file} ${statSync(file).mtimeMs}`;
}

/**
 * Keeps its own copies of the user's files, because git prunes loose blobs. It is one journal across all state
 * folders: a record that cannot be deleted from a read-only one is listed in `retired`, and no longer counts.
 */
export class Journal {
  readonly #root: string;
  readonly #state: StateFolders;

  constructor({ root, state }: Repository) {
    this.#root = root;
    this.#state = state;
  }

  #own(name: string): string {
    return join(this.#state.writable, 'journal', name);
  }

  #existing(name: string): string[] {
    return this.#state.readable.map((folder) => join(folder, 'journal', name)).filter(existsSync);
  }

  #records(slot: Slot): string[] {
    const retired = this.#existing('retired').flatMap((file) => readFileSync(file, 'utf8').split('\n'));
    return this.#existing(`${slot}.json`).filter((file) => attempt(() => !retired.includes(stampOf(file))));
  }

  #retire(file: string): void {
    try {
      rmSync(file, { force: true });
    } catch {
      mkdirSync(this.#own(''), { recursive: true });
      appendFileSync(this.#own('retired'), `\n${stampOf(file)}`);
    }
  }

  #write(file: string, content: Buffer | string): void {
    try {
      writeAtomically(file, content, { mode: 0o600 });
    } catch (error) {
      throw explainFileError(error, 'write', `the journal in ${this.#own('')}`);
    }
  }

  #retireOthers(slot: Slot): void {
    for (const file of this.#records(slot)) if (file !== this.#own(`${slot}.json`)) this.#retire(file);
  }

  has(slot: Slot): boolean {
    return this.#records(slot).length > 0;
  }

  read(slot: Slot): JournalRecord | undefined {
    const file = newestFile(this.#records(slot));
    if (!file) return undefined;
    const record = parseRecord(file);
    if ([this.#state.usual, this.#state.writable].includes(dirname(dirname(file)))) return record;
    // A sandbox wrote this record. A run outside must not write for it where the sandbox itself could not.
    const files = record.files
      .filter(({ path }) => isInWorkingTree(this.#root, resolve(this.#root, path)))
      .map((entry) => ({ ...entry, index: undefined }));
    return { ...record, files, pid: Number(record.pid) };
  }

  write(slot: Slot, record: Omit<JournalRecord, 'version' | 'pid'>): void {
    const content = JSON.stringify({ ...record, version: FORMAT_VERSION, pid: process.pid });
    this.#write(this.#own(`${slot}.json`), content);
    this.#retireOthers(slot);
  }

  /** Makes the pending record, which this process wrote, the last finished write. */
  finish(): void {
    renameSync(this.#own('pending.json'), this.#own('done.json'));
    this.#retireOthers('done');
  }

  drop(slot: Slot): void {
    for (const file of this.#records(slot)) this.#retire(file);
  }

  saveCopy(bytes: Buffer | undefined): ContentId {
    const id = contentId(bytes);
    const file = this.#own(`copies/${id}`);
    if (bytes && !existsSync(file)) this.#write(file, bytes);
    return id;
  }

  readCopy(id: ContentId): Buffer | undefined {
    if (id === null) return undefined;
    const copies = this.#existing(`copies/${id}`).map((file) => readFileSync(file));
    const bytes = copies.find((copy) => contentId(copy) === id);
    if (!bytes) throw damaged(this.#own(''), 'has lost a saved copy');
    return bytes;
  }

  /** Puts content where no later write prunes it, and returns that place. */
  keepBackup(path: string, content: Buffer): string {
    const file = join(this.#state.writable, 'backups', sha256(content).slice(0, 12), basename(path));
    this.#write(file, content);
    return file;
  }

  /** Drops the copies that `undo` does not need. Call it only with no write pending. */
  prune(): void {
    const needed = new Set(this.read('done')?.files.flatMap((file) => [file.before, ...file.written]));
    const folder = this.#own('copies');
    for (const id of attempt(() => readdirSync(folder)) ?? []) {
      if (!needed.has(id)) rmSync(join(folder, id), { force: true });
    }
  }
}
