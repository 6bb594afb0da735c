import { progress } from '../core/context.ts';
import { comparePaths } from '../core/paths.ts';
import { findingsOf, inspect, isSkipped, type Judgment } from './inspect/inspect.ts';
import { DeslopLedger } from './ledger.ts';
import type { DeslopFinding, DeslopReport, Rejection } from './report.ts';
import { reportOn, type Run } from './run.ts';
import type { ScopeSnapshot } from './scope/snapshot.ts';
import type { Targets } from './scope/targets.ts';
import { patchFor, withheldFrom } from './verify/withheld.ts';

export interface PreviewOptions {
  /** Findings for review count too. */
  strict?: boolean;
  /** Add the patch that `deslop` would apply if its tests pass. */
  diff?: boolean;
  /** Once one fix is verified, list the other files' findings without trying their fixes. Those have no `fix`. */
  quick?: boolean;
}

/** What `deslop` would do. It writes nothing and runs nothing. */
export async function preview(
  run: Run,
  snapshot: ScopeSnapshot,
  { targets, skipped: unread }: Targets,
  { strict, diff, quick, judgments }: PreviewOptions & { judgments?: ReadonlyMap<string, Judgment> },
): Promise<DeslopReport> {
  const knownReach = new DeslopLedger(run.repository).reachLookup();
  const findings: DeslopFinding[][] = [];
  const rejected: Rejection[] = [];
  const skipped = [...unread];
  let patch = '';
  let unverified = '';
  let hasVerifiedFix = false;
  for (const [done, target] of targets.entries()) {
    progress(run.context, 'files inspected', done, targets.length);
    const reach = run.options.test === undefined ? knownReach(target) : undefined;
    // One verified fix settles that the check fails, so a hook never fails on a fix that deslop would refuse.
    const surveyOnly = quick && hasVerifiedFix && !diff;
    const planned = { judgment: judgments?.get(target.path), limits: reach && { reach } };
    const inspection = await inspect(run, target, { ...planned, surveyOnly });
    if (isSkipped(inspection)) {
      skipped.push(inspection);
      continue;
    }
    findings.push(findingsOf(target, inspection, 'fixable'));
    rejected.push(...inspection.rejected);
    hasVerifiedFix ||= inspection.text !== target.text;
    if (!diff) continue;
    patch += await patchFor(target, target.text, inspection.text);
    unverified += (await withheldFrom(run, [{ ...planned, target, inspection }])).patch;
  }
  const found = findings.flat();
  return reportOn(snapshot, {
    status:
      rejected.length > 0 || found.some(({ outcome }) => strict || outcome === 'fixable')
        ? 'FINDINGS'
        : 'CLEAN',
    findings: found,
    skipped: skipped.sort((a, b) => comparePaths(a.path, b.path)),
    ...(run.unchecked && { unchecked: run.unchecked }),
    ...(judgments && { rejected }),
    ...(diff && { diff: patch }),
    ...(unverified && { unverified }),
  });
}
