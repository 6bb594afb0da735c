import { lstatSync, readlinkSync, type Stats } from 'node:fs';
import { explainFileError } from '../../core/errors.ts';
import { isMissing, isUnreadable } from '../../core/files.ts';
import { diskPath } from '../../core/paths.ts';
import { listIntentToAdd, listUnstagedIds } from '../../git/diff.ts';
import {
  indexRecords,
  treeRecords,
  type Records,
  listUntracked,
  MODE,
  type IndexEntry,
  type TreeEntry,
} from '../../git/listing.ts';
import { hashFiles } from '../../git/objects.ts';
import type { Repository } from '../../git/repository.ts';

/** Which state of the repository a manifest is held against. */
export type ViewSource = 'worktree' | 'index' | { commit: string };

/** `id` is empty for a file that git has not hashed, until `fillIds`. */
export interface ViewFile extends TreeEntry {
  flag?: IndexEntry['flag'];
  /** Its content is on disk alone. */
  unstaged?: boolean;
  untracked?: boolean;
}

export interface View {
  repository: Repository;
  source: ViewSource;
  /** Without submodules and nested repositories. */
  files: ViewFile[];
  /** The sides of the files that a merge left unresolved. */
  unmerged: (TreeEntry & Partial<IndexEntry>)[];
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

/** What git says of a source, with its tracked files not yet parsed. */
export interface GitListing extends Records<TreeEntry & Partial<IndexEntry>> {
  repository: Repository;
  source: ViewSource;
  /** The slow part, so other work can go on while git walks the worktree. */
  departures: Promise<Departures>;
}

interface Departures {
  /** The tracked files that are not as their record says: with their real content, or undefined if absent. */
  overrides: Map<string, ViewFile | undefined>;
  untracked: string[];
}

async function overridesOf(repository: Repository, source: ViewSource): Promise<Departures['overrides']> {
  if (source === 'worktree') {
    // A file that became a link is reported twice, as deleted and then as added.
    const changes = await listUnstagedIds(repository);
    return new Map(changes.map(({ path, after }) => [path, after && { ...after, unstaged: true }]));
  }
  const promised = source === 'index' ? await listIntentToAdd(repository) : [];
  return new Map(Array.from(promised, (path) => [path, undefined]));
}

/** Blob ids come from git's own records. Only what git reports as changed is hashed. */
export async function readListing(repository: Repository, source: ViewSource): Promise<GitListing> {
  const departures = Promise.all([
    overridesOf(repository, source),
    source === 'worktree' ? listUntracked(repository) : [],
  ]).then(([overrides, untracked]) => ({ overrides, untracked }));
  // Its failure is thrown where it is awaited, unless an earlier one ends the run.
  departures.catch(() => {});
  const records = await (typeof source === 'string'
    ? indexRecords(repository)
    : treeRecords(repository, source.commit));
  return { repository, source, ...records, departures };
}

export async function toView({ repository, source, records, parse, departures }: GitListing): Promise<View> {
  const { overrides, untracked } = await departures;
  const files: ViewFile[] = [];
  const unmerged: View['unmerged'] = [];
  for (const record of records) {
    const entry = parse(record);
    const file = overrides.size > 0 && overrides.has(entry.path) ? overrides.get(entry.path) : entry;
    if (entry.stage) unmerged.push(entry);
    // For a change of mode alone, git prints no id.
    else if (file && file.mode !== MODE.submodule) files.push(file.id ? file : { ...file, id: entry.id });
  }
  const sides = [...new Map(unmerged.map((side) => [side.path, side])).values()];
  const onDisk = (path: string, isUntracked: boolean): ViewFile[] =>
    unhashedFile(repository.root, path, isUntracked);
  const others =
    source === 'worktree'
      ? [
          ...sides.flatMap(({ path }) => onDisk(path, false)),
          ...untracked.flatMap((path) => onDisk(path, true)),
        ]
      : sides.filter(({ mode }) => mode !== MODE.submodule);
  return { repository, source, files: files.concat(others), unmerged };
}

/** Git cannot hash such a file, so it keeps the entry that it has, or gets none. */
export function isUnhashable({ repository }: View, { unstaged, mode, path }: ViewFile): boolean {
  return unstaged === true && mode !== MODE.symlink && isUnreadable(repository.root, path);
}

async function linkId({ root, objectFormat }: Repository, path: string): Promise<string> {
  const { createHash } = await import('node:crypto');
  const target = readlinkSync(diskPath(root, path), 'buffer');
  return createHash(objectFormat).update(`blob ${target.length}\0`).update(target).digest('hex');
}

/** Left until a file is known to be listed, so that a huge untracked file is never read. */
export async function fillIds({ repository }: View, files: readonly ViewFile[]): Promise<void> {
  const unhashed = files.filter(({ id }) => id === '');
  const regular = unhashed.filter(({ mode }) => mode !== MODE.symlink).map(({ path }) => path);
  const ids = await hashFiles(repository, regular);
  for (const file of unhashed) file.id = ids.get(file.path) ?? (await linkId(repository, file.path));
}
