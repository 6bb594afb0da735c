import { comparePaths, folderOf, nameOf } from '../../core/paths.ts';
import type { Drift } from '../drift/model.ts';
import { hasLineByRule } from '../summaries/by-rule.ts';
import type { SummaryLanguage } from '../summaries/language/resolve.ts';

export interface FolderQuestion {
  /** It ends in a slash. */
  path: string;
  language: string;
  old_summary?: string;
  draft?: boolean;
  /** Its most used files and its subfolders, each with its summary if it has one. */
  holds: string[];
}

const MOST_HELD = 15;

interface Contents {
  files: string[];
  folders: Set<string>;
  /** Of the files at any depth. */
  worth: number;
}

function contentsByFolder(ratings: ReadonlyMap<string, number>): Map<string, Contents> {
  const contents = new Map<string, Contents>();
  for (const [path, rating] of ratings) {
    if (hasLineByRule(path)) continue;
    for (let child = path; folderOf(child) !== ''; child = folderOf(child)) {
      const own = contents.get(folderOf(child)) ?? { files: [], folders: new Set(), worth: 0 };
      contents.set(folderOf(child), own);
      if (child === path) own.files.push(path);
      else own.folders.add(child);
      own.worth += rating;
    }
  }
  return contents;
}

/**
 * The folders with no reviewed line, those with the most used files first. One that holds a single file or folder has
 * nothing to add to it, and is asked about only if it has a draft.
 */
export function folderQuestions(
  { stored }: Drift,
  ratings: ReadonlyMap<string, number>,
  { code }: SummaryLanguage,
): FolderQuestion[] {
  const described = (name: string, summary: string | undefined): string =>
    summary ? `${name}: ${summary}` : name;
  return [...contentsByFolder(ratings)]
    .filter(
      ([folder, { files, folders }]) => stored.folders.get(folder)?.draft ?? files.length + folders.size > 1,
    )
    .sort(([a, first], [b, second]) => second.worth - first.worth || comparePaths(a, b))
    .map(([folder, { files, folders }]) => {
      const draft = stored.folders.get(folder)?.summary;
      const holds = [
        ...files
          .sort((a, b) => (ratings.get(b) ?? 0) - (ratings.get(a) ?? 0))
          .slice(0, MOST_HELD)
          .map((path) => described(nameOf(path), stored.entries.get(path)?.summary)),
        ...[...folders]
          .slice(0, MOST_HELD)
          .map((path) => described(`${nameOf(path)}/`, stored.folders.get(path)?.summary)),
      ];
      return { path: `${folder}/`, language: code, ...(draft && { old_summary: draft, draft: true }), holds };
    });
}
