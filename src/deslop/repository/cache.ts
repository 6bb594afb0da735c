import { randomUUID } from 'node:crypto';
import { readdirSync, rmSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { attempt } from '../../core/files.ts';
import type { Repository } from '../../git/repository.ts';
import { Ledger } from '../../workspace/ledger.ts';
import { Segment, type SegmentSize } from './segment.ts';

/** Raise it with any change to the segments' format, the lexers or the keys. */
const VERSION = 2;
const MANIFEST = 'manifest.json';

/** Segments are merged up to this size, 32 MB, at which one merge still takes a fraction of a second. */
export const MOST_POSTINGS = 4_000_000;

/** Another run may be about to list a file that is younger than this. */
const ORPHAN_MILLISECONDS = 600_000;

export interface Coverage {
  /** The segments hold every file of this commit, and perhaps others. */
  commit?: string;
  /** How many files that commit has. */
  files: number;
  /** A run ran out of time before it reached its own commit. */
  isUnfinished?: boolean;
}

interface Manifest extends Coverage {
  version: number;
  segments: (SegmentSize & { name: string; seal: string })[];
}

/** The index's files. Whatever is missing or damaged is read again, and what cannot be saved stays in memory. */
export class IndexCache {
  coverage: Coverage = { files: 0 };
  segments: Segment[] = [];
  readonly #ledger: Ledger;
  #saved = new Set<string>();

  constructor(repository: Repository) {
    this.#ledger = new Ledger(repository, 'index');
    this.load();
  }

  load(): void {
    this.clear();
    attempt(() => {
      const { version, segments, ...coverage } = this.#ledger.read(MANIFEST) as Manifest;
      const listed = segments.map(
        ({ name, postings, files, bytes }) =>
          new Segment({ postings, files, bytes }, this.#ledger.find(basename(name)) ?? ''),
      );
      if (version !== VERSION || listed.some((segment, at) => segment.seal() !== segments[at]?.seal)) return;
      this.coverage = coverage;
      this.segments = listed;
      this.#saved = new Set(segments.map(({ name }) => name));
    });
  }

  clear(): void {
    this.coverage = { files: 0 };
    this.segments = [];
  }

  /** Merges segments of like size, so that their number grows only with the logarithm of the commits. */
  add(segment: Segment): void {
    const [own, last] = [segment.size.postings, this.segments.at(-1)];
    if (!last || last.size.postings > 2 * own || last.size.postings + own > MOST_POSTINGS) {
      this.segments.push(segment);
      return;
    }
    this.segments.pop();
    this.add(last.mergedWith(segment));
  }

  save(): void {
    attempt(() => {
      this.segments = this.segments.map((segment) => this.#written(segment));
      const segments = this.segments.map((segment) => ({
        ...segment.size,
        seal: segment.seal(),
        name: basename(String(segment.content)),
      }));
      this.#ledger.write(MANIFEST, { version: VERSION, ...this.coverage, segments } satisfies Manifest);
      this.#sweep(new Set(segments.map(({ name }) => name)));
    });
  }

  #written(segment: Segment): Segment {
    if (typeof segment.content === 'string') return segment;
    const name = randomUUID();
    this.#ledger.writeBytes(name, segment.content);
    return new Segment(segment.size, this.#ledger.pathOf(name));
  }

  /** Only in the folder that this process writes: another folder has its own manifest. */
  #sweep(listed: Set<string>): void {
    for (const name of readdirSync(this.#ledger.pathOf(''))) {
      const file = this.#ledger.pathOf(name);
      if (name === MANIFEST || listed.has(name)) continue;
      if (this.#saved.has(name) || statSync(file).mtimeMs < Date.now() - ORPHAN_MILLISECONDS)
        rmSync(file, { force: true });
    }
    this.#saved = listed;
  }
}
