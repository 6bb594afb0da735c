import {
  closeSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
  type Stats,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { errorCode } from '../core/errors.ts';

/** Named after its writer, so that recovery can find what a killed process left. */
export function temporarySibling(file: string, pid = process.pid): string {
  return join(dirname(file), `.${basename(file).slice(0, 48)}.wellkept-${pid}.tmp`);
}

function keepOwner(descriptor: number, { uid, gid }: Stats): void {
  const created = fstatSync(descriptor);
  if (created.uid === uid && created.gid === gid) return;
  try {
    fchownSync(descriptor, uid, gid);
  } catch (error) {
    // Only root may give a file away; for anyone else an editor's save changes the owner too.
    if (errorCode(error) !== 'EPERM') throw error;
  }
}

export interface AtomicOptions {
  /** For a new file. An existing one keeps its own. */
  mode?: number;
  /** Off for data that can be made again. */
  durable?: boolean;
}

/** Replaces a file whole or not at all. `file` must already have its symbolic links resolved. */
export function writeAtomically(file: string, bytes: Buffer | string, options: AtomicOptions = {}): void {
  const existing = statSync(file, { throwIfNoEntry: false });
  const temporary = temporarySibling(file);
  if (!existing) mkdirSync(dirname(file), { recursive: true });
  rmSync(temporary, { force: true });
  try {
    const descriptor = openSync(temporary, 'wx', existing ? 0o600 : options.mode);
    try {
      writeFileSync(descriptor, bytes);
      if (existing) {
        keepOwner(descriptor, existing);
        fchmodSync(descriptor, existing.mode & 0o7777);
      }
      if (options.durable ?? true) fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(temporary, file);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}
