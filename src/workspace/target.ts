import {
  accessSync,
  constants,
  lstatSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  statSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { blocked, explainFileError, WellkeptError, type Blocked } from '../core/errors.ts';
import { isMissing } from '../core/files.ts';
import { isInside, relativePath } from '../core/paths.ts';
import { listSome } from '../core/text.ts';
import { writeAtomically } from './atomic.ts';

/** One planned write. Undefined content means that the file does not exist. */
export interface FileChange {
  /** From the root, or absolute. A symbolic link is written through. */
  path: string;
  /** What the plan was made from. The write is refused if the file holds anything else. */
  before: Buffer | undefined;
  after: Buffer | undefined;
  /** For a new file. */
  mode?: number;
  /** The user named this file, so it may lie outside the working tree. */
  namedByUser?: boolean;
}

function realLocation(file: string): string {
  try {
    return realpathSync(file);
  } catch (error) {
    if (!isMissing(error)) throw error;
    const folder = realLocation(dirname(file));
    const isDanglingLink = lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink();
    return isDanglingLink ? realLocation(resolve(folder, readlinkSync(file))) : join(folder, basename(file));
  }
}

function assertWritable(file: string, path: string): void {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) return;
  // A rename would replace a read-only file without complaint.
  if ((stats.mode & 0o222) === 0) {
    throw new WellkeptError(
      `Cannot write ${path}: it is read-only.`,
      'Make it writable and run the command again.',
    );
  }
  accessSync(file, constants.W_OK);
}

/** The real file that a change would write, once it is known to be in bounds and writable. */
export function resolveTarget(root: string, { path, namedByUser }: FileChange): string {
  try {
    const realRoot = realpathSync(root);
    const file = realLocation(resolve(root, path));
    const inGitFolder = /(^|\/)\.git(\/|$)/i.test(relativePath(realRoot, file));
    if (!namedByUser && (!isInside(realRoot, file) || inGitFolder)) {
      throw new WellkeptError(
        `Cannot write ${path}: it leads outside the working tree.`,
        'Replace the link with a file, or point it inside the repository.',
      );
    }
    assertWritable(file, path);
    return file;
  } catch (error) {
    throw explainFileError(error, 'write', path);
  }
}

export function readTarget(file: string, path: string): Buffer | undefined {
  try {
    return readFileSync(file);
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw explainFileError(error, 'read', path);
  }
}

export function writeTarget(file: string, path: string, bytes: Buffer | undefined, mode?: number): void {
  try {
    if (bytes) writeAtomically(file, bytes, { mode });
    else rmSync(file, { force: true });
  } catch (error) {
    throw explainFileError(error, 'write', path);
  }
}

export function sameContent(a: Buffer | undefined, b: Buffer | undefined): boolean {
  return a && b ? a.equals(b) : a === b;
}

export function changedMeanwhile(paths: readonly string[]): Blocked {
  return blocked(
    'stale-plan',
    `${listSome(paths)} changed after wellkept read ${paths.length === 1 ? 'it' : 'them'}. That work was not overwritten.`,
    'Run the command again.',
  );
}

/** Outside a repository there is no journal: each file is replaced atomically, and there is no undo. */
export function writeWithoutJournal(root: string, changes: readonly FileChange[]): Blocked | undefined {
  const targets = changes.map((change) => ({ ...change, file: resolveTarget(root, change) }));
  const stale = targets.filter(({ file, path, before }) => !sameContent(readTarget(file, path), before));
  if (stale.length > 0) return changedMeanwhile(stale.map(({ path }) => path));
  for (const { file, path, after, mode } of targets) writeTarget(file, path, after, mode);
  return undefined;
}
