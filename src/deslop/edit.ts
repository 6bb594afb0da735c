import { setImmediate as yieldToSignals } from 'node:timers/promises';
import { progress, warn } from '../core/context.ts';
import type { SkippedFile } from '../core/diagnostics.ts';
import { blocked, isBlocked, type Blocked } from '../core/errors.ts';
import { comparePaths } from '../core/paths.ts';
import { encodeText } from '../core/text.ts';
import { blobId, hashFiles } from '../git/objects.ts';
import { INTERRUPTED, type Transaction } from '../workspace/transaction.ts';
import { withTransaction } from '../workspace/workspace.ts';
import { findingsOf, inspect, isSkipped, NO_JUDGMENT, type Judgment } from './inspect/inspect.ts';
import { DeslopLedger } from './ledger.ts';
import { toReport, type DeslopReport } from './report.ts';
import { reportNoChanges, reportOn, targetsOf, type Run } from './run.ts';
import { readsDisk } from './scope/diff.ts';
import { otherScopes, readLayers, refuseDirtyTargets, unstagedWorkIn, type Layers } from './scope/layers.ts';
import type { Scope } from './scope/request.ts';
import { snapshotScope, type ScopeSnapshot } from './scope/snapshot.ts';
import type { Target } from './scope/targets.ts';
import { auditEdits } from './verify/audit.ts';
import { explained } from './verify/blocks.ts';
import { refuseEscapedEdits } from './verify/interference.ts';
import { refuseReadOnlyIndex, skipUnwritable } from './verify/writable.ts';
import { writeAndVerify } from './verify/verify.ts';
import { withheldFrom } from './verify/withheld.ts';
import { Work } from './verify/work.ts';

/** A judge's say in a run: the diff that it saw, and its answers checked against the files on disk. */
export interface Judging {
  fingerprint: string;
  judge(targets: Target[]): Promise<ReadonlyMap<string, Judgment>>;
}

// The other run may be in its tests for minutes, and will change the scope anyway.
const LOCK_WAIT_MS = 500;

export const STALE_PLAN = blocked(
  'stale-plan',
  'The diff has changed since the plan was made.',
  'Run `wellkept deslop plan` again. It keeps the answers for unchanged hunks.',
);

async function inspectAll(
  run: Run,
  targets: readonly Target[],
  judgments: ReadonlyMap<string, Judgment> | undefined,
): Promise<{ works: Work[]; skipped: SkippedFile[]; resumed: number }> {
  const ledger = new DeslopLedger(run.repository).progress(run);
  const result = { works: [] as Work[], skipped: [] as SkippedFile[], resumed: 0 };
  for (const [done, target] of targets.entries()) {
    await yieldToSignals();
    if (run.context.signal?.aborted) break;
    progress(run.context, 'files inspected', done, targets.length);
    const judgment = judgments?.get(target.path) ?? NO_JUDGMENT;
    const recalled = ledger.recall(target, judgment);
    const inspection = recalled ?? (await inspect(run, target, { judgment, marksProved: true }));
    if (isSkipped(inspection)) {
      result.skipped.push(inspection);
      continue;
    }
    if (recalled) result.resumed++;
    // Whether a test exists does not follow from the file, so that outcome is worked out afresh.
    else if (inspection.missingTest === undefined) ledger.record(target, judgment, inspection);
    const work = new Work(target, judgment, inspection);
    const unwritable = skipUnwritable(run, work);
    if (unwritable) result.skipped.push(unwritable);
    else result.works.push(work);
  }
  return result;
}

/** Git's status can miss an edit, as under `core.ignoreStat`. Its hashes cannot. */
async function refuseHiddenWork(
  run: Run,
  snapshot: ScopeSnapshot,
  works: readonly Work[],
): Promise<Blocked | undefined> {
  const expected = new Map(snapshot.diffs.map(({ path, after }) => [path, after?.id]));
  const unlikeBlob = works
    .filter(({ isEdited }) => isEdited)
    .filter(
      ({ path, target }) =>
        blobId(run.repository, encodeText(target.text, target.encoding)) !== expected.get(path),
    );
  const ids = await hashFiles(
    run.repository,
    unlikeBlob.map(({ path }) => path),
  );
  const dirty = [...ids].filter(([path, id]) => id !== expected.get(path)).map(([path]) => path);
  return dirty.length > 0 && !readsDisk(snapshot.comparison) ? unstagedWorkIn(dirty) : undefined;
}

async function editLocked(
  run: Run,
  transaction: Transaction,
  { snapshot, layers }: { snapshot: ScopeSnapshot; layers: Layers },
  judging: Judging | undefined,
): Promise<Parameters<typeof reportOn>[1]> {
  const { repository, context } = run;
  const loaded = await targetsOf(run, snapshot, { fromDisk: true });
  const { works, skipped, resumed } = await inspectAll(
    run,
    loaded.targets,
    await judging?.judge(loaded.targets),
  );
  const unfit = context.signal?.aborted
    ? INTERRUPTED
    : ((await refuseHiddenWork(run, snapshot, works)) ??
      refuseReadOnlyIndex(run, snapshot, works, judging !== undefined));
  if (unfit) return unfit;

  await transaction.watchIndex(works.map(({ path }) => path));
  const { tests, refuted, block, refusal } = await writeAndVerify(run, transaction, works);
  const isStaged = snapshot.scope.name === 'staged';
  const planned = new Map(layers.index.map(({ path, id }) => [path, id]));
  const escaped =
    tests.length > 0 && refusal !== INTERRUPTED
      ? await refuseEscapedEdits(repository, works, planned)
      : undefined;
  const unwritten =
    escaped ?? refusal ?? (isStaged ? await transaction.stage(planned) : transaction.confirmUnchanged());
  if (unwritten) return { ...unwritten, tests };

  const changed = works.filter(({ isEdited }) => isEdited);
  const audit = changed.length > 0 ? await auditEdits(run, snapshot, changed, layers.index) : undefined;
  if (audit?.layersKept === false) {
    const message = 'The index changed while deslop ran.';
    return { ...blocked('stale-plan', message, 'Run it again.'), tests, audit };
  }
  const interruption = await transaction.confirmNotInterrupted();
  if (interruption) return { ...interruption, tests };
  transaction.commit();
  if (audit && !(audit.instancesGone && audit.noNewSlop)) {
    warn(
      context,
      'The edited diff has findings that the plan did not foresee. Run deslop again to see them.',
    );
  }

  const ledger = new DeslopLedger(repository);
  for (const work of refuted)
    ledger.rememberReach(work.path, work.inspection.text, work.limits.reach ?? 'comment');
  ledger.forgetProgress();
  const rejected = works.flatMap(({ inspection }) => inspection.rejected);
  const withheld = await withheldFrom(run, works);
  const outcome = { run, scope: snapshot.scope, works, withheld, isChosen: judging !== undefined };
  // A judge saw clutter, even if every one of its edits was refused.
  const unchanged = rejected.length > 0 ? 'FINDINGS' : 'CLEAN';
  const edited = changed.map(({ path }) => path);
  return {
    status: edited.length > 0 ? 'SUCCESS' : unchanged,
    ...(block && { status: 'BLOCKED', blocked: explained(block, outcome), provable: withheld.proved }),
    ...(withheld.patch && { unverified: withheld.patch }),
    findings: works.flatMap(({ target, inspection }) => findingsOf(target, inspection, 'fixed')),
    skipped: [...loaded.skipped, ...skipped].sort((a, b) => comparePaths(a.path, b.path)),
    tests,
    edited,
    staged: isStaged ? edited : [],
    ...(audit && { audit }),
    ...(judging && { rejected }),
    ...(resumed > 0 && { resumed }),
  };
}

/** The four steps, in one transaction: record the scope, inspect it, edit, then verify and audit. */
export async function editScope(run: Run, scope: Scope, judging?: Judging): Promise<DeslopReport> {
  const { repository, context } = run;
  const steps = async (transaction: Transaction): Promise<DeslopReport> => {
    const snapshot = await snapshotScope(repository, scope);
    if (isBlocked(snapshot)) return toReport(scope, snapshot);
    if (judging && judging.fingerprint !== snapshot.fingerprint) return reportOn(snapshot, STALE_PLAN);
    if (snapshot.diffs.length === 0) return reportNoChanges(repository, snapshot);
    const layers = await readLayers(repository, snapshot);
    const outcome =
      refuseDirtyTargets(snapshot, layers) ??
      (await editLocked(run, transaction, { snapshot, layers }, judging));
    return reportOn(snapshot, { ...outcome, otherScopes: otherScopes(scope, layers) });
  };
  const result = await withTransaction(repository, context, { label: 'deslop', waitMs: LOCK_WAIT_MS }, steps);
  return 'files' in result ? result : toReport(scope, result);
}
