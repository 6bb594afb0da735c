import { folderOf } from '../core/paths.ts';
import type { Repository } from './repository.ts';
import { git, joinNul, splitNul } from './run.ts';

export const MODE = { symlink: '120000', submodule: '160000', folder: '040000' } as const;

export function isRegularFile(mode: string): boolean {
  return mode.startsWith('100');
}

export interface TreeEntry {
  path: string;
  mode: string;
  id: string;
}

export interface IndexEntry extends TreeEntry {
  /** Above 0 while the path is unmerged. */
  stage: number;
  /** Under either flag git does not look at the file on disk. */
  flag: 'skip-worktree' | 'assume-unchanged' | undefined;
}

// Well within the shortest command line, which is that of Windows.
const MOST_PATHSPEC_CHARACTERS = 20_000;

/** Narrows a listing to the paths where they fit a command line. Callers still filter the result. */
export function pathspecHint(paths: readonly string[] | undefined): string[] {
  const joined = paths?.join(' ') ?? '';
  const fits = joined.length <= MOST_PATHSPEC_CHARACTERS && joined.isWellFormed();
  return paths && fits ? ['--', ...paths] : [];
}

function only<Entry extends TreeEntry>(entries: Entry[], paths: readonly string[] | undefined): Entry[] {
  if (!paths) return entries;
  const wanted = new Set(paths);
  return entries.filter((entry) => wanted.has(entry.path));
}

function flagOf(tag: string): IndexEntry['flag'] {
  if (tag === 'S' || tag === 's') return 'skip-worktree';
  return tag >= 'a' ? 'assume-unchanged' : undefined;
}

function parseIndexRecord(record: string): IndexEntry {
  const tab = record.indexOf('\t');
  return {
    path: record.slice(tab + 1),
    mode: record.slice(2, 8),
    id: record.slice(9, tab - 2),
    stage: Number(record[tab - 1]),
    flag: flagOf(record.charAt(0)),
  };
}

function parseTreeRecord(record: string): TreeEntry {
  const tab = record.indexOf('\t');
  const id = record.slice(record.lastIndexOf(' ', tab) + 1, tab);
  return { path: record.slice(tab + 1), mode: record.slice(0, 6), id };
}

/** A listing as git printed it, for a caller that parses few of very many entries. */
export interface Records<Entry> {
  /** Sorted by path. Each ends in a tab and the path. */
  records: string[];
  parse(record: string): Entry;
}

export async function indexRecords(
  repository: Repository,
  paths?: readonly string[],
): Promise<Records<IndexEntry>> {
  const output = await git(repository, ['ls-files', '-z', '--stage', '-v', ...pathspecHint(paths)]);
  return { records: splitNul(output), parse: parseIndexRecord };
}

export async function treeRecords(
  repository: Repository,
  tree: string,
  folders?: readonly string[],
): Promise<Records<TreeEntry>> {
  const hint = pathspecHint(folders?.map((folder) => `${folder || '.'}/`));
  const output = await git(repository, ['ls-tree', '-z', ...(hint.length > 0 ? [] : ['-r']), tree, ...hint]);
  return { records: splitNul(output), parse: parseTreeRecord };
}

/** The whole index, or the entries of exactly these files. */
export async function listIndex(repository: Repository, paths?: readonly string[]): Promise<IndexEntry[]> {
  if (paths?.length === 0) return [];
  const { records, parse } = await indexRecords(repository, paths);
  return only(records.map(parse), paths);
}

/** The files of a commit: all of them, or those directly in the given folders ('' is the root). */
export async function listTree(
  repository: Repository,
  tree: string,
  folders?: readonly string[],
): Promise<TreeEntry[]> {
  if (folders?.length === 0) return [];
  const { records, parse } = await treeRecords(repository, tree, folders);
  const wanted = folders && new Set(folders);
  return records
    .map(parse)
    .filter(({ path, mode }) => mode !== MODE.folder && wanted?.has(folderOf(path)) !== false);
}

/** Untracked files that are not ignored. Nested repositories are left out. `hint` may narrow the search. */
export async function listUntracked(repository: Repository, hint?: readonly string[]): Promise<string[]> {
  const output = await git(repository, [
    'ls-files',
    '-z',
    '--others',
    '--exclude-standard',
    ...pathspecHint(hint),
  ]);
  return splitNul(output).filter((path) => !path.endsWith('/'));
}

export async function listUnmerged(repository: Repository): Promise<string[]> {
  const records = splitNul(await git(repository, ['ls-files', '-z', '--unmerged']));
  return [...new Set(records.map((record) => record.slice(record.indexOf('\t') + 1)))];
}

/** For each path, the attributes that are specified: "set", "unset" or a value. */
export async function readAttributes(
  repository: Repository,
  paths: readonly string[],
  names: readonly string[],
): Promise<Map<string, Record<string, string>>> {
  const attributes = new Map<string, Record<string, string>>();
  if (paths.length === 0) return attributes;
  const fields = splitNul(await git(repository, ['check-attr', '-z', '--stdin', ...names], joinNul(paths)));
  for (let at = 0; at < fields.length; at += 3) {
    const [path = '', name = '', value = ''] = fields.slice(at, at + 3);
    if (value !== 'unspecified') attributes.set(path, { ...attributes.get(path), [name]: value });
  }
  return attributes;
}
