import { readFileSync, statSync } from 'node:fs';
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
