import { warn, type RunContext } from '../core/context.ts';
import { blocked, isBlocked, type Blocked } from '../core/errors.ts';
import { listSome } from '../core/text.ts';
import { openRepository, resolveCommit, type Repository } from '../git/repository.ts';
import { CopiesInGit } from './copies-in-git.ts';
import { Journal, type JournalFile, type JournalRecord } from './journal.ts';
import { inIndex, warnOfRemnants } from './remnants.ts';
import { findStagedEdits, restoreIndex } from './restore-index.ts';
import { restoreFiles, rollBack, stateOf } from './rollback.ts';
import { canStage } from './stage.ts';
import { withLock } from './workspace.ts';

export type UndoReport =
  | { status: 'SUCCESS'; command: string; restored: string[] }
  | { status: 'NO_CHANGES'; restored: [] }
  | Blocked;

function pathsOf(files: readonly JournalFile[]): string {
  return listSome(files.map(({ path }) => path));
}

async function undoFinished(
  repository: Repository,
  context: RunContext,
  journal: Journal,
  record: JournalRecord,
): Promise<UndoReport> {
  const { root } = repository;
  const { label } = record;
  const states = new Map(record.files.map((file) => [file, stateOf(root, file)]));
  const changed = record.files.filter((file) => states.get(file) === 'foreign');
  if (changed.length > 0) {
    return blocked(
      'dirty-target',
      `${pathsOf(changed)} changed after \`${label}\`, so nothing was undone.`,
      'Take back your later edits first, or revert by hand with `git diff` as a guide. If you stashed the files or switched branches, go back first.',
    );
  }
  const head = await resolveCommit(repository, 'HEAD');
  const isOlderThanHead = (head ?? null) !== record.head;
  const staged = await findStagedEdits(
    repository,
    record,
    new CopiesInGit(repository, journal, record),
    head,
  );
  const ours = staged.filter(({ stagedBy }) => stagedBy === 'wellkept' && !isOlderThanHead);
  if (ours.length > 0 && !canStage(repository)) {
    return blocked(
      'read-only',
      `\`${label}\` staged its edits, and the git folder is read-only here, so nothing was undone.`,
      'Run `wellkept undo` outside the sandbox.',
    );
  }

  const inIndexToo = new Set(ours.map(({ file }) => file));
  const isPresent = (file: JournalFile): boolean => states.get(file) === 'written' || inIndexToo.has(file);
  const [present, absent] = [record.files.filter(isPresent), record.files.filter((file) => !isPresent(file))];
  if (absent.length > 0) {
    warn(
      context,
      `The edits of \`${label}\` are not in ${pathsOf(absent)} now. If you stashed them, \`wellkept undo\` still takes them back once they return.`,
    );
  }
  if (present.length === 0) return { status: 'NO_CHANGES', restored: [] };
  if (isOlderThanHead) {
    warn(
      context,
      `The last write, \`${label}\`, is older than the last commit. It is taken back in ${pathsOf(present)}, as an unstaged change; no commit changes.`,
    );
  }

  // While the record is pending, a kill is recovered like that of any other write.
  journal.write('pending', { ...record, head: head ?? null, files: present });
  const refusal = await restoreIndex(repository, journal, ours);
  if (refusal) {
    journal.drop('pending');
    return refusal;
  }
  if (absent.length > 0) journal.write('done', { ...record, files: absent });
  else journal.drop('done');
  const restored = restoreFiles(root, journal, present);
  journal.drop('pending');
  journal.prune();
  const stillStaged = staged.filter((edit) => !ours.includes(edit)).map(({ file }) => file.path);
  if (stillStaged.length > 0) warnOfRemnants(context, [inIndex(record, stillStaged)]);
  return { status: 'SUCCESS', command: label, restored };
}

/** Takes back an interrupted write if there is one, else the last finished one. */
export async function undo(context: RunContext): Promise<UndoReport> {
  const repository = await openRepository(context);
  const journal = new Journal(repository);
  return withLock(repository, async (): Promise<UndoReport> => {
    context.beforeWrite?.();
    const interrupted = journal.read('pending');
    if (!interrupted) {
      const record = journal.read('done');
      return record
        ? undoFinished(repository, context, journal, record)
        : { status: 'NO_CHANGES', restored: [] };
    }
    const outcome = await rollBack(repository, journal, interrupted);
    if (isBlocked(outcome)) return outcome;
    warnOfRemnants(context, outcome.remnants);
    return { status: 'SUCCESS', command: interrupted.label, restored: outcome.restored };
  });
}
