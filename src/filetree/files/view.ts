import { createHash } from 'node:crypto';
import { lstatSync, readlinkSync, type Stats } from 'node:fs';
import { explainFileError } from '../../core/errors.ts';
import { isMissing } from '../../core/files.ts';
import { diskPath } from '../../core/paths.ts';
import { listIntentToAdd, listUnstagedIds } from '../../git/diff.ts';
import {
  listIndex,
  listTree,
  listUntracked,
  MODE,
  type IndexEntry,
  type TreeEntry,
} from '../../git/listing.ts';
import { hashFiles } from '../../git/objects.ts';
import type { Repository } from '../../git/repository.ts';

/** Which state of the repository a manifest is held against. */
export type Source = 'worktree' | 'index' | { commit: string };

/** `id` is empty for a file that git has not hashed, until `fillIds`. */
export interface ViewFile extends TreeEntry {
  flag?: IndexEntry['flag'];
  /** Its content is on disk alone. */
  unstaged?: boolean;
  untracked?: boolean;
}

export interface View {
  repository: Repository;
  source: Source;
  /** Without submodules and nested repositories. */
  files: ViewFile[];
  /** The sides of the files that a merge left unresolved. */
  unmerged: IndexEntry[];
}

export function statIfPresent(root: string, path: string): Stats | undefined {
  try {
    return lstatSync(diskPath(root, path));
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw explainFileError(error, 'read', path);
  }
}

function unhashedFile(root: string, path: string, untracked: boolean): ViewFile[] {
  const stats = statIfPresent(root, path);
  if (!stats?.isFile() && !stats?.isSymbolicLink()) return [];
  return [{ path, mode: stats.isFile() ? '100644' : MODE.symlink, id: '', unstaged: true, untracked }];
}

function splitIndex(index: readonly IndexEntry[]): Pick<View, 'files' | 'unmerged'> {
  const files: ViewFile[] = [];
  const unmerged: IndexEntry[] = [];
  for (const entry of index) {
    if (entry.mode !== MODE.submodule) (entry.stage === 0 ? files : unmerged).push(entry);
  }
  return { files, unmerged };
}

async function listWorktree(repository: Repository): Promise<Pick<View, 'files' | 'unmerged'>> {
  const [{ files: tracked, unmerged }, changes, untracked] = await Promise.all([
    listIndex(repository).then(splitIndex),
    listUnstagedIds(repository),
    listUntracked(repository),
  ]);
  // A file that became a link is reported twice, as deleted and then as added.
  const changed = new Map(changes.map(({ path, after }) => [path, after]));
  const current = (file: ViewFile): ViewFile[] => {
    if (!changed.has(file.path)) return [file];
    const after = changed.get(file.path);
    return after && after.mode !== MODE.submodule
      ? [{ ...after, id: after.id || file.id, unstaged: true }]
      : [];
  };
  const files = (changed.size === 0 ? tracked : tracked.flatMap(current)).concat(
    [...new Set(unmerged.map(({ path }) => path))].flatMap((path) =>
      unhashedFile(repository.root, path, false),
    ),
    untracked.flatMap((path) => unhashedFile(repository.root, path, true)),
  );
  return { files, unmerged };
}

async function listStaged(repository: Repository): Promise<Pick<View, 'files' | 'unmerged'>> {
  // `git add -N` leaves an empty blob in the index, which a commit does not take.
  const [index, promised] = await Promise.all([listIndex(repository), listIntentToAdd(repository)]);
  const { files, unmerged } = splitIndex(
    promised.size > 0 ? index.filter(({ path }) => !promised.has(path)) : index,
  );
  return { files: files.concat([...new Map(unmerged.map((side) => [side.path, side])).values()]), unmerged };
}

/** Blob ids come from git's own records. Only what git reports as changed is hashed. */
export async function readView(repository: Repository, source: Source): Promise<View> {
  if (source === 'worktree') return { repository, source, ...(await listWorktree(repository)) };
  if (source === 'index') return { repository, source, ...(await listStaged(repository)) };
  const files = (await listTree(repository, source.commit)).filter(({ mode }) => mode !== MODE.submodule);
  return { repository, source, files, unmerged: [] };
}

function linkId({ root, objectFormat }: Repository, path: string): string {
  const target = readlinkSync(diskPath(root, path), 'buffer');
  return createHash(objectFormat).update(`blob ${target.length}\0`).update(target).digest('hex');
}

/** Left until a file is known to be listed, so that a huge untracked file is never read. */
export async function fillIds({ repository }: View, files: readonly ViewFile[]): Promise<void> {
  const unhashed = files.filter(({ id }) => id === '');
  const regular = unhashed.filter(({ mode }) => mode !== MODE.symlink).map(({ path }) => path);
  const ids = await hashFiles(repository, regular);
  for (const file of unhashed) file.id = ids.get(file.path) ?? linkId(repository, file.path);
}
