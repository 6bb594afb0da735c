import { readFileSync } from 'node:fs';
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
