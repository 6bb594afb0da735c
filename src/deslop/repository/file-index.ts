import { isVendoredPath } from '../../conventions/vendored.ts';
import { progress, type RunContext } from '../../core/context.ts';
import { errorCode } from '../../core/errors.ts';
import { LIMITS } from '../../core/limits.ts';
import { folderOf } from '../../core/paths.ts';
import { isRegularFile } from '../../git/listing.ts';
import { readBlobs, readBlobSizes } from '../../git/objects.ts';
import { emptyTree, type Repository } from '../../git/repository.ts';
import { git, gitFailure, splitLines, splitNul, tryGit } from '../../git/run.ts';
import { languageAt } from '../../languages/registry.ts';
import { IndexCache, MOST_POSTINGS } from './cache.ts';
import { ABSENT_KEY, keysOf, LARGE_BYTES } from './keys.ts';
import { SegmentBuilder } from './segment.ts';

interface BlobAt {
  id: string;
  path: string;
}

const LARGE_REPOSITORY_FILES = 10_000;
const BATCH_FILES = 1000;
const BATCH_BYTES = 2 * 1024 * 1024;
const NEVER_TEXT =
  /\.(?:png|jpe?g|gif|webp|ico|pdf|woff2?|[ot]tf|mp[34]|wav|zip|gz|jar|wasm|lock|map)$|-lock\.\w+$/i;

/** Whether the file may hold text of the project's own. */
export function mayHoldText(path: string): boolean {
  return !NEVER_TEXT.test(path) && !isVendoredPath(path) && path.isWellFormed();
}

/** The files that HEAD has and the cache may lack, and how many files HEAD has. */
async function changesSince(
  repository: Repository,
  cache: IndexCache,
): Promise<{ blobs: BlobAt[]; files: number }> {
  const { commit } = cache.coverage;
  const trees = [commit ?? emptyTree(repository), repository.headTree];
  const result = await tryGit(repository, [
    'diff-tree',
    '-r',
    '-z',
    '--no-renames',
    '--end-of-options',
    ...trees,
  ]);
  if (result.status !== 0) {
    if (!commit) throw gitFailure('diff-tree', result);
    // Git has pruned that commit.
    cache.coverage = { files: 0 };
    return changesSince(repository, cache);
  }
  const fields = splitNul(result.stdout);
  const blobs: BlobAt[] = [];
  let { files } = cache.coverage;
  for (let at = 0; at < fields.length; at += 2) {
    const [, mode = '', , id = '', status] = (fields[at] ?? '').split(' ');
    const path = fields[at + 1] ?? '';
    files += Number(status === 'A') - Number(status === 'D');
    if (isRegularFile(mode) && mayHoldText(path)) blobs.push({ id, path });
  }
  return { blobs, files };
}

function entryOf({ id, path }: BlobAt): string {
  return `${id} ${path}`;
}

/** Reading a file again costs about as much as listing this many entries. */
const ENTRIES_PER_FILE = 500;

function withoutKnown(blobs: BlobAt[], { segments }: IndexCache): BlobAt[] {
  const entries = segments.reduce((sum, { size }) => sum + size.files, 0);
  if (blobs.length * ENTRIES_PER_FILE < entries) return blobs;
  const known = new Set(segments.flatMap((segment) => segment.entries()));
  return blobs.filter((blob) => !known.has(entryOf(blob)));
}

/** Those that share the deepest folder with one of the paths come first, and otherwise the order stays. */
function nearestFirst(blobs: readonly BlobAt[], paths: readonly string[]): BlobAt[] {
  const depths = new Map([['', 0]]);
  for (const path of paths)
    for (let folder = folderOf(path); folder; folder = folderOf(folder))
      depths.set(folder, folder.split('/').length);
  const depthOf = (folder: string): number => {
    const depth = depths.get(folder) ?? depthOf(folderOf(folder));
    depths.set(folder, depth);
    return depth;
  };
  const byDepth: BlobAt[][] = [];
  for (const blob of blobs) (byDepth[depthOf(folderOf(blob.path))] ??= []).push(blob);
  return byDepth.reverse().flat();
}

async function listAbsent(repository: Repository): Promise<Set<string>> {
  const args = ['rev-list', '--objects', '--missing=print', '--quiet', `${repository.headTree}^{tree}`];
  return new Set(splitLines(await git(repository, args)).map((line) => line.slice(1)));
}

/** Each blob with its keys, read two megabytes at a time. */
async function* readInBatches(
  repository: Repository,
  blobs: readonly BlobAt[],
): AsyncGenerator<[BlobAt, Set<number>][]> {
  let absent = new Set<string>();
  for (let first = 0; first < blobs.length; first += BATCH_FILES) {
    const listed = blobs.slice(first, first + BATCH_FILES);
    const measure = (): Promise<Map<string, number>> =>
      readBlobSizes(
        repository,
        listed.flatMap(({ id }) => (absent.has(id) ? [] : id)),
      );
    // In a partial clone, git fails on the first blob that it lacks.
    const sizes = await measure().catch(async () => {
      absent = await listAbsent(repository);
      return measure();
    });
    const bytesToRead = ({ id, path }: BlobAt): number => {
      const size = sizes.get(id) ?? 0;
      return size <= LARGE_BYTES || (size <= LIMITS.sourceBytes && languageAt(path)) ? size : 0;
    };
    while (listed.length > 0) {
      let bytes = 0;
      const full = listed.findIndex((blob) => (bytes += bytesToRead(blob)) > BATCH_BYTES);
      const batch = listed.splice(0, full === -1 ? listed.length : full + 1);
      const contents = await readBlobs(
        repository,
        batch.filter(bytesToRead).map(({ id }) => id),
      );
      const read: [BlobAt, Set<number>][] = [];
      for (const blob of batch) {
        const content = contents.get(blob.id);
        const isAbsent = !sizes.has(blob.id) && languageAt(blob.path) !== undefined;
        const isText = content !== undefined && !content.subarray(0, 8000).includes(0);
        read.push([
          blob,
          isText ? await keysOf(blob.path, content.toString()) : new Set(isAbsent ? [ABSENT_KEY] : []),
        ]);
      }
      yield read;
    }
  }
}

export interface IndexOptions {
  context: RunContext;
  /** Files near these are read first. */
  near: readonly string[];
  /** When to stop reading, by `performance.now()`. One batch is read in any case, so that every run gets further. */
  deadline: number;
}

/**
 * Says which committed files may hold a key. It also remembers their earlier versions, and keys can collide, so
 * a caller reads each file before it believes the answer.
 */
export class FileIndex {
  /** How many files of HEAD it has not read. */
  unread = 0;
  /** How many files HEAD has. */
  files: number;
  readonly #repository: Repository;
  readonly #cache: IndexCache;

  constructor(repository: Repository) {
    this.#repository = repository;
    this.#cache = new IndexCache(repository);
    this.files = this.#cache.coverage.files;
  }

  /** Whether a look at every file on disk would cost more than the rest of a check. */
  get isLarge(): boolean {
    return this.unread > 0 || this.files > LARGE_REPOSITORY_FILES;
  }

  get isUnfinished(): boolean {
    return this.#cache.coverage.isUnfinished === true;
  }

  /** Reads what has been committed since the last run. */
  async update(options: IndexOptions): Promise<void> {
    const cache = this.#cache;
    if (cache.coverage.commit === this.#repository.headTree && !this.isUnfinished) return;
    const entries = cache.segments.reduce((sum, { size }) => sum + size.files, 0);
    // Old versions are never taken out one by one. Once they are most of the index, it starts again.
    if (!this.isUnfinished && entries > 3 * this.files + 5000) cache.clear();
    try {
      await this.#read(options);
    } catch (error) {
      if (errorCode(error) !== 'ENOENT') throw error;
      // Another run has merged a segment away, or the cache was deleted.
      cache.load();
      await this.#read(options);
    }
  }

  async #read({ context, near, deadline }: IndexOptions): Promise<void> {
    const cache = this.#cache;
    const { blobs, files } = await changesSince(this.#repository, cache);
    const pending = nearestFirst(withoutKnown(blobs, cache), near);
    let builder = new SegmentBuilder();
    const save = (): void => {
      if (!builder.isEmpty) cache.add(builder.finish());
      builder = new SegmentBuilder();
      cache.coverage =
        this.unread > 0
          ? { ...cache.coverage, isUnfinished: true }
          : { commit: this.#repository.headTree, files };
      cache.save();
    };
    this.files = files;
    this.unread = pending.length;
    for await (const batch of readInBatches(this.#repository, pending)) {
      for (const [blob, keys] of batch) builder.add(entryOf(blob), keys);
      this.unread -= batch.length;
      progress(context, 'files indexed', pending.length - this.unread, pending.length);
      if (performance.now() > deadline || context.signal?.aborted) break;
      if (builder.postings > MOST_POSTINGS) save();
    }
    save();
  }

  /** For each key, the paths that may hold it. Undefined where they are more than `most`, or the cache is gone. */
  pathsWith(keys: readonly number[], most: number): (string[] | undefined)[] {
    const { segments } = this.#cache;
    try {
      const found = segments.map((segment) => segment.find(keys, most));
      const isRare = keys.map(
        (_, at) => found.reduce((sum, files) => sum + (files[at]?.length ?? Infinity), 0) <= most,
      );
      const paths = segments.map((segment, position) => {
        const files = [...new Set(found[position]?.flatMap((holders, at) => (isRare[at] && holders) || []))];
        const entries = files.length > 0 ? segment.entriesAt(files) : [];
        return new Map(entries.map((entry, at) => [files[at], entry.slice(entry.indexOf(' ') + 1)]));
      });
      const pathsAt = (at: number): string[] =>
        found.flatMap((files, position) => files[at]?.map((file) => paths[position]?.get(file) ?? '') ?? []);
      return keys.map((_, at) => (isRare[at] ? [...new Set(pathsAt(at))] : undefined));
    } catch (error) {
      if (errorCode(error) !== 'ENOENT') throw error;
      return keys.map(() => undefined);
    }
  }
}
