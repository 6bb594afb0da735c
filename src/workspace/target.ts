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
import type { SkippedFile } from '../core/diagnostics.ts';
import { blocked, explainFileError, WellkeptError, type Blocked } from '../core/errors.ts';
import { attempt, isMissing } from '../core/files.ts';
import { isInside, relativePath } from '../core/paths.ts';
import { listSome } from '../core/text.ts';
import { writeAtomically, writeInPlace } from './atomic.ts';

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

export function isInWorkingTree(root: string, file: string): boolean {
  const [realRoot, real] = [realpathSync(root), realLocation(file)];
  return isInside(realRoot, real) && !/(^|\/)\.git(\/|$)/i.test(relativePath(realRoot, real));
}

function isDenied(place: string): boolean {
  try {
    accessSync(place, constants.W_OK);
    return false;
  } catch (error) {
    // What does not exist yet is made in the nearest folder that does.
    return isMissing(error) && dirname(place) !== place ? isDenied(dirname(place)) : true;
  }
}

function isReadOnly(file: string): boolean {
  const mode = attempt(() => statSync(file).mode);
  // A rename would replace a read-only file without complaint.
  return (
    (mode !== undefined && (mode & 0o222) === 0) || isDenied(file) || isDenied(dirname(realLocation(file)))
  );
}

export function hasHardLinks(file: string): boolean {
  return (statSync(file, { throwIfNoEntry: false })?.nlink ?? 1) > 1;
}

/** The files with a hard link that is not among them. Writing one would change that other file too, or break the link. */
function linkedElsewhere(files: readonly string[]): Set<string> {
  const linked = files.flatMap((file) => {
    const stats = attempt(() => statSync(file, { bigint: true }));
    if (!stats?.isFile() || stats.nlink < 2) return [];
    return [{ file, real: realpathSync(file), inode: `${stats.dev} ${stats.ino}`, names: stats.nlink }];
  });
  const namesOf = new Map<string, Set<string>>();
  for (const { inode, real } of linked) namesOf.set(inode, (namesOf.get(inode) ?? new Set()).add(real));
  return new Set(
    linked.filter(({ inode, names }) => (namesOf.get(inode)?.size ?? 0) < names).map(({ file }) => file),
  );
}

const LINKED_ELSEWHERE = 'it has a hard link that this write does not cover';

/** For a command that edits many files independently: those that it must name and skip. */
export function findUnwritable(root: string, paths: readonly string[]): SkippedFile[] {
  const linked = linkedElsewhere(paths.map((path) => resolve(root, path)));
  return paths.flatMap((path) => {
    if (isReadOnly(resolve(root, path))) return [{ path, reason: 'it is read-only' }];
    return linked.has(resolve(root, path)) ? [{ path, reason: LINKED_ELSEWHERE }] : [];
  });
}

export function refuseOutsideLinks(targets: readonly (FileChange & { file: string })[]): void {
  const linked = linkedElsewhere(targets.filter(({ after }) => after).map(({ file }) => file));
  const target = targets.find(({ file }) => linked.has(file));
  if (!target) return;
  throw new WellkeptError(
    `Cannot write ${target.path}: ${LINKED_ELSEWHERE}.`,
    'Replace it with a copy or a symbolic link, and run the command again.',
  );
}

/** The real file that a change would write, once it is known to be in bounds and writable. */
export function resolveTarget(root: string, { path, namedByUser }: FileChange): string {
  try {
    const file = realLocation(resolve(root, path));
    if (!namedByUser && !isInWorkingTree(root, file)) {
      throw new WellkeptError(
        `Cannot write ${path}: it leads outside the working tree.`,
        'Replace the link with a file, or point it inside the repository.',
      );
    }
    if (isReadOnly(file)) {
      throw new WellkeptError(
        `Cannot write ${path}: it is read-only.`,
        'Make it and its folder writable and run the command again, or run it outside the sandbox.',
      );
    }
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
    if (!bytes) rmSync(file, { force: true });
    else if (hasHardLinks(file)) writeInPlace(file, bytes);
    else writeAtomically(file, bytes, { mode, hideFromGit: true });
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
  refuseOutsideLinks(targets);
  for (const { file, path, after, mode } of targets) writeTarget(file, path, after, mode);
  return undefined;
}
