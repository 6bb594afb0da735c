import { standsFor, type Entry } from './manifest/model.ts';
import type { Pair } from './renames.ts';
import type { Survey } from './survey.ts';

/**
 * Takes entries from other versions of the manifest: one reviewed for a file's very content, or any for a file that
 * has none. A review is never done twice because the index and the worktree, or two branches, disagreed.
 */
export function withRecalled(survey: Survey, versions: readonly ReadonlyMap<string, Entry>[]): Survey {
  const { stored } = survey;
  const changed: Pair[] = [];
  const added: Survey['added'] = [];
  for (const { file, entry: own } of [
    ...survey.changed,
    ...survey.added.map((file) => ({ file, entry: undefined })),
  ]) {
    const known =
      own && own.path !== file.path ? [] : versions.flatMap((version) => version.get(file.path) ?? []);
    const entry = known.find((other) => !other.draft && standsFor(other, file.id)) ?? own ?? known[0];
    if (!entry) added.push(file);
    else if (!standsFor(entry, file.id)) changed.push({ entry, file });
    if (entry && entry !== own) stored.entries.set(file.path, entry);
  }
  return { ...survey, added, changed };
}
