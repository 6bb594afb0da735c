import { standsFor, type Entry } from '../manifest/model.ts';
import type { Drift, EntryPair } from './model.ts';

/**
 * Takes entries from other versions of the manifest: one reviewed for a file's very content, or any for a file that
 * has none. A review is never done twice because the index and the worktree, or two branches, disagreed.
 */
export function withEarlierReviews(drift: Drift, versions: readonly ReadonlyMap<string, Entry>[]): Drift {
  const { stored } = drift;
  const changed: EntryPair[] = [];
  const added: Drift['added'] = [];
  for (const { file, entry: own } of [
    ...drift.changed,
    ...drift.added.map((file) => ({ file, entry: undefined })),
  ]) {
    const known =
      own && own.path !== file.path ? [] : versions.flatMap((version) => version.get(file.path) ?? []);
    const entry = known.find((other) => !other.draft && standsFor(other, file.id)) ?? own ?? known[0];
    if (!entry) added.push(file);
    else if (!standsFor(entry, file.id)) changed.push({ entry, file });
    if (entry && entry !== own) stored.entries.set(file.path, entry);
  }
  return { ...drift, added, changed };
}
