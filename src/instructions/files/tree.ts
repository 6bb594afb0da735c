import { posix } from 'node:path';
import { folderOf, nameOf } from '../../core/paths.ts';
import type { FoundFile } from './rule-file.ts';

/** The files that instructions are checked against: those of the worktree, the index or a commit. */
export interface Tree {
  files: readonly string[];
  /** True for a file or a folder, and for what lies in a submodule or behind a link and so cannot be seen. */
  has(path: string): boolean;
  /** The files and folders whose path ends in these whole names. */
  endingIn(suffix: string): string[];
  /** Follows links. What is missing or past the size limit is left out. */
  read(paths: readonly string[]): Promise<Map<string, Buffer>>;
  /** The same for files that are to be checked. It leaves out those that are excluded or not the project's own. */
  load(names: readonly string[]): Promise<FoundFile[]>;
}

/** Finds paths by their last names. */
export function suffixIndex(paths: Iterable<string>): (suffix: string) => string[] {
  let byName: Map<string, string[]> | undefined;
  return (suffix) => {
    if (!byName) {
      byName = new Map();
      for (const path of paths) {
        const namesakes = byName.get(nameOf(path));
        if (namesakes) namesakes.push(path);
        else byName.set(nameOf(path), [path]);
      }
    }
    return byName.get(nameOf(suffix))?.filter((path) => path === suffix || path.endsWith(`/${suffix}`)) ?? [];
  };
}

export function indexPaths(files: readonly string[]): Omit<Tree, 'read' | 'load'> {
  const leaves = new Set(files);
  const all = new Set(files);
  for (const file of files) {
    for (let folder = folderOf(file); !all.has(folder); folder = folderOf(folder)) all.add(folder);
  }
  const isBehindLeaf = (path: string): boolean =>
    path !== '' && (leaves.has(path) || isBehindLeaf(folderOf(path)));
  return { files, has: (path) => all.has(path) || isBehindLeaf(path), endingIn: suffixIndex(all) };
}

/** Undefined for a path that leaves the project. */
export function resolveFrom(folder: string, reference: string): string | undefined {
  const path = posix.join(folder, reference).replace(/\/$/, '');
  return /^(?:\.\.(?:\/|$)|\/|\.$)/.test(path) ? undefined : path;
}
