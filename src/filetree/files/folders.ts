import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import type { RunContext } from '../../core/context.ts';
import { folderOf, relativePath } from '../../core/paths.ts';
import type { Repository } from '../../git/repository.ts';

/** Whether `path` is `folder` or lies in it, at any depth. The root is the empty folder. */
export function isBelow(folder: string, path: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`);
}

/** What a user may mean by `dir`: the path from the working folder, or else the one from the root. */
export function foldersMeant({ cwd }: RunContext, { root }: Repository, dir: string | undefined): string[] {
  return dir === undefined
    ? ['']
    : [realpathSync(cwd), root].map((from) => relativePath(root, resolve(from, dir)));
}

/** Every folder that holds one of the paths, at any depth, without the root. */
export function foldersHolding(paths: readonly string[]): Set<string> {
  const folders = new Set(paths.map(folderOf));
  // The loop also visits what it adds.
  for (const folder of folders) folders.add(folderOf(folder));
  folders.delete('');
  return folders;
}
