import { lstatSync, realpathSync, rmdirSync, rmSync } from 'node:fs';
import { basename, dirname, isAbsolute, resolve } from 'node:path';
import type { Blocked } from '../core/errors.ts';
import { isInside } from '../core/paths.ts';
import { listIndex, listTree, type TreeEntry } from '../git/listing.ts';
import { hashFiles, readBlobSizes } from '../git/objects.ts';
import { resolveCommit, type Repository } from '../git/repository.ts';
import { git } from '../git/run.ts';
import { temporarySibling } from './atomic.ts';
import { contentId, type Journal, type JournalFile, type JournalRecord } from './journal.ts';
import { setIndexEntries } from './stage.ts';
import { readTarget, writeTarget } from './target.ts';

export interface RolledBack {
  restored: string[];
  /** Files that someone else has changed since. `backup` holds their content from before the write. */
  leftAlone: { path: string; backup: string | undefined }[];
}

/** By content: as it was before the write, as wellkept wrote it, or anything else. */
export function stateOf(root: string, entry: JournalFile): 'original' | 'written' | 'foreign' {
  const file = resolve(root, entry.path);
  const stats = lstatSync(file, { throwIfNoEntry: false });
  // A link in place of the file, or of a folder above it, must not lead the restore elsewhere.
  if (stats && (!stats.isFile() || realpathSync(file) !== resolve(realpathSync(root), entry.path)))
    return 'foreign';
  const id = contentId(readTarget(file, entry.path));
  if (id === entry.before) return 'original';
  return entry.written.includes(id) ? 'written' : 'foreign';
}

/** Removes the folders that held nothing but this file. Git does not track them either. */
export function removeEmptyFolders(root: string, file: string): void {
  for (let folder = dirname(file); folder !== root && isInside(root, folder); folder = dirname(folder)) {
    try {
      rmdirSync(folder);
    } catch {
      return;
    }
  }
}

/** The written files that a later commit holds as they are: the user has taken those on. */
async function committedSince(
  repository: Repository,
  head: string,
  files: JournalFile[],
): Promise<Set<string>> {
  const present = files.filter(({ path, written }) => !isAbsolute(path) && written.at(-1) !== null);
  const paths = present.map(({ path }) => path);
  const [tree, onDisk] = await Promise.all([listTree(repository, head), hashFiles(repository, paths)]);
  return new Set(tree.filter(({ path, id }) => onDisk.get(path) === id).map(({ path }) => path));
}

async function restoreIndex(
  repository: Repository,
  journal: Journal,
  files: JournalFile[],
): Promise<Blocked | undefined> {
  const staged = files.filter((file) => file.index);
  const current = await listIndex(
    repository,
    staged.map(({ path }) => path),
  );
  const currentIds = new Map(current.filter(({ stage }) => stage === 0).map(({ path, id }) => [path, id]));
  const stored = await readBlobSizes(
    repository,
    staged.flatMap(({ index }) => index?.before ?? []),
  );
  const entries: TreeEntry[] = [];
  for (const { path, index, before } of staged) {
    if (!index || currentIds.get(path) !== index.after) continue;
    let id = index.before;
    if (!stored.has(id)) {
      const output = await git(
        repository,
        ['hash-object', '-w', '--stdin', `--path=${path}`],
        journal.readCopy(before),
      );
      id = output.toString().trim();
    }
    entries.push({ path, mode: index.mode, id });
  }
  return setIndexEntries(repository, entries);
}

/**
 * Takes back the pending record. A failed test, recovery and undo all come through here, and it can be
 * killed and run again at any point.
 */
export async function rollBack(
  repository: Repository,
  journal: Journal,
  record: JournalRecord,
  { keepCommitted }: { keepCommitted: boolean },
): Promise<RolledBack | Blocked> {
  const { root } = repository;
  const head = await resolveCommit(repository, 'HEAD');
  const headMoved = (head ?? null) !== record.head;
  // After a commit the index is that commit's, and no longer ours to restore.
  const refusal = headMoved ? undefined : await restoreIndex(repository, journal, record.files);
  if (refusal) return refusal;

  const written = record.files.filter((entry) => stateOf(root, entry) === 'written');
  const committed =
    head && headMoved && keepCommitted ? await committedSince(repository, head, written) : undefined;
  // The journal names the process whose temporary files a later recovery must clear.
  for (const { path } of record.files)
    rmSync(temporarySibling(resolve(root, path), record.pid), { force: true });
  if (record.pid !== process.pid) journal.writePending(record);

  const outcome: RolledBack = { restored: [], leftAlone: [] };
  for (const entry of record.files) {
    const { path, before, mode } = entry;
    const state = stateOf(root, entry);
    if (state === 'original') continue;
    if (state === 'foreign' || committed?.has(path)) {
      outcome.leftAlone.push({
        path,
        backup: before ? journal.keepBackup(before, basename(path)) : undefined,
      });
      continue;
    }
    writeTarget(resolve(root, path), path, journal.readCopy(before), mode ?? undefined);
    if (before === null) removeEmptyFolders(root, resolve(root, path));
    outcome.restored.push(path);
  }
  journal.dropPending();
  journal.prune();
  return outcome;
}

export function describeLeftAlone({ path, backup }: RolledBack['leftAlone'][number]): string {
  const where = backup ? ` Its content from before the write is in ${backup}.` : '';
  return `${path} has changed since wellkept wrote it, and was left alone.${where}`;
}
