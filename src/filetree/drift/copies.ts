import { kindOf } from '../files/kinds.ts';
import type { ViewFile } from '../files/view.ts';
import { isEmptyBlob, shortHash, type Entry } from '../manifest/model.ts';
import type { Drift } from './model.ts';

/** Finds the reviewed entry of a file with the same content as a new one. */
export function copyFinder({ stored, added }: Drift): (file: ViewFile) => Entry | undefined {
  const wanted = new Set(added.map(({ id }) => shortHash(id)));
  const sources = new Map<string, Entry>();
  for (const entry of stored.entries.values()) {
    if (
      !entry.draft &&
      wanted.has(entry.hash) &&
      !isEmptyBlob(entry.hash) &&
      kindOf(entry.path) !== 'test data'
    )
      sources.set(entry.hash, entry);
  }
  return ({ id }) => sources.get(shortHash(id));
}
