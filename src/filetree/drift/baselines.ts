import type { Repository } from '../../git/repository.ts';
import { readEarlierTexts } from '../files/content.ts';
import { Memory, type Origin } from '../manifest/memory.ts';
import type { Entry } from '../manifest/model.ts';
import type { EntryPair } from './model.ts';

/** The content that a summary was written for, with which a change is compared. */
export interface Baseline {
  hash: string;
  text: string;
}

/**
 * `update` moves an entry's hash along with each settled change. This remembers where the entry started, so that
 * small changes are still judged by their sum.
 */
export class Baselines {
  readonly #repository: Repository;
  readonly #origins: Map<string, Origin>;

  constructor(repository: Repository) {
    this.#repository = repository;
    this.#origins = new Memory(repository).read('origins');
  }

  static #holds(origin: Origin, entry: Entry | undefined): boolean {
    return origin.now === entry?.hash && origin.summary === entry.summary && origin.draft === entry.draft;
  }

  hashOf(entry: Entry): string {
    const origin = this.#origins.get(entry.path);
    return origin && Baselines.#holds(origin, entry) ? origin.hash : entry.hash;
  }

  /** An entry is left out if git no longer has its content as text. */
  async read(entries: readonly Entry[]): Promise<Map<Entry, Baseline>> {
    const hashesOf = (entry: Entry): string[] => [...new Set([this.hashOf(entry), entry.hash])];
    const texts = await readEarlierTexts(
      this.#repository,
      entries.flatMap((entry) => hashesOf(entry).map((hash) => ({ path: entry.path, hash }))),
    );
    const baselines = new Map<Entry, Baseline>();
    for (const entry of entries) {
      const hash = hashesOf(entry).find((candidate) => texts.has(candidate));
      if (hash) baselines.set(entry, { hash, text: texts.get(hash) ?? '' });
    }
    return baselines;
  }

  /** `settled` are the entries whose hash moved in `next` without a review. */
  save(settled: readonly EntryPair[], next: ReadonlyMap<string, Entry>): void {
    const origins = new Map(this.#origins);
    for (const {
      entry,
      file: { path },
    } of settled) {
      const { summary, draft } = entry;
      origins.set(path, { hash: this.hashOf(entry), now: next.get(path)?.hash ?? '', summary, draft });
    }
    const current = [...origins].filter(([path, origin]) => Baselines.#holds(origin, next.get(path)));
    new Memory(this.#repository).write('origins', new Map(current));
  }
}
