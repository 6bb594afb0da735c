import { warn, type RunContext } from '../core/context.ts';
import { isBlocked, type Blocked } from '../core/errors.ts';
import { plural } from '../core/text.ts';
import type { Repository } from '../git/repository.ts';
import { Journal } from './journal.ts';
import { acquireLock } from './lock.ts';
import { describeLeftAlone, rollBack } from './rollback.ts';
import type { FileChange } from './target.ts';
import { Transaction } from './transaction.ts';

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
  const lock = await acquireLock(repository.stateDir, waitMs);
  if (isBlocked(lock)) return lock;
  try {
    return await work();
  } finally {
    lock.release();
  }
}

async function recover(repository: Repository, context: RunContext): Promise<Blocked | undefined> {
  const journal = new Journal(repository.stateDir);
  const record = journal.read('pending');
  if (!record) return undefined;
  const outcome = await rollBack(repository, journal, record, { keepCommitted: true });
  if (isBlocked(outcome)) return outcome;
  warn(
    context,
    `An interrupted \`${record.label}\` was taken back: ${plural(outcome.restored.length, 'file')} restored.`,
  );
  for (const file of outcome.leftAlone) warn(context, describeLeftAlone(file));
  return undefined;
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
    try {
      return await work(transaction);
    } finally {
      await transaction.rollBack();
    }
  };
  return withLock(repository, run, waitMs);
}

/** For a command that plans, perhaps asks, and only then writes: call it before reading the files. */
export async function recoverFirst(
  repository: Repository,
  context: RunContext,
): Promise<Blocked | undefined> {
  if (!new Journal(repository.stateDir).has('pending')) return undefined;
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
    const refusal = transaction.put(changes);
    if (!refusal) transaction.commit();
    return refusal;
  });
}
