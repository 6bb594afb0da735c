import { realpathSync, statSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { RunContext } from '../core/context.ts';
import { blocked, isBlocked, type Blocked } from '../core/errors.ts';
import { isInside, relativePath } from '../core/paths.ts';
import { listIndex, type TreeEntry } from '../git/listing.ts';
import { blobId, hashFiles } from '../git/objects.ts';
import { resolveCommit, type Repository } from '../git/repository.ts';
import { contentId, Journal, type JournalFile } from './journal.ts';
import { warnOfRemnants, type Remnant } from './remnants.ts';
import { removeEmptyFolders, rollBack } from './rollback.ts';
import { setIndexEntries } from './stage.ts';
import {
  changedMeanwhile,
  hasHardLinks,
  readTarget,
  refuseOutsideLinks,
  resolveTarget,
  sameContent,
  writeTarget,
  type FileChange,
} from './target.ts';

export const INTERRUPTED = blocked('interrupted', 'The run was interrupted.', 'Run it again.');

/** One write, from its first file to its commit. Until `commit`, a rollback or recovery takes all of it back. */
export class Transaction {
  readonly #repository: Repository;
  readonly #context: RunContext;
  readonly #label: string;
  readonly #journal: Journal;
  readonly #files = new Map<string, JournalFile>();
  readonly #stagedAtStart = new Map<string, string | null>();

  constructor(repository: Repository, context: RunContext, label: string) {
    this.#repository = repository;
    this.#context = context;
    this.#label = label;
    this.#journal = new Journal(repository);
  }

  #record(): void {
    const files = [...this.#files.values()];
    this.#journal.write('pending', { label: this.#label, head: this.#repository.head ?? null, files });
  }

  #entryFor(file: string, before: Buffer | undefined): JournalFile {
    const root = realpathSync(this.#repository.root);
    const path = isInside(root, file) ? relativePath(root, file) : file;
    const entry = this.#files.get(path) ?? {
      path,
      mode: before ? statSync(file).mode & 0o7777 : null,
      before: this.#journal.saveCopy(before),
      written: [],
      stagedAtStart: this.#stagedAtStart.get(path),
    };
    this.#files.set(path, entry);
    return entry;
  }

  #edited(): JournalFile[] {
    return [...this.#files.values()].filter(({ before, written }) => before !== written.at(-1));
  }

  /** Notes what the index holds for these files, so that a rollback can also undo a `git add` of the edits. */
  async watchIndex(paths: readonly string[]): Promise<void> {
    const inside = paths.filter((path) => !isAbsolute(path) && !path.startsWith('../'));
    for (const path of inside) this.#stagedAtStart.set(path, null);
    for (const { path, id } of await listIndex(this.#repository, inside)) this.#stagedAtStart.set(path, id);
  }

  /** Writes the files, or none if one no longer holds its `before`. A file may be put more than once. */
  put(changes: readonly FileChange[]): Blocked | undefined {
    const { root } = this.#repository;
    const targets = changes
      .filter(({ before, after }) => !sameContent(before, after))
      .map((change) => ({ ...change, file: resolveTarget(root, change) }));
    if (targets.length === 0) return undefined;
    const isStale = ({ file, path, before }: (typeof targets)[number]): boolean =>
      !sameContent(readTarget(file, path), before);
    const stale = targets.filter(isStale);
    if (stale.length > 0) return changedMeanwhile(stale.map(({ path }) => path));

    refuseOutsideLinks(targets);
    this.#context.beforeWrite?.();
    for (const { file, before, after } of targets) {
      this.#entryFor(file, before).written.push(this.#journal.saveCopy(after));
    }
    this.#record();
    for (const target of targets) {
      // A hard link has its new content already.
      if (hasHardLinks(target.file) && sameContent(readTarget(target.file, target.path), target.after))
        continue;
      // Saving many copies takes long enough for an editor to save too.
      if (isStale(target)) return changedMeanwhile([target.path]);
      writeTarget(target.file, target.path, target.after, target.mode);
      if (!target.after && !target.namedByUser) removeEmptyFolders(root, target.file);
    }
    return undefined;
  }

  /** Writing is synchronous, so a signal that came meanwhile is only heard here. */
  async confirmNotInterrupted(): Promise<Blocked | undefined> {
    // The first turn of the event loop may be past the phase that delivers signals.
    await nextTurn();
    await nextTurn();
    return this.#context.signal?.aborted ? INTERRUPTED : undefined;
  }

  /** Refuses if a file no longer holds what was last put there. */
  confirmUnchanged(): Blocked | undefined {
    const changed = [...this.#files.values()].filter(
      ({ path, written }) =>
        contentId(readTarget(resolve(this.#repository.root, path), path)) !== written.at(-1),
    );
    return changed.length > 0 ? changedMeanwhile(changed.map(({ path }) => path)) : undefined;
  }

  /** A file whose blob held its very bytes is stored unconverted, or autocrlf would change its every line. */
  async #store(
    files: readonly JournalFile[],
    planned: ReadonlyMap<string, string>,
  ): Promise<Map<string, string>> {
    const paths = { raw: [] as string[], converted: [] as string[] };
    for (const { path, before } of files) {
      const bytes = this.#journal.readCopy(before);
      paths[bytes && blobId(this.#repository, bytes) === planned.get(path) ? 'raw' : 'converted'].push(path);
    }
    return new Map([
      ...(await hashFiles(this.#repository, paths.raw, { store: true, raw: true })),
      ...(await hashFiles(this.#repository, paths.converted, { store: true })),
    ]);
  }

  /** Puts the edited files into the index, provided that it still holds their `planned` blob ids. */
  async stage(planned: ReadonlyMap<string, string>): Promise<Blocked | undefined> {
    const edited = this.#edited();
    if (edited.length === 0) return undefined;
    const paths = edited.map(({ path }) => path);
    const [ids, index, head] = await Promise.all([
      this.#store(edited, planned),
      listIndex(this.#repository, paths),
      resolveCommit(this.#repository, 'HEAD'),
    ]);
    // Git read the files from disk, so its ids are ours only if the files still are.
    const refusal = this.confirmUnchanged();
    if (refusal) return refusal;
    if (head !== this.#repository.head) return changedMeanwhile(['HEAD']);

    const current = new Map(index.filter(({ stage }) => stage === 0).map((entry) => [entry.path, entry]));
    const entries: TreeEntry[] = [];
    for (const file of edited) {
      const entry = current.get(file.path);
      const id = ids.get(file.path);
      if (!entry || !id || entry.id !== planned.get(file.path))
        return changedMeanwhile([`The staged ${file.path}`]);
      file.index = { mode: entry.mode, before: entry.id, after: id };
      entries.push({ path: file.path, mode: entry.mode, id });
    }
    this.#record();
    return setIndexEntries(this.#repository, entries);
  }

  /** Makes this the write that `undo` takes back, unless it changed nothing in the end. */
  commit(): void {
    if (this.#files.size === 0) return;
    const edited = this.#edited();
    if (edited.length < this.#files.size) {
      this.#files.clear();
      for (const file of edited) this.#files.set(file.path, file);
      this.#record();
    }
    if (edited.length > 0) this.#journal.finish();
    else this.#journal.drop('pending');
    this.#files.clear();
    this.#journal.prune();
  }

  /** Returns where edits remain, or undefined if there was nothing to take back, as after `commit`. */
  async rollBack(): Promise<Remnant[] | undefined> {
    if (this.#files.size === 0) return undefined;
    this.#files.clear();
    const record = this.#journal.read('pending');
    if (!record) {
      this.#journal.prune();
      return undefined;
    }
    const outcome = await rollBack(this.#repository, this.#journal, record);
    const remnants = isBlocked(outcome) ? [outcome.blocked] : outcome.remnants;
    warnOfRemnants(this.#context, remnants);
    return remnants;
  }
}
