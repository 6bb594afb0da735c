import { lstatSync, mkdirSync, mkdtempSync, rmdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { errorCode, WellkeptError } from '../core/errors.ts';
import { attempt } from '../core/files.ts';
import { sha256 } from '../core/hash.ts';
import { isInside } from '../core/paths.ts';

const DENIALS = new Set(['EROFS', 'EACCES', 'EPERM']);

/** Makes the folder and tries a write in it, because some sandboxes deny what the permissions allow. */
export function canWriteIn(folder: string): boolean {
  try {
    mkdirSync(folder, { recursive: true });
    rmdirSync(mkdtempSync(join(folder, 'wellkept-probe-')));
    return true;
  } catch (error) {
    // Node reports a recursive mkdir on a read-only mount as a missing folder.
    if (errorCode(error) === 'ENOENT') return false;
    // Any other fault, such as a full disk, is explained by the write that follows.
    return !DENIALS.has(errorCode(error) ?? '');
  }
}

/** Anyone can make a folder of that name in a shared temporary folder, so its owner and mode are checked. */
function isPrivate(folder: string): boolean {
  const stats = attempt(() => lstatSync(folder));
  const user = process.getuid?.();
  if (!stats?.isDirectory()) return false;
  return user === undefined || (stats.uid === user && (stats.mode & 0o077) === 0);
}

function makePrivate(folder: string): boolean {
  attempt(() => mkdirSync(folder, { mode: 0o700 }));
  return isPrivate(folder);
}

/**
 * Where one worktree's lock, journal and ledger live. A sandbox may make the usual folder read-only, and a spare one
 * in the temporary folder is then written. Runs inside and outside the sandbox take turns, so each reads both.
 */
export class StateFolders {
  readonly usual: string;
  readonly #root: string;
  #writable: string | undefined;

  constructor(usual: string, root: string) {
    this.usual = usual;
    this.#root = root;
  }

  #spares(): string[] {
    // Some hosts start an MCP server without TMPDIR, so /tmp is looked at too.
    const temporary = new Set([resolve(tmpdir()), ...(process.platform === 'win32' ? [] : ['/tmp'])]);
    const name = join(`wellkept-state-${process.getuid?.() ?? 'user'}`, sha256(this.usual).slice(0, 16));
    return [...temporary].filter((base) => !isInside(this.#root, base)).map((base) => join(base, name));
  }

  /** Every folder that may hold state, the usual one first. They need not exist. */
  get readable(): string[] {
    return [this.usual, ...this.#spares().filter((spare) => isPrivate(dirname(spare)))];
  }

  /** The folder that this process writes. */
  get writable(): string {
    this.#writable ??= canWriteIn(this.usual)
      ? this.usual
      : this.#spares().find((spare) => makePrivate(dirname(spare)) && canWriteIn(spare));
    if (this.#writable) return this.#writable;
    throw new WellkeptError(
      `Cannot write ${this.usual} or a private folder in ${tmpdir()}, so wellkept has no place for its state.`,
      'Set TMPDIR to a writable folder outside the repository, or run the command outside the sandbox.',
    );
  }
}
