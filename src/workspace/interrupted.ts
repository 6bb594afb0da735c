import { warn, type RunContext } from '../core/context.ts';
import type { Repository } from '../git/repository.ts';
import { Journal } from './journal.ts';

/** A reading command never recovers. It only says that the files may be half written. */
export async function warnIfInterrupted(repository: Repository, context: RunContext): Promise<void> {
  if (!new Journal(repository).has('pending')) return;
  const { isLocked } = await import('./lock.ts');
  if (isLocked(repository.state)) return;
  warn(
    context,
    'A wellkept write was interrupted, and its unverified edits may still be in place. Run `wellkept undo` to take it back; any writing command does so too.',
  );
}
