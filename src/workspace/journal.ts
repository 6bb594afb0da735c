import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { explainFileError, WellkeptError } from '../core/errors.ts';
import { readFileIfPresent } from '../core/files.ts';
import { sha256 } from '../core/hash.ts';
import { writeAtomically } from './atomic.ts';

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

/** Keeps its own copies of the user's files, because git prunes loose blobs. */
export class Journal {
  readonly #folder: string;
  readonly #copies: string;
  readonly #backups: string;

  constructor(stateDir: string) {
    this.#folder = join(stateDir, 'journal');
    this.#copies = join(this.#folder, 'copies');
    this.#backups = join(stateDir, 'backups');
  }

  #file(slot: Slot): string {
    return join(this.#folder, `${slot}.json`);
  }

  #write(file: string, content: Buffer | string): void {
    try {
      writeAtomically(file, content, { mode: 0o600 });
    } catch (error) {
      throw explainFileError(error, 'write', `the journal in ${this.#folder}`);
    }
  }

  #damaged(what: string): WellkeptError {
    return new WellkeptError(
      `The journal in ${this.#folder} ${what}.`,
      'Check your files with `git status`; its "copies" folder holds their earlier content. Then delete the journal.',
    );
  }

  has(slot: Slot): boolean {
    return existsSync(this.#file(slot));
  }

  read(slot: Slot): JournalRecord | undefined {
    const bytes = readFileIfPresent(this.#folder, `${slot}.json`);
    if (!bytes) return undefined;
    let record: JournalRecord | null;
    try {
      record = JSON.parse(bytes.toString()) as JournalRecord | null;
    } catch {
      throw this.#damaged('is damaged');
    }
    if (record && record.version > FORMAT_VERSION) {
      throw new WellkeptError('A newer wellkept wrote the journal of this worktree.', 'Upgrade wellkept.');
    }
    if (!Array.isArray(record?.files)) throw this.#damaged('is damaged');
    return record;
  }

  writePending(record: Omit<JournalRecord, 'version' | 'pid'>): void {
    this.#write(
      this.#file('pending'),
      JSON.stringify({ ...record, version: FORMAT_VERSION, pid: process.pid }),
    );
  }

  move(from: Slot, to: Slot): void {
    renameSync(this.#file(from), this.#file(to));
  }

  dropPending(): void {
    rmSync(this.#file('pending'), { force: true });
  }

  saveCopy(bytes: Buffer | undefined): ContentId {
    const id = contentId(bytes);
    if (bytes && id && !existsSync(join(this.#copies, id))) this.#write(join(this.#copies, id), bytes);
    return id;
  }

  readCopy(id: ContentId): Buffer | undefined {
    if (id === null) return undefined;
    const file = join(this.#copies, id);
    const bytes = existsSync(file) ? readFileSync(file) : undefined;
    if (contentId(bytes) !== id) throw this.#damaged('has lost a saved copy');
    return bytes;
  }

  /** Puts a copy where no later write prunes it, and returns that place. */
  keepBackup(id: string, name: string): string {
    const file = join(this.#backups, id.slice(0, 12), name);
    this.#write(file, this.readCopy(id) ?? '');
    return file;
  }

  /** Drops the copies that `undo` does not need. Call it only with no write pending. */
  prune(): void {
    if (!existsSync(this.#copies)) return;
    const needed = new Set(this.read('done')?.files.flatMap((file) => [file.before, file.written.at(-1)]));
    for (const id of readdirSync(this.#copies)) {
      if (!needed.has(id)) rmSync(join(this.#copies, id), { force: true });
    }
  }
}
