import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { warn, type RunContext } from '../core/context.ts';
import type { Repository } from '../git/repository.ts';

/** A reading command never recovers. It only says that the files may be half written. */
export async function warnIfInterrupted(repository: Repository, context: RunContext): Promise<void> {
  if (!existsSync(join(repository.stateDir, 'journal', 'pending.json'))) return;
  const { isLocked } = await import('./lock.ts');
  if (isLocked(repository.stateDir)) return;
  warn(
    context,
    'A wellkept write was interrupted. Run `wellkept undo` to take it back; any writing command does so too.',
  );
}
