import type { RunContext } from '../core/context.ts';
import { isBlocked } from '../core/errors.ts';
import { openRepository, type Repository } from '../git/repository.ts';
import { warnIfInterrupted } from '../workspace/interrupted.ts';
import { preview, type PreviewOptions } from './preview.ts';
import { toReport, type DeslopReport } from './report.ts';
import { indexOf, reportNoChanges, startRun, targetsOf, type Run, type RunOptions } from './run.ts';
import { resolveScope, type ScopeRequest } from './scope/request.ts';
import { snapshotScope, type ScopeSnapshot } from './scope/snapshot.ts';

export type CheckDeslopOptions = ScopeRequest & RunOptions & PreviewOptions;

async function checkSnapshot(
  run: Run,
  snapshot: ScopeSnapshot,
  options: PreviewOptions,
): Promise<DeslopReport> {
  if (snapshot.diffs.length === 0) {
    await indexOf(run, snapshot);
    return { ...(await reportNoChanges(run.repository, snapshot)), ...(options.diff && { diff: '' }) };
  }
  return preview(run, snapshot, await targetsOf(run, snapshot), options);
}

/** For hooks, so it is `quick` unless told otherwise. */
export async function checkIn(
  repository: Repository,
  context: RunContext,
  options: CheckDeslopOptions,
  // `check --base` runs in CI, where the cache is always cold and the result must not depend on the machine's speed.
  isHook = options.base === undefined,
): Promise<DeslopReport> {
  const scope = resolveScope(repository.root, context, options);
  if (isBlocked(scope)) return toReport(undefined, scope);
  const [run, snapshot] = await Promise.all([
    startRun(repository, context, options),
    snapshotScope(repository, scope),
  ]);
  run.isHook ||= isHook;
  return isBlocked(snapshot)
    ? toReport(scope, snapshot)
    : checkSnapshot(run, snapshot, { quick: true, ...options });
}

/** Reports on the scope's own content. It changes nothing and runs no code from the repository. */
export async function checkDeslop(
  context: RunContext,
  options: CheckDeslopOptions = {},
): Promise<DeslopReport> {
  const repository = await openRepository(context);
  await warnIfInterrupted(repository, context);
  return checkIn(repository, context, { ...options, quick: options.quick ?? false }, false);
}
