import { warn, type RunContext } from '../core/context.ts';
import { blocked, isBlocked, type Blocked } from '../core/errors.ts';
import { listSome } from '../core/text.ts';
import { openRepository } from '../git/repository.ts';
import { Journal } from './journal.ts';
import { describeLeftAlone, rollBack, stateOf } from './rollback.ts';
import { withLock } from './workspace.ts';

export type UndoReport =
  | { status: 'SUCCESS'; command: string; restored: string[] }
  | { status: 'NO_CHANGES'; restored: [] }
  | Blocked;

/** Takes back an interrupted write if there is one, else the last finished one. */
export async function undo(context: RunContext): Promise<UndoReport> {
  const repository = await openRepository(context);
  const journal = new Journal(repository.stateDir);
  return withLock(repository, async (): Promise<UndoReport> => {
    const interrupted = journal.read('pending');
    const record = interrupted ?? journal.read('done');
    if (!record) return { status: 'NO_CHANGES', restored: [] };
    if (!interrupted) {
      const changed = record.files.filter((file) => stateOf(repository.root, file) === 'foreign');
      if (changed.length > 0) {
        return blocked(
          'dirty-target',
          `${listSome(changed.map(({ path }) => path))} changed after \`${record.label}\`, so nothing was undone.`,
          'Take back your later edits first, or revert by hand with `git diff` as a guide.',
        );
      }
      journal.move('done', 'pending');
    }
    const outcome = await rollBack(repository, journal, record, { keepCommitted: interrupted !== undefined });
    if (isBlocked(outcome)) {
      if (!interrupted) journal.move('pending', 'done');
      return outcome;
    }
    for (const file of outcome.leftAlone) warn(context, describeLeftAlone(file));
    return { status: 'SUCCESS', command: record.label, restored: outcome.restored };
  });
}
