import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { WellkeptError } from '../../core/errors.ts';
import { isInside, relativePath } from '../../core/paths.ts';
import { shellWord } from '../../core/text.ts';

const FROM_ROOT = ':/';

/** Resolves the links among the folders of a path, but not a link that the path itself names. */
function realPlace(place: string): string {
  const folder = dirname(place);
  if (folder === place) return place;
  return join(existsSync(folder) ? realpathSync(folder) : realPlace(folder), basename(place));
}

/** Turns `--path` arguments into paths from the root. As in git, one that starts with ":/" is from the root already. */
export function resolvePaths(root: string, cwd: string, given: readonly string[]): string[] {
  const paths = given.map((path) => {
    if (path === '') throw new WellkeptError('A --path is empty.', 'Name a file or folder, or drop --path.');
    const place = path.startsWith(FROM_ROOT)
      ? join(root, path.slice(FROM_ROOT.length))
      : resolve(realpathSync(cwd), path);
    const real = realPlace(place);
    if (isInside(root, real)) return relativePath(root, real) || '.';
    throw new WellkeptError(`${path} is outside the repository.`, 'Name a file or folder inside it.');
  });
  return [...new Set(paths)].sort();
}

/** Whether a file is one of the paths or lies in one. With no paths, every file is. */
export function isWithin(paths: readonly string[] | undefined, file: string): boolean {
  return paths?.some((path) => path === '.' || file === path || file.startsWith(`${path}/`)) ?? true;
}

/** A path as an argument that git and `--path` read alike in every folder. */
function pathArgument(path: string): string {
  return shellWord(`${FROM_ROOT}${path}`);
}

export function pathFlags(paths: readonly string[] = []): string {
  return paths.map((path) => ` --path ${pathArgument(path)}`).join('');
}
