import {
  closeSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  ftruncateSync,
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
  /** The temporary file goes into a folder that ignores itself, so that `git add` never takes it, even after a kill. */
  hideFromGit?: boolean;
}

/** Replaces a file whole or not at all. `file` must already have its symbolic links resolved. */
export function writeAtomically(file: string, bytes: Buffer | string, options: AtomicOptions = {}): void {
  const existing = statSync(file, { throwIfNoEntry: false });
  const sibling = temporarySibling(file);
  const temporary = options.hideFromGit ? join(sibling, 'content') : sibling;
  const removeSibling = (): void => rmSync(sibling, { recursive: true, force: true });
  if (!existing) mkdirSync(dirname(file), { recursive: true });
  removeSibling();
  try {
    if (options.hideFromGit) {
      mkdirSync(sibling);
      writeFileSync(join(sibling, '.gitignore'), '*\n');
    }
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
  } finally {
    removeSibling();
  }
}

/** For a file with hard links, which a rename would part from them. */
export function writeInPlace(file: string, bytes: Buffer): void {
  const descriptor = openSync(file, 'r+');
  try {
    writeFileSync(descriptor, bytes);
    ftruncateSync(descriptor, bytes.length);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
