import { notify, type RunContext } from '../core/context.ts';
import type { Repository } from '../git/repository.ts';

/** Commit hooks get GIT_INDEX_FILE; every hook gets the two variables that git sets for its own children. */
export function isInsideHook({ env }: Repository): boolean {
  return Boolean(env.GIT_INDEX_FILE || env.PRE_COMMIT || (env.GIT_EXEC_PATH && env.GIT_PREFIX !== undefined));
}

/** In a hook the index may be a temporary one, and an edit would reach the commit or the real index but not both. */
export function mustOnlyCheck(repository: Repository, context: RunContext): boolean {
  const inHook = isInsideHook(repository);
  if (inHook)
    notify(context, 'Started by git, as in a hook: deslop only checks. Run it from your shell to edit.');
  return inHook;
}
