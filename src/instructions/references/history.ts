import { availableParallelism } from 'node:os';
import { WellkeptError } from '../../core/errors.ts';
import { folderOf } from '../../core/paths.ts';
import type { ChangedFile } from '../../git/diff.ts';
import { isRegularFile, MODE } from '../../git/listing.ts';
import { readBlobs } from '../../git/objects.ts';
import type { Repository } from '../../git/repository.ts';
import { git, gitFailure, splitLines, splitNul, tryGit } from '../../git/run.ts';
import { suffixIndex } from '../files/tree.ts';

/** What one commit did to one file. The commit is '' for the change under way. */
export interface Revision {
  commit: string;
  path: string;
  /** Blob ids. One is missing where there was no regular file, and `after` is '' for a file that is only on disk. */
  before: string | undefined;
  after: string | undefined;
}

/** A line of `git diff-tree --raw`. `to` is the new path of a renamed file. */
export interface RawRecord extends Revision {
  status: string;
  isFolder: boolean;
  to: string;
}

/** The change that is not yet history: from a commit or tree to the files that are being checked. */
export interface PendingChange {
  from: string;
  list(): Promise<ChangedFile[]>;
}

const DIFF_TREE = [
  'diff-tree',
  '--stdin',
  '-r',
  '-z',
  '--raw',
  '--no-abbrev',
  '--no-ext-diff',
  '--no-textconv',
];
const LACKS_OBJECTS = /partial clone|promisor|lazy fetch|unable to read|bad object|could not fetch/i;
// A revert or a cherry-pick can remove a path a second time.
const MOST_REMOVALS = 2;

const MOST_COMMITS = 50_000;
/** A hook must stay quick in an old repository. */
const MOST_COMMITS_IN_HOOK = 500;
// Git compares commits on one core, so a long history is shared out.
const MOST_PROCESSES = 6;
const FEWEST_PER_PROCESS = 1000;

function blobOf(mode = '', id = ''): string | undefined {
  if (!isRegularFile(mode)) return undefined;
  return /^0+$/.test(id) ? '' : id;
}

function parseRecords(output: Buffer): RawRecord[] {
  const fields = splitNul(output);
  const records: RawRecord[] = [];
  let commit = '';
  for (let at = 0; at < fields.length;) {
    const field = fields[at++] ?? '';
    if (!field.startsWith(':')) {
      commit = field;
      continue;
    }
    const [oldMode, newMode, oldId, newId, status = ''] = field.slice(1).split(' ');
    const path = fields[at++] ?? '';
    const to = status.startsWith('R') ? (fields[at++] ?? '') : '';
    const isFolder = oldMode === MODE.folder || newMode === MODE.folder;
    records.push({
      commit,
      path,
      to,
      status,
      isFolder,
      before: blobOf(oldMode, oldId),
      after: blobOf(newMode, newId),
    });
  }
  return records;
}

/** "in 1a2b3c4d", or "by this change". */
export function when(commit: string): string {
  return commit ? `in ${commit.slice(0, 8)}` : 'by this change';
}

/** What left the repository, in the change under way and in the commits before it. */
export class History {
  /** Set when a partial clone lacks a tree or a blob that was needed. */
  isPartial = false;
  /** In a hook, symbols and commands are looked for in the change alone. */
  readonly isHook: boolean;
  readonly #repository: Repository;
  readonly #pending: PendingChange;
  #changes: Promise<ChangedFile[]> | undefined;
  #revisions: Promise<Revision[]> | undefined;
  #commits: Promise<RawRecord[]> | undefined;
  /** For each file or folder, the last commit in which it, or a file of it, left its place. */
  readonly #removals = new Map<string, string>();
  readonly #timesRemoved = new Map<string, number>();
  #loading: Promise<void> | undefined;
  readonly endingIn = suffixIndex({ [Symbol.iterator]: () => this.#removals.keys() });

  constructor(repository: Repository, pending: PendingChange, isHook = false) {
    this.#repository = repository;
    this.#pending = pending;
    this.isHook = isHook;
  }

  changes(): Promise<ChangedFile[]> {
    return (this.#changes ??= this.#pending.list());
  }

  /** What the commits did. In a clone that lacks objects, only as far as git could tell. */
  async diff(
    commits: readonly string[],
    flags: readonly string[],
  ): Promise<{ records: RawRecord[]; isWhole: boolean }> {
    const result = await tryGit(
      this.#repository,
      [...DIFF_TREE, ...flags],
      commits.map((id) => `${id}\n`).join(''),
    );
    const isWhole = result.status === 0;
    if (!isWhole && !LACKS_OBJECTS.test(result.stderr)) throw gitFailure('diff-tree', result);
    this.isPartial ||= !isWhole;
    return { records: parseRecords(result.stdout), isWhole };
  }

  async #readCommits(): Promise<RawRecord[]> {
    const { head } = this.#repository;
    if (!head) return [];
    const most = this.isHook ? MOST_COMMITS_IN_HOOK : MOST_COMMITS;
    const commits = await git(this.#repository, [
      'rev-list',
      '--no-merges',
      `--max-count=${most}`,
      head,
      '--',
    ]);
    const flags = ['-t', '--no-renames', ...(this.isHook ? ['--diff-filter=D'] : ['--root'])];
    const ids = splitLines(commits);
    const size = Math.max(
      Math.ceil(ids.length / Math.min(availableParallelism(), MOST_PROCESSES)),
      FEWEST_PER_PROCESS,
    );
    const parts = await Promise.all(
      Array.from({ length: Math.ceil(ids.length / size) }, (_, at) =>
        this.diff(ids.slice(at * size, (at + 1) * size), flags),
      ),
    );
    return parts.flatMap(({ records }) => records);
  }

  /** Newest first. A moved file is one revision that removes it and one that adds it. */
  revisions(): Promise<Revision[]> {
    return (this.#revisions ??= this.#readRevisions());
  }

  async #readRevisions(): Promise<Revision[]> {
    const pending = (await this.changes()).flatMap(({ path, before: old, after: now }): Revision[] => {
      const [before, after] = [blobOf(old?.mode, old?.id), blobOf(now?.mode, now?.id)];
      if (!old || old.path === path) return [{ commit: '', path, before, after }];
      return [
        { commit: '', path: old.path, before, after: undefined },
        { commit: '', path, before: undefined, after },
      ];
    });
    const committed = this.isHook ? [] : await (this.#commits ??= this.#readCommits());
    return pending.concat(committed.filter(({ isFolder }) => !isFolder));
  }

  /** Must come before any question about removed paths. Many runs never need it. */
  loadRemovals(): Promise<void> {
    return (this.#loading ??= this.#readRemovals());
  }

  async #readRemovals(): Promise<void> {
    const [changes, records] = await Promise.all([this.changes(), (this.#commits ??= this.#readCommits())]);
    const add = (removed: string, commit: string): void => {
      for (let path = removed; path !== '' && !this.#removals.has(path); path = folderOf(path))
        this.#removals.set(path, commit);
    };
    for (const { before, after } of changes) if (before && before.path !== after?.path) add(before.path, '');
    for (const { commit, path, status } of records) {
      if (status !== 'D') continue;
      add(path, commit);
      this.#timesRemoved.set(path, (this.#timesRemoved.get(path) ?? 0) + 1);
    }
  }

  /** True for a path such as a folder of drafts, which is emptied and filled again in the course of work. */
  comesAndGoes(path: string): boolean {
    return (this.#timesRemoved.get(path) ?? 0) > MOST_REMOVALS;
  }

  /** The commit that removed a path. Undefined if none did. */
  removalOf(path: string): string | undefined {
    return this.#removals.get(path);
  }

  removedUnder(folder: string): string[] {
    return [...this.#removals.keys()].filter((path) => path.startsWith(`${folder}/`));
  }

  /** The revision just before a commit. */
  before(commit: string): string {
    return commit ? `${commit}^` : this.#pending.from;
  }

  /** Blobs by id or by `REVISION:PATH`. Those that do not exist are left out. */
  async readOld(names: readonly string[]): Promise<Map<string, Buffer>> {
    try {
      return await readBlobs(this.#repository, names);
    } catch (error) {
      if (!(error instanceof WellkeptError) || !LACKS_OBJECTS.test(error.message)) throw error;
      this.isPartial = true;
      return new Map();
    }
  }
}
