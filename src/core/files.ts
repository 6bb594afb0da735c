import { accessSync, constants, readFileSync, statSync } from 'node:fs';
import { errorCode, explainFileError } from './errors.ts';
import { diskPath } from './paths.ts';

export function isMissing(error: unknown): boolean {
  return errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR';
}

/** Undefined only for a file that does not exist. An unreadable one is an error with a remedy. */
export function readFileIfPresent(root: string, path: string): Buffer | undefined {
  try {
    return readFileSync(diskPath(root, path));
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw explainFileError(error, 'read', path);
  }
}

export const UNREADABLE = 'it cannot be read';

/** Whether permission to read is denied, as for a log that root owns. A command names such a file and skips it. */
export function isUnreadable(root: string, path: string): boolean {
  try {
    accessSync(diskPath(root, path), constants.R_OK);
    return false;
  } catch (error) {
    return errorCode(error) === 'EACCES' || errorCode(error) === 'EPERM';
  }
}

/** For a file that only gives a hint, so that one that cannot be read is as good as none. */
export function readFileIfReadable(root: string, path: string): Buffer | undefined {
  return isUnreadable(root, path) ? undefined : readFileIfPresent(root, path);
}

/** For a file operation that may fail without harm. Undefined if it did. */
export function attempt<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch {
    return undefined;
  }
}

/** The one of these that was written last, if any exists. */
export function newestFile(files: readonly string[]): string | undefined {
  return files
    .flatMap((file) => attempt(() => ({ file, time: statSync(file).mtimeMs })) ?? [])
    .sort((a, b) => a.time - b.time)
    .at(-1)?.file;
}
