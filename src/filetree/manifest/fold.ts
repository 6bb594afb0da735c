import { estimateTokenCount } from 'tokenx';
import { comparePaths, folderOf } from '../../core/paths.ts';
import { plural } from '../../core/text.ts';
import { isNameList } from '../summaries/style.ts';
import type { Entry, FolderPurpose } from './model.ts';
import { entryLine, folderLine, groupByFolder, headingLine, sortByPath } from './render.ts';

/** The entries below the folder `top`, with the purposes of all folders. */
export interface Listing {
  top: string;
  entries: readonly Entry[];
  folders: ReadonlyMap<string, FolderPurpose>;
}

/** The shape of the tree gets this much of the budget before any file gets some. */
const SHAPE_SHARE = 0.4;
/** A file that is rated lower is shown only once every folder is. */
const NOTABLE = 0.5;
/** A list of names tells less than a sentence. */
const NAMES_ONLY = 0.6;
/** What a folder loses by each level of depth. */
const DEEPER = 0.5;

/** Tokenizers differ, so this takes the higher of two estimates. */
export function tokensOf(text: string): number {
  return Math.max(estimateTokenCount(text), Math.ceil(text.length / 4));
}

function foldersAbove(path: string, top: string): string[] {
  const folders = [folderOf(path)];
  while (folders.at(-1) !== top) folders.push(folderOf(folders.at(-1) ?? ''));
  return folders;
}

function opening({ folders }: Listing, folder: string, hidden: number, shown: number): string[] {
  const purpose = folders.get(folder);
  const count = hidden > 0 ? ` (${plural(hidden, shown > 0 ? 'more file' : 'file')})` : '';
  return [headingLine(folder) + count, ...(purpose ? [folderLine(folder, purpose)] : [])];
}

/** A file that is not `shown` is counted in the nearest folder above it that is `open`. */
function linesOf(listing: Listing, open: ReadonlySet<string>, shown: ReadonlySet<Entry>): string[] {
  const hidden = new Map<string | undefined, number>();
  for (const entry of listing.entries) {
    if (shown.has(entry)) continue;
    const folder = foldersAbove(entry.path, listing.top).find((above) => open.has(above));
    hidden.set(folder, (hidden.get(folder) ?? 0) + 1);
  }
  const groups = groupByFolder(shown);
  return [...open].sort(comparePaths).flatMap((folder) => {
    const own = (groups.get(folder) ?? []).map(entryLine);
    const head = opening(listing, folder, hidden.get(folder) ?? 0, own.length);
    return own.length > 0 || hidden.has(folder) || head.length > 1 ? [...head, ...own] : [];
  });
}

/** Every entry and every folder's purpose. */
export function unfolded(listing: Listing): string[] {
  const { entries, top } = listing;
  return linesOf(listing, new Set(entries.flatMap(({ path }) => foldersAbove(path, top))), new Set(entries));
}

/** The best first. A folder that only leads to one other is left out, unless it has a purpose. */
function rankFolders({ entries, top, folders }: Listing, ratings: ReadonlyMap<string, number>): string[] {
  const worth = new Map<string, number>();
  const children = new Map<string, Set<string>>();
  for (const { path } of entries) {
    const above = foldersAbove(path, top);
    above.forEach((folder, at) => {
      worth.set(folder, (worth.get(folder) ?? 0) + (ratings.get(path) ?? 0));
      children.set(folder, (children.get(folder) ?? new Set()).add(above[at - 1] ?? ''));
    });
  }
  const isLevel = (folder: string): boolean =>
    folders.has(folder) || children.get(folder)?.size !== 1 || !!children.get(folder)?.has('');
  const depthOf = (folder: string): number => foldersAbove(folder, top).filter(isLevel).length;
  return [...worth]
    .filter(([folder]) => folder !== top && isLevel(folder))
    .map(([folder, sum]) => ({
      folder,
      merit: Math.sqrt(sum) * DEEPER ** depthOf(folder) * (folders.has(folder) ? 2 : 1),
    }))
    .sort((a, b) => b.merit - a.merit || comparePaths(a.folder, b.folder))
    .map(({ folder }) => folder);
}

/** Spends `budget` tokens on the folders and on the files that matter most. A heading counts the files folded into it. */
export function fold(
  listing: Listing,
  ratings: ReadonlyMap<string, number>,
  budget: number,
): { lines: string[]; shown: number } {
  const costOf = (lines: readonly string[]): number =>
    lines.reduce((sum, line) => sum + tokensOf(line) + 1, 0);
  const open = new Set([listing.top]);
  const shown = new Set<Entry>();
  const openingCost = (folder: string): number => costOf(opening(listing, folder, listing.entries.length, 1));
  let spent = openingCost(listing.top);
  const take = (limit: number, folder: string, entry?: Entry): boolean => {
    const cost = (open.has(folder) ? 0 : openingCost(folder)) + (entry ? costOf([entryLine(entry)]) : 0);
    if (spent + cost > limit) return false;
    spent += cost;
    open.add(folder);
    if (entry) shown.add(entry);
    return true;
  };

  const rating = ({ path, summary }: Entry): number =>
    summary === listing.folders.get(folderOf(path))?.summary ? 0 : (ratings.get(path) ?? 0);
  // The root has no line of its own, so its README stands in.
  const meritOf = (entry: Entry): number =>
    /^readme\.\w+$/i.test(entry.path)
      ? Number.MAX_VALUE
      : rating(entry) * (isNameList(entry.summary) ? NAMES_ONLY : 1);
  const files = sortByPath(listing.entries)
    .map((entry) => ({ entry, merit: meritOf(entry) }))
    .sort((a, b) => b.merit - a.merit)
    .map(({ entry }) => entry);
  const folders = rankFolders(listing, ratings);
  const takeFolders = (limit: number): boolean => folders.every((folder) => take(limit, folder));
  const takeFiles = (some: readonly Entry[]): boolean =>
    some.every((entry) => take(budget, folderOf(entry.path), entry));
  takeFolders(budget * SHAPE_SHARE);
  const hasRoom = takeFiles(files.filter((entry) => rating(entry) >= NOTABLE));
  if (takeFolders(budget) && hasRoom) takeFiles(files.filter((entry) => !shown.has(entry)));
  return { lines: linesOf(listing, open, shown), shown: shown.size };
}
