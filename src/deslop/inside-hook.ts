import { notify, type RunContext } from '../core/context.ts';
import type { Repository } from '../git/repository.ts';

/**
 * In a hook the index may be a temporary one, and an edit would reach the commit or the real index but not both.
 * Commit hooks get GIT_INDEX_FILE; every hook gets the two variables that git sets for its own children.
 */
export function mustOnlyCheck({ env }: Repository, context: RunContext): boolean {
  const inHook = Boolean(
    env.GIT_INDEX_FILE || env.PRE_COMMIT || (env.GIT_EXEC_PATH && env.GIT_PREFIX !== undefined),
  );
  if (inHook)
    notify(context, 'Started by git, as in a hook: deslop only checks. Run it from your shell to edit.');
  return inHook;
}
