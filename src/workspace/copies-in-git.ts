import { isAbsolute } from 'node:path';
import { folderOf } from '../core/paths.ts';
import { listTree } from '../git/listing.ts';
import { blobId } from '../git/objects.ts';
import { resolveCommit, type Repository } from '../git/repository.ts';
import { git, splitLines, tryGit } from '../git/run.ts';
import type { Journal, JournalFile, JournalRecord } from './journal.ts';

/** A commit that the user made while a write was unfinished. */
export interface Holder {
  kind: 'head' | 'branch' | 'stash';
  name: string;
  /** For each path, the content id of the written version that it holds. */
  versions: Map<string, string>;
}

const MOST_RECENT = 10;

/** The contents that a write put on disk, apart from the original. The latest is last. */
export function editedVersions({ before, written }: JournalFile): string[] {
  return written.filter((id): id is string => id !== null && id !== before);
}

/** Edits lie in the files while they are tested, so `git add`, `commit` and `stash` take them along. */
export class CopiesInGit {
  readonly #repository: Repository;
  readonly #journal: Journal;
  readonly #record: JournalRecord;
  readonly #files: JournalFile[];
  readonly #trees = new Map<string, Map<string, string>>();

  constructor(repository: Repository, journal: Journal, record: JournalRecord) {
    this.#repository = repository;
    this.#journal = journal;
    this.#record = record;
    this.#files = record.files.filter(({ path }) => !isAbsolute(path));
  }

  /** The blob ids of the write's files in a commit. One that git does not have holds none. */
  async blobsIn(commit: string | null | undefined): Promise<Map<string, string>> {
    if (!commit) return new Map();
    let blobs = this.#trees.get(commit);
    if (!blobs) {
      const id = await resolveCommit(this.#repository, commit);
      const folders = [...new Set(this.#files.map(({ path }) => folderOf(path)))];
      const entries = id ? await listTree(this.#repository, id, folders) : [];
      blobs = new Map(entries.map((entry) => [entry.path, entry.id]));
      this.#trees.set(commit, blobs);
    }
    return blobs;
  }

  /** The written version that a blob holds, with or without git's conversion of line endings. */
  async versionIn(file: JournalFile, blob: string | undefined): Promise<string | undefined> {
    if (!blob || blob === file.stagedAtStart) return undefined;
    for (const version of editedVersions(file)) {
      const bytes = this.#journal.readCopy(version) ?? Buffer.alloc(0);
      if (blobId(this.#repository, bytes) === blob) return version;
      const converted = await git(this.#repository, ['hash-object', '--stdin', `--path=${file.path}`], bytes);
      if (splitLines(converted)[0] === blob) return version;
    }
    return undefined;
  }

  /** Content that was committed before the write began is not the write's, even if it is the same. */
  async newVersionIn(file: JournalFile, blob: string | undefined): Promise<string | undefined> {
    const isOld = (await this.blobsIn(this.#record.head)).get(file.path) === blob;
    return isOld ? undefined : this.versionIn(file, blob);
  }

  async #list(args: readonly string[]): Promise<string[]> {
    const { status, stdout } = await tryGit(this.#repository, args);
    // There may be no stash, and the commit that the write began on may be gone.
    return status === 0 ? splitLines(stdout) : [];
  }

  async #candidates(head: string | undefined): Promise<(Omit<Holder, 'versions'> & { commits: string[] })[]> {
    const start = this.#record.head;
    const [branches, stashes] = await Promise.all([
      this.#list([
        'for-each-ref',
        `--count=${MOST_RECENT}`,
        '--sort=-committerdate',
        '--format=%(objectname) %(refname:short)',
        ...(start ? [`--no-merged=${start}`] : []),
        'refs/heads',
      ]),
      this.#list(['rev-list', '--walk-reflogs', `--max-count=${MOST_RECENT}`, 'refs/stash', '--']),
    ]);
    return [
      ...(head && head !== start ? [{ kind: 'head' as const, name: head.slice(0, 7), commits: [head] }] : []),
      ...branches.flatMap((line) => {
        const [id = '', name = ''] = line.split(' ');
        return id === head ? [] : [{ kind: 'branch' as const, name, commits: [id] }];
      }),
      // A stash keeps untracked files in its third parent.
      ...stashes.map((id, at) => ({
        kind: 'stash' as const,
        name: `stash@{${at}}`,
        commits: [id, `${id}^3`],
      })),
    ];
  }

  /** HEAD, the recent branches and the recent stashes that hold an edit of the write. */
  async holders(head: string | undefined): Promise<Holder[]> {
    const holders: Holder[] = [];
    for (const { commits, ...candidate } of await this.#candidates(head)) {
      const versions = new Map<string, string>();
      for (const commit of commits) {
        const blobs = await this.blobsIn(commit);
        for (const file of this.#files) {
          const version = await this.newVersionIn(file, blobs.get(file.path));
          if (version) versions.set(file.path, version);
        }
      }
      if (versions.size > 0) holders.push({ ...candidate, versions });
    }
    return holders;
  }
}
