import type { RunContext } from '../core/context.ts';
import { isBlocked } from '../core/errors.ts';
import { openRepository, type Repository } from '../git/repository.ts';
import { warnIfInterrupted } from '../workspace/interrupted.ts';
import { preview, type PreviewOptions } from './preview.ts';
import { toReport, type DeslopReport } from './report.ts';
import { reportNoChanges, startRun, type Run, type RunOptions } from './run.ts';
import { resolveScope, type Scope, type ScopeRequest } from './scope/request.ts';
import { snapshotScope } from './scope/snapshot.ts';
import { loadTargets } from './scope/targets.ts';

export type CheckDeslopOptions = ScopeRequest & RunOptions & PreviewOptions;

async function checkScope(run: Run, scope: Scope, options: PreviewOptions): Promise<DeslopReport> {
  const snapshot = await snapshotScope(run.repository, scope);
  if (isBlocked(snapshot)) return toReport(scope, snapshot);
  if (snapshot.diffs.length === 0) {
    return { ...(await reportNoChanges(run.repository, snapshot)), ...(options.diff && { diff: '' }) };
  }
  const targets = await loadTargets(run.repository, snapshot, {
    isExcluded: run.isExcluded,
    fromDisk: false,
  });
  return preview(run, snapshot, targets, options);
}

export async function checkIn(
  repository: Repository,
  context: RunContext,
  options: CheckDeslopOptions,
): Promise<DeslopReport> {
  const scope = resolveScope(options);
  if (isBlocked(scope)) return toReport(undefined, scope);
  return checkScope(await startRun(repository, context, options), scope, options);
}

/** Reports on the scope's own content. It changes nothing and runs no code from the repository. */
export async function checkDeslop(
  context: RunContext,
  options: CheckDeslopOptions = {},
): Promise<DeslopReport> {
  const repository = await openRepository(context);
  await warnIfInterrupted(repository, context);
  return checkIn(repository, context, options);
}
