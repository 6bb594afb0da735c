import { warn, type RunContext } from '../core/context.ts';
import { isBlocked, WellkeptError, type Blocked } from '../core/errors.ts';
import { plural } from '../core/text.ts';
import type { Repository } from '../git/repository.ts';
import { Journal } from './journal.ts';
import { acquireLock } from './lock.ts';
import { warnOfRemnants, type Remnant } from './remnants.ts';
import { rollBack } from './rollback.ts';
import type { FileChange } from './target.ts';
import { INTERRUPTED, Transaction } from './transaction.ts';

export interface WriteOptions {
  /** The command, as `undo` and recovery name it: "rules format". */
  label: string;
  /** How long to wait for another run's lock. */
  waitMs?: number;
}

const DEFAULT_WAIT_MS = 15_000;

export async function withLock<T>(
  repository: Repository,
  work: () => Promise<T>,
  waitMs = DEFAULT_WAIT_MS,
): Promise<T | Blocked> {
  const lock = await acquireLock(repository.state, waitMs);
  if (isBlocked(lock)) return lock;
  try {
    return await work();
  } finally {
    lock.release();
  }
}

async function recover(repository: Repository, context: RunContext): Promise<Blocked | undefined> {
  const journal = new Journal(repository);
  const record = journal.read('pending');
  if (!record) return undefined;
  context.beforeWrite?.();
  const outcome = await rollBack(repository, journal, record);
  if (isBlocked(outcome)) return outcome;
  warn(
    context,
    `An interrupted \`${record.label}\` was taken back: ${plural(outcome.restored.length, 'file')} restored.`,
  );
  warnOfRemnants(context, outcome.remnants);
  return undefined;
}

/** Only the rollback knows what became of the edits, and whoever reads just the refusal must learn it. */
function withFateOfEdits<T>(result: T, remnants: readonly Remnant[] | undefined): T {
  if (!remnants || !isBlocked(result)) return result;
  const { code, message, remedy } = result.blocked;
  const isWhole = remnants.length === 0;
  const fate = isWhole ? 'Every edit was taken back.' : remnants.map((left) => left.message).join(' ');
  const remedies = isWhole ? remedy : remnants.map((left) => left.remedy).join(' ');
  return { ...result, blocked: { code, message: `${message} ${fate}`, remedy: remedies } };
}

/**
 * Takes the lock, recovers from an interrupted write, then runs `work`, which should read its inputs only now.
 * Whatever `work` has not committed when it returns or throws is taken back.
 */
export function withTransaction<T>(
  repository: Repository,
  context: RunContext,
  { label, waitMs }: WriteOptions,
  work: (transaction: Transaction) => Promise<T>,
): Promise<T | Blocked> {
  const run = async (): Promise<T | Blocked> => {
    const refusal = await recover(repository, context);
    if (refusal) return refusal;
    const transaction = new Transaction(repository, context, label);
    let result: T | Blocked;
    try {
      result = await work(transaction);
    } catch (error) {
      // Ctrl-C reaches git too, which then fails.
      if (context.signal?.aborted && error instanceof WellkeptError) result = INTERRUPTED;
      else {
        await transaction.rollBack();
        throw error;
      }
    }
    return withFateOfEdits(result, await transaction.rollBack());
  };
  return withLock(repository, run, waitMs);
}

/** For a command that plans, perhaps asks, and only then writes: call it before reading the files. */
export async function recoverFirst(
  repository: Repository,
  context: RunContext,
): Promise<Blocked | undefined> {
  if (!new Journal(repository).has('pending')) return undefined;
  return withLock(repository, () => recover(repository, context));
}

/** Writes all the files or none, as one step that `undo` takes back. */
export function writeFiles(
  repository: Repository,
  context: RunContext,
  label: string,
  changes: readonly FileChange[],
): Promise<Blocked | undefined> {
  return withTransaction(repository, context, { label }, async (transaction) => {
    await transaction.watchIndex(changes.map(({ path }) => path));
    const refusal = transaction.put(changes) ?? (await transaction.confirmNotInterrupted());
    if (!refusal) transaction.commit();
    return refusal;
  });
}
