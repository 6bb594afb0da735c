import { groupBy } from '../../core/groups.ts';
import { comparePaths, folderOf, nameOf, quotePath } from '../../core/paths.ts';
import { fencedLines } from './fences.ts';
import {
  DRAFT_MARKER,
  ROOT_HEADING,
  TITLE,
  type Entry,
  type FiletreeManifest,
  type FolderPurpose,
} from './model.ts';

const UNSAFE_NAME = /^"|"$|[`\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/u;

/** Git's C-quoted form, only where a name would otherwise be read back differently. */
export function writtenName(name: string): string {
  return UNSAFE_NAME.test(name) ? quotePath(name, '`') : name;
}

export function headingLine(folder: string): string {
  if (folder === '') return `## ${ROOT_HEADING}/`;
  if (folder !== ROOT_HEADING && folder.trim() === folder) return `## ${writtenName(folder)}/`;
  const quoted = quotePath(folder, '`');
  return `## ${quoted === folder ? `"${folder}"` : quoted}/`;
}

export function entryLine({ path, summary, draft }: Entry): string {
  return `- \`${writtenName(nameOf(path))}\`: ${summary}${draft ? ` ${DRAFT_MARKER}` : ''}`;
}

export function folderLine(folder: string, { summary, draft }: FolderPurpose): string {
  return `\`${writtenName(nameOf(folder))}/\`: ${summary}${draft ? ` ${DRAFT_MARKER}` : ''}`;
}

export function sortByPath<Item extends { path: string }>(items: Iterable<Item>): Item[] {
  return [...items].sort((a, b) => comparePaths(a.path, b.path));
}

export function groupByFolder(entries: Iterable<Entry>): Map<string, Entry[]> {
  return groupBy(sortByPath(entries), ({ path }) => folderOf(path));
}

function paragraph(lines: readonly string[] = []): string {
  const isText = (line: string): boolean => line.trim() !== '';
  return lines.slice(Math.max(lines.findIndex(isText), 0), lines.findLastIndex(isText) + 1).join('\n');
}

/** A fence that its note leaves open is escaped, or a later note could close it and hide the entries between. */
function note(lines: readonly string[] = []): string {
  const fenced = fencedLines(lines);
  return paragraph(
    lines.map((line, at) => (fenced.has(at) ? line : line.replace(/^\s*(?=```[^`]*$|````|~~~)/, '$&\\'))),
  );
}

/**
 * Git sees a conflict in changes to lines that touch, so `spaced` puts a blank line between entries. Other tools and
 * earlier releases write `compact`. Every reader takes both.
 */
export type Layout = 'spaced' | 'compact';

const BETWEEN_ENTRIES: Record<Layout, string> = { spaced: '\n\n', compact: '\n' };

/** Writes the newest generation. A note outlives the entry or the folder that it stood by. */
export function renderManifest(
  { entries, folders: purposes, notes }: FiletreeManifest,
  hashFile: string,
  layout: Layout = 'spaced',
): string {
  const groups = groupByFolder(entries.values());
  const above = new Map(notes.above);
  for (const [path, lines] of notes.under) {
    if (!entries.has(path)) above.set(folderOf(path), [...(above.get(folderOf(path)) ?? []), ...lines]);
  }
  const folders = [
    ...new Set([...groups.keys(), ...purposes.keys(), ...above.keys(), ...notes.below.keys()]),
  ].sort(comparePaths);
  const withNote = (entry: Entry): string => {
    const under = notes.under.get(entry.path);
    return under ? `${entryLine(entry)}\n${note(under)}` : entryLine(entry);
  };
  const purposeLine = (folder: string): string => {
    const purpose = purposes.get(folder);
    return purpose ? folderLine(folder, purpose) : '';
  };
  const blocks = [
    notes.title ?? TITLE,
    `_Auto-maintained by \`/filetree:update\`. Content hashes live in the sidecar \`${hashFile}\`; do not edit it by hand._`,
    note(notes.preamble),
    ...folders.flatMap((folder) => [
      headingLine(folder),
      purposeLine(folder),
      note(above.get(folder)),
      (groups.get(folder) ?? []).map(withNote).join(BETWEEN_ENTRIES[layout]),
      note(notes.below.get(folder)),
    ]),
  ];
  return `${blocks.filter((block) => block !== '').join('\n\n')}\n`;
}

/** Written by hand, because an object would put keys such as "404" first. */
export function renderHashes({ entries }: FiletreeManifest, layout: Layout = 'spaced'): string {
  const rows = sortByPath(entries.values()).map(({ path, hash }) => `  ${JSON.stringify(path)}: "${hash}"`);
  return rows.length === 0 ? '{}\n' : `{\n${rows.join(`,${BETWEEN_ENTRIES[layout]}`)}\n}\n`;
}
