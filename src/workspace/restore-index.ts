import { isAbsolute } from 'node:path';
import type { Blocked } from '../core/errors.ts';
import { listIndex, type TreeEntry } from '../git/listing.ts';
import { blobId, readBlobSizes } from '../git/objects.ts';
import type { Repository } from '../git/repository.ts';
import { git } from '../git/run.ts';
import type { CopiesInGit } from './copies-in-git.ts';
import type { Journal, JournalFile, JournalRecord } from './journal.ts';
import { setIndexEntries } from './stage.ts';

/** An index entry that holds an edit of a write. */
export interface StagedEdit {
  file: JournalFile;
  /** The entry's present mode, which the user may have changed since. */
  mode: string;
  /** `unknown` is for a journal that does not say what the index held before. */
  stagedBy: 'wellkept' | 'user' | 'unknown';
}

/** An entry that a commit since has taken on is left out: it is that commit's now. */
export async function findStagedEdits(
  repository: Repository,
  record: JournalRecord,
  copies: CopiesInGit,
  head: string | undefined,
): Promise<StagedEdit[]> {
  const files = new Map(
    record.files.filter(({ path }) => !isAbsolute(path)).map((file) => [file.path, file]),
  );
  const committed = await copies.blobsIn(head === record.head ? undefined : head);
  const edits: StagedEdit[] = [];
  for (const { path, id, mode, stage } of await listIndex(repository, [...files.keys()])) {
    const file = files.get(path);
    if (!file || stage > 0 || committed.get(path) === id) continue;
    if (file.index?.after === id) edits.push({ file, mode, stagedBy: 'wellkept' });
    else if (file.stagedAtStart === undefined) {
      if (await copies.newVersionIn(file, id)) edits.push({ file, mode, stagedBy: 'unknown' });
    } else if (await copies.versionIn(file, id)) edits.push({ file, mode, stagedBy: 'user' });
  }
  return edits;
}

/** Stages each file's content from before the write, which is also what a user's `git add` was meant to stage. */
export async function restoreIndex(
  repository: Repository,
  journal: Journal,
  edits: readonly StagedEdit[],
): Promise<Blocked | undefined> {
  const earlierIds = edits.map(({ file: { index, stagedAtStart, before }, stagedBy }) => {
    if (stagedBy === 'wellkept') return index?.before;
    const bytes = journal.readCopy(before);
    return bytes && blobId(repository, bytes) === stagedAtStart ? stagedAtStart : undefined;
  });
  const stored = await readBlobSizes(
    repository,
    earlierIds.filter((id) => id !== undefined),
  );
  const entries: TreeEntry[] = [];
  for (const [at, { file, mode }] of edits.entries()) {
    let id = earlierIds[at];
    if (!id || !stored.has(id)) {
      const args = ['-c', 'core.safecrlf=false', 'hash-object', '-w', '--stdin', `--path=${file.path}`];
      id = (await git(repository, args, journal.readCopy(file.before))).toString().trim();
    }
    entries.push({ path: file.path, mode, id });
  }
  return setIndexEntries(repository, entries);
}
