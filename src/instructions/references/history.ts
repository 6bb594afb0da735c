import { WellkeptError } from '../../core/errors.ts';
import { folderOf } from '../../core/paths.ts';
import type { Change } from '../../git/change.ts';
import { listChanges } from '../../git/diff.ts';
import { readBlobs } from '../../git/objects.ts';
import type { Repository } from '../../git/repository.ts';
import { git, gitFailure, splitNul, tryGit } from '../../git/run.ts';
import { suffixIndex } from '../files/tree.ts';

/** The last time that a file, or a file of a folder, left its place. */
export interface Removal {
  /** Undefined for the change under way. */
  commit: string | undefined;
  /** A revision that still had it. */
  before: string;
}

const DIFF_TREE = ['diff-tree', '--stdin', '-r', '-z', '--name-status', '--no-ext-diff', '--no-textconv'];
const LACKS_OBJECTS = /promisor|lazy fetch|unable to read|bad object|could not fetch/i;
const MOST_MOVES = 5;
// A revert or a cherry-pick can remove a path a second time.
const MOST_REMOVALS = 2;

/** Calls `take` with each record of `diff-tree --stdin -z --name-status`. */
function readRecords(output: Buffer, take: (commit: string, from: string, to: string) => void): void {
  const fields = splitNul(output);
  let commit = '';
  for (let at = 0; at < fields.length;) {
    const field = fields[at++] ?? '';
    if (/^[0-9a-f]{40}/.test(field)) commit = field;
    else take(commit, fields[at++] ?? '', field.startsWith('R') ? (fields[at++] ?? '') : '');
  }
}

/** What left the repository, in the change under way and in the commits before it. */
export class History {
  /** Set when a partial clone lacks a tree or a blob that was needed. */
  isPartial = false;
  readonly #repository: Repository;
  readonly #change: Change;
  readonly #mostCommits: number;
  #loading: Promise<void> | undefined;
  readonly #removals = new Map<string, Removal>();
  readonly #timesRemoved = new Map<string, number>();
  /** By commit, where each file went: '' if nowhere. The change under way has the key ''. */
  readonly #moves = new Map([['', new Map<string, string>()]]);
  readonly endingIn = suffixIndex({ [Symbol.iterator]: () => this.#removals.keys() });

  constructor(repository: Repository, change: Change, mostCommits: number) {
    this.#repository = repository;
    this.#change = change;
    this.#mostCommits = mostCommits;
  }

  /** Most runs never need it, since no named path is missing. */
  load(): Promise<void> {
    return (this.#loading ??= this.#read());
  }

  async #read(): Promise<void> {
    const repository = this.#repository;
    if (!repository.head) return;
    const [changes, commits] = await Promise.all([
      listChanges(repository, this.#change),
      git(repository, ['rev-list', '--no-merges', `--max-count=${this.#mostCommits}`, repository.head, '--']),
    ]);
    for (const { before, after } of changes) {
      if (!before || before.path === after?.path) continue;
      this.#add(before.path, { commit: undefined, before: this.#change.from });
      this.#moves.get('')?.set(before.path, after?.path ?? '');
    }
    const result = await tryGit(repository, [...DIFF_TREE, '-t', '--no-renames', '--diff-filter=D'], commits);
    this.isPartial = result.status !== 0;
    if (this.isPartial && !LACKS_OBJECTS.test(result.stderr)) throw gitFailure('diff-tree', result);
    readRecords(result.stdout, (commit, path) => {
      this.#add(path, { commit, before: `${commit}^` });
      this.#timesRemoved.set(path, (this.#timesRemoved.get(path) ?? 0) + 1);
    });
  }

  #add(removed: string, removal: Removal): void {
    for (let path = removed; path !== '' && !this.#removals.has(path); path = folderOf(path)) {
      this.#removals.set(path, removal);
    }
  }

  /** True for a path such as a folder of drafts, which is emptied and filled again in the course of work. */
  comesAndGoes(path: string): boolean {
    return (this.#timesRemoved.get(path) ?? 0) > MOST_REMOVALS;
  }

  removalOf(path: string): Removal | undefined {
    return this.#removals.get(path);
  }

  /** Files by `REVISION:PATH`. Those that did not exist then are left out. */
  async readOld(names: readonly string[]): Promise<Map<string, Buffer>> {
    try {
      return await readBlobs(this.#repository, names);
    } catch (error) {
      if (!(error instanceof WellkeptError) || !LACKS_OBJECTS.test(error.message)) throw error;
      this.isPartial = true;
      return new Map();
    }
  }

  async #readMoves(commits: readonly string[]): Promise<void> {
    const unread = [...new Set(commits)].filter((commit) => !this.#moves.has(commit));
    if (unread.length === 0) return;
    for (const commit of unread) this.#moves.set(commit, new Map());
    const input = `${unread.join('\n')}\n`;
    const flags = [...DIFF_TREE, '--diff-filter=DR', '-l2000'];
    const similar = await tryGit(this.#repository, [...flags, '-M'], input);
    this.isPartial ||= similar.status !== 0;
    // A clone without old blobs can still see a file that moved unchanged.
    const output =
      similar.status === 0 ? similar.stdout : await git(this.#repository, [...flags, '-M100%'], input);
    readRecords(output, (commit, from, to) => this.#moves.get(commit)?.set(from, to));
  }

  /** One step. A folder has moved if most of the files that left it with the last one went to one place. */
  #movedTo(path: string): string | undefined {
    const removal = this.#removals.get(path);
    const moves = this.#moves.get(removal?.commit ?? '');
    if (!removal || !moves) return undefined;
    if (moves.has(path)) return moves.get(path);
    const places = [...moves]
      .filter(([from]) => from.startsWith(`${path}/`))
      .map(([from, to]) =>
        to.endsWith(from.slice(path.length)) ? to.slice(0, path.length - from.length) : undefined,
      )
      .sort();
    const middle = places[places.length >> 1];
    return places.filter((place) => place === middle).length * 2 > places.length ? middle : undefined;
  }

  /** For each removed path that still lives under another name, that name. */
  async newPlaces(paths: readonly string[], exists: (path: string) => boolean): Promise<Map<string, string>> {
    const places = new Map<string, string>();
    let trails = paths.map((path) => ({ path, now: path }));
    for (let hop = 0; hop < MOST_MOVES && trails.length > 0; hop++) {
      await this.#readMoves(trails.flatMap(({ now }) => this.#removals.get(now)?.commit ?? []));
      trails = trails.flatMap(({ path, now }) => {
        const next = this.#movedTo(now);
        if (next && exists(next)) places.set(path, next);
        return next && !exists(next) ? { path, now: next } : [];
      });
    }
    return places;
  }
}
