import { comparePaths, folderOf, nameOf } from '../../core/paths.ts';
import type { Entry } from '../manifest/model.ts';
import { groupByFolder } from '../manifest/render.ts';
import { hasLineByRule } from './by-rule.ts';
import { draftFromRemark } from './draft.ts';
import type { SummaryLanguage } from './language/resolve.ts';
import { squashed } from './names.ts';
import type { NextManifest } from './next-manifest.ts';
import type { RemarksByPath } from './remarks.ts';
import { isLinkSummary } from './style.ts';
import { wellKnownRole } from './well-known.ts';

/** The files that speak for their folder, the most telling first. */
const SPOKESFILES = [
  /^(?:doc\.go|package-info\.java|__init__\.py|mod\.rs|lib\.rs)$/,
  /^(?:package\.json|Cargo\.toml|pyproject\.toml)$/,
  /^readme(?:\.\w+)?$/i,
  /^index\.(?:[cm]?[jt]sx?|md|rst)$/,
];
/** In a larger folder, the file that is named after it holds only the shared parts. */
const FEW_FILES = 8;
/** Says what one file is, and nothing of the folder. */
const ABOUT_THE_FILE =
  /^(?:`|…|Entry point\b|Marks\b|Re-?exports\b|Barrel\b|Type definitions\b|(?:Tests|Support for tests|Run by|Benchmark code|Part of)\b)|; \+ `/i;

function spokesfileOf(
  folder: string,
  entries: readonly Entry[],
  all: ReadonlyMap<string, Entry>,
): Entry | undefined {
  const name = nameOf(folder);
  const isNamesake = ({ path }: Entry): boolean =>
    squashed(nameOf(path).replace(/\.\w+$/, '')) === squashed(name);
  return [
    ...SPOKESFILES.flatMap((pattern) => entries.filter(({ path }) => pattern.test(nameOf(path)))),
    // A module may lie beside the folder of its parts.
    all.get(`${folder}.rs`),
    ...(entries.length <= FEW_FILES ? entries.filter(isNamesake) : []),
  ].find(
    (entry) =>
      entry &&
      !hasLineByRule(entry.path) &&
      !ABOUT_THE_FILE.test(entry.summary) &&
      !isLinkSummary(entry.summary) &&
      entry.summary !== wellKnownRole(entry.path) &&
      squashed(entry.summary) !== squashed(name),
  );
}

/** Drafts a line for each of the folders. A folder of which nothing is said gets none. */
export async function draftFolders(
  next: NextManifest,
  folders: ReadonlySet<string>,
  remarks: RemarksByPath,
  language: SummaryLanguage,
): Promise<void> {
  const groups = groupByFolder([...next.entries.values()].filter(({ path }) => folders.has(folderOf(path))));
  for (const folder of [...folders].sort(comparePaths)) {
    const summary =
      (await draftFromRemark(remarks.get(`${folder}/`)?.description, language)) ??
      spokesfileOf(folder, groups.get(folder) ?? [], next.entries)?.summary;
    if (summary && summary !== next.folders.get(folderOf(folder))?.summary)
      next.folders.set(folder, { summary, draft: true });
  }
}
