import { lstatSync, realpathSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { WellkeptError, type Blocked } from '../core/errors.ts';
import { attempt } from '../core/files.ts';
import { isInside } from '../core/paths.ts';
import { listSome } from '../core/text.ts';
import { resolveCommit, type Repository } from '../git/repository.ts';
import { temporarySibling } from './atomic.ts';
import { CopiesInGit } from './copies-in-git.ts';
import { contentId, type Journal, type JournalFile, type JournalRecord } from './journal.ts';
import { inChangedFile, inCommit, inIndex, type Remnant } from './remnants.ts';
import { findStagedEdits, restoreIndex } from './restore-index.ts';
import { canStage } from './stage.ts';
import { readTarget, writeTarget } from './target.ts';

export interface RolledBack {
  restored: string[];
  remnants: Remnant[];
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

/** Gives the files that are as wellkept wrote them their earlier content, and returns their paths. */
export function restoreFiles(root: string, journal: Journal, files: readonly JournalFile[]): string[] {
  const written = files.filter((entry) => stateOf(root, entry) === 'written');
  return written.flatMap((entry) => {
    const { path, before, mode } = entry;
    // Restoring a file also restores its hard links, and an editor may have saved meanwhile.
    const state = stateOf(root, entry);
    if (state === 'written')
      writeTarget(resolve(root, path), path, journal.readCopy(before), mode ?? undefined);
    if (before === null) removeEmptyFolders(root, resolve(root, path));
    return state === 'foreign' ? [] : [path];
  });
}

async function rollBackLayers(
  repository: Repository,
  journal: Journal,
  record: JournalRecord,
): Promise<RolledBack | Blocked> {
  const { root } = repository;
  // The journal names the process whose temporary files a later recovery must clear.
  for (const { path } of record.files)
    attempt(() => rmSync(temporarySibling(resolve(root, path), record.pid), { recursive: true }));
  if (record.pid !== process.pid) journal.write('pending', record);

  const head = await resolveCommit(repository, 'HEAD');
  const copies = new CopiesInGit(repository, journal, record);
  const holders = await copies.holders(head);
  // What the user has committed stays in the file too, so that the worktree does not change behind the commit.
  const committed = holders.find(({ kind }) => kind === 'head')?.versions;
  const uncommitted = record.files.filter(
    ({ path }) =>
      !committed?.has(path) ||
      committed.get(path) !== attempt(() => contentId(readTarget(resolve(root, path), path))),
  );
  const restored = restoreFiles(root, journal, uncommitted);

  const staged = await findStagedEdits(repository, record, copies, head);
  const mayStage = staged.length > 0 && canStage(repository);
  const restorable = staged.filter(({ file, stagedBy }) => mayStage && file.before && stagedBy !== 'unknown');
  const refusal = await restoreIndex(repository, journal, restorable);
  if (refusal) return withEditsLeft(refusal, record);

  const pathsIn = (state: ReturnType<typeof stateOf>): Set<string> =>
    new Set(record.files.filter((entry) => stateOf(root, entry) === state).map(({ path }) => path));
  const [original, foreign] = [pathsIn('original'), pathsIn('foreign')];
  const stillStaged = staged.filter((edit) => !restorable.includes(edit)).map(({ file }) => file.path);
  const remnants = stillStaged.length > 0 ? [inIndex(record, stillStaged)] : [];
  for (const holder of holders) remnants.push(await inCommit(journal, record, holder, original));
  for (const file of record.files) {
    if (foreign.has(file.path) && !holders.some(({ versions }) => versions.has(file.path)))
      remnants.push(await inChangedFile(journal, file));
  }
  journal.drop('pending');
  journal.prune();
  return { restored, remnants };
}

const FINISH = '`wellkept undo` then takes the edits back.';

function withEditsLeft({ status, blocked }: Blocked, { label }: JournalRecord): Blocked {
  const message = `${blocked.message} The index still holds unverified edits of \`${label}\`.`;
  return { status, blocked: { ...blocked, message, remedy: `${blocked.remedy} ${FINISH}` } };
}

/**
 * Takes back an unfinished write, from the files and from the index, and tells where else its edits have got to.
 * It can be killed and run again at any point.
 */
export async function rollBack(
  repository: Repository,
  journal: Journal,
  record: JournalRecord,
): Promise<RolledBack | Blocked> {
  try {
    return await rollBackLayers(repository, journal, record);
  } catch (error) {
    if (!(error instanceof WellkeptError)) throw error;
    const left = record.files.filter(
      (entry) => attempt(() => stateOf(repository.root, entry)) !== 'original',
    );
    const where =
      left.length > 0 ? `remain in ${listSome(left.map(({ path }) => path))}` : 'may remain in git';
    throw new WellkeptError(
      `${error.message} Unverified edits of \`${record.label}\` ${where}.`,
      `${error.remedy.replace(/ and run the command again/, '')} ${FINISH}`,
    );
  }
}
