import { addTo } from '../../core/groups.ts';
import { nameOf } from '../../core/paths.ts';
import { stagedChange } from '../../git/change.ts';
import { listChanges } from '../../git/diff.ts';
import { readContents, readEarlierTexts } from '../files/content.ts';
import type { View, ViewFile } from '../files/view.ts';
import { isEmptyBlob, shortHash, type Entry } from '../manifest/model.ts';
import { countShared, wordPairs } from '../files/similarity.ts';
import type { EntryPair } from './model.ts';

/** Git's own threshold. */
const LEAST_SIMILARITY = 0.5;
/** Words that this many deleted files share say nothing about which one a new file was. */
const MOST_OWNERS = 16;
const MOST_CANDIDATES = 4;

function lastParts(path: string, count: number): string {
  return count === 0 ? '' : path.split('/').slice(-count).join('/');
}

class Pairing {
  readonly pairs: EntryPair[] = [];
  readonly entries: Set<Entry>;
  readonly files: Set<ViewFile>;

  constructor(entries: readonly Entry[], files: readonly ViewFile[]) {
    this.entries = new Set(entries);
    this.files = new Set(files);
  }

  get isOpen(): boolean {
    return this.entries.size > 0 && this.files.size > 0;
  }

  add(entry: Entry | undefined, file: ViewFile | undefined): void {
    if (!entry || !file || !this.entries.has(entry) || !this.files.has(file)) return;
    this.entries.delete(entry);
    this.files.delete(file);
    this.pairs.push({ entry, file });
  }

  /** Among files with equal content, those whose paths end alike go together. Empty files must keep their name. */
  byHash(): void {
    for (const parts of [4, 3, 2, 1, 0]) {
      const waiting = new Map<string, Entry[]>();
      for (const entry of [...this.entries].reverse()) {
        addTo(waiting, `${shortHash(entry.hash)} ${lastParts(entry.path, parts)}`, entry);
      }
      for (const file of this.files) {
        if (parts === 0 && isEmptyBlob(file.id)) continue;
        this.add(waiting.get(`${shortHash(file.id)} ${lastParts(file.path, parts)}`)?.pop(), file);
      }
    }
  }

  /** The index remembers a staged rename, however much the file was edited afterwards. */
  async byIndex({ repository }: View): Promise<void> {
    const entries = new Map([...this.entries].map((entry) => [entry.path, entry]));
    const files = new Map([...this.files].map((file) => [file.path, file]));
    for (const { before, after } of await listChanges(repository, stagedChange(repository))) {
      if (before && after) this.add(entries.get(before.path), files.get(after.path));
    }
  }

  async bySimilarity(view: View): Promise<void> {
    const texts = await readEarlierTexts(view.repository, [...this.entries]);
    if (texts.size === 0) return;
    const earlier = new Map(
      [...this.entries].map((entry) => [entry, wordPairs(texts.get(entry.hash) ?? '')]),
    );
    const owners = new Map<number | string, Entry[]>();
    for (const [entry, pairs] of earlier) {
      for (const key of [...pairs, nameOf(entry.path)]) addTo(owners, key, entry);
    }
    const matches: (EntryPair & { similarity: number })[] = [];
    for await (const [file, content] of readContents(view, [...this.files])) {
      if (content.kind !== 'text') continue;
      const pairs = wordPairs(content.text);
      for (const entry of likeliestOwners([...pairs, nameOf(file.path)], owners)) {
        const before = earlier.get(entry) ?? new Set();
        const similarity = countShared(before, pairs) / Math.max(before.size, pairs.size);
        if (similarity >= LEAST_SIMILARITY) matches.push({ entry, file, similarity });
      }
    }
    for (const { entry, file } of matches.sort((a, b) => b.similarity - a.similarity)) this.add(entry, file);
  }
}

/** Keeps the search linear: a new file is compared only with the few entries that share its rare words. */
function likeliestOwners(keys: readonly (number | string)[], owners: Map<number | string, Entry[]>): Entry[] {
  const votes = new Map<Entry, number>();
  for (const key of keys) {
    const entries = owners.get(key) ?? [];
    if (entries.length > MOST_OWNERS) continue;
    for (const entry of entries) votes.set(entry, (votes.get(entry) ?? 0) + 1 / entries.length);
  }
  return [...votes]
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_CANDIDATES)
    .map(([entry]) => entry);
}

/** Pairs entries whose file is gone with the files that they became. A move may also replace a `changed` file. */
export async function findRenames(
  view: View,
  gone: readonly Entry[],
  added: readonly ViewFile[],
  changed: readonly ViewFile[],
): Promise<EntryPair[]> {
  const pairing = new Pairing(gone, [...added, ...changed]);
  pairing.byHash();
  for (const file of changed) pairing.files.delete(file);
  if (pairing.isOpen && typeof view.source === 'string') await pairing.byIndex(view);
  if (pairing.isOpen) await pairing.bySimilarity(view);
  return pairing.pairs;
}
