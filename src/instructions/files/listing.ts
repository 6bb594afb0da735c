import { existsSync, readdirSync, realpathSync, statSync, type Dirent, type Stats } from 'node:fs';
import { join, posix } from 'node:path';
import { isVendoredPath } from '../../conventions/vendored.ts';
import { errorCode, explainFileError } from '../../core/errors.ts';
import { isMissing } from '../../core/files.ts';
import { diskPath } from '../../core/paths.ts';
import type { Repository } from '../../git/repository.ts';
import { git, splitNul } from '../../git/run.ts';

/** Follows links. Undefined for what does not exist, a dangling link, a loop of links and what lies in a closed folder. */
export function statIfPresent(root: string, path: string): Stats | undefined {
  try {
    return statSync(diskPath(root, path), { throwIfNoEntry: false });
  } catch (error) {
    if (isMissing(error) || ['ELOOP', 'ENAMETOOLONG', 'EACCES'].includes(errorCode(error) ?? ''))
      return undefined;
    throw explainFileError(error, 'read', path);
  }
}

/** Tracked, untracked and ignored files. An ignored folder or a nested repository is one entry that ends in a slash. */
export async function listWorktree(repository: Repository): Promise<{ known: string[]; ignored: string[] }> {
  const list = async (...flags: string[]): Promise<string[]> =>
    splitNul(await git(repository, ['ls-files', '-z', '--others', '--exclude-standard', ...flags]));
  const [known, ignored] = await Promise.all([list('--cached'), list('--ignored', '--directory')]);
  return { known, ignored };
}

function entriesOf(root: string, folder: string, isNamed: boolean): Dirent[] {
  try {
    return readdirSync(join(root, folder), { withFileTypes: true });
  } catch (error) {
    // Like git, pass over a folder that may not be read, unless it is the one that was asked for.
    if (!isNamed && (isMissing(error) || errorCode(error) === 'EACCES')) return [];
    throw explainFileError(error, 'read', folder || '.');
  }
}

/** The files and links under a folder, without dependency folders and nested repositories. */
export function walk(root: string, start: string): string[] {
  const paths: string[] = [];
  const folders = [start];
  for (const folder of folders) {
    for (const entry of entriesOf(root, folder, folder === start)) {
      const path = posix.join(folder, entry.name);
      if (!entry.isDirectory()) paths.push(path);
      else if (!isVendoredPath(`${entry.name}/`) && !existsSync(join(root, path, '.git'))) folders.push(path);
    }
  }
  return paths;
}

export function realPath(root: string, path: string): string {
  return realpathSync.native(diskPath(root, path));
}
