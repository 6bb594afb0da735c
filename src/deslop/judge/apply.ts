import type { RunContext } from '../../core/context.ts';
import { blocked, isBlocked } from '../../core/errors.ts';
import { plural } from '../../core/text.ts';
import { openRepository, type Repository } from '../../git/repository.ts';
import { receiveAnswers } from '../../questions/answers.ts';
import { recoverFirst } from '../../workspace/workspace.ts';
import { editFlags } from '../diagnostics.ts';
import { STALE_PLAN } from '../edit.ts';
import { mustOnlyCheck } from '../inside-hook.ts';
import { toReport, type DeslopReport } from '../report.ts';
import { reportNoChanges, reportOn, startRun, targetsOf, type Run, type RunOptions } from '../run.ts';
import type { Judgment } from '../inspect/inspect.ts';
import { scopeFlags, type Scope } from '../scope/request.ts';
import { snapshotScope, type ScopeSnapshot } from '../scope/snapshot.ts';
import { carryOver } from './carry-over.ts';
import { conclude, isTerminal } from './conclude.ts';
import { judgmentsFrom } from './judgments.ts';
import { planFor, type DeslopPlan } from './plan.ts';
import { questionIdsOf, withUnasked } from './questions.ts';
import { plannedScopes, savedAnswers } from './saved.ts';
import { deslopAnswersSchema, type HunkAnswer } from './schema.ts';

export interface ApplyDeslopOptions extends RunOptions {
  /** JSON documents in the form of the plan's `answerSchema`. They are validated here. */
  answers: readonly unknown[];
  /** Preview the edits in the report's `diff`, and write nothing. */
  diff?: boolean;
}

export interface ApplyDeslopReport extends DeslopReport {
  /** With the block `incomplete`: the next open batch, so that no further `plan` is needed. */
  next?: Pick<DeslopPlan, 'openBatches' | 'batch' | 'questions'>;
}

const PAYLOAD = {
  name: 'The answer',
  remedy: 'Send JSON that matches the "answerSchema" of `wellkept deslop plan`.',
};

/** The ledger is disposable, so a plan that it has forgotten is looked for in the scopes that need no branch. */
async function findPlanned(
  repository: Repository,
  fingerprint: string,
): Promise<ScopeSnapshot | DeslopReport> {
  const { continued, ...planned } = plannedScopes(repository).recall(fingerprint) ?? {};
  if (continued) {
    const snapshot = await snapshotScope(repository, continued.scope);
    if (!isBlocked(snapshot) && snapshot.fingerprint === continued.fingerprint) return snapshot;
  }
  const known = 'name' in planned ? (planned as Scope) : undefined;
  const scopes: Scope[] = known
    ? [known]
    : [{ name: 'staged' }, { name: 'unstaged' }, { name: 'uncommitted' }];
  for (const scope of scopes) {
    const snapshot = await snapshotScope(repository, scope);
    if (isBlocked(snapshot)) return toReport(scope, snapshot);
    if (snapshot.fingerprint === fingerprint) return snapshot;
    if (known) return reportOn(snapshot, STALE_PLAN);
  }
  return toReport(undefined, STALE_PLAN);
}

/** Keeps a blocked run's unused answers under its plan, and says how to use them. */
async function withWayOn(
  run: Run,
  plan: { fingerprint: string; scope: Scope },
  report: DeslopReport,
  judgments: ReadonlyMap<string, Judgment>,
): Promise<DeslopReport> {
  const block = report.blocked;
  if (block?.code !== 'no-test' && block?.code !== 'test-failed') return report;
  const carried = report.edited.length > 0 ? await carryOver(run, plan.scope, report, judgments) : undefined;
  if (carried) {
    const plans = plannedScopes(run.repository);
    const { scope, fingerprint } = carried.snapshot;
    savedAnswers(run.repository, 'agent').save(carried.answers);
    plans.remember(plan.fingerprint, {
      ...(plans.recall(plan.fingerprint) ?? plan.scope),
      continued: { scope, fingerprint },
    });
  }
  const command = (verify = run.options.verify): string =>
    [
      `wellkept deslop apply --plan ${plan.fingerprint}`,
      ...editFlags({ only: run.options.only, verify }),
    ].join(' ');
  const offer = block.remedy.replace('`--verify proof`', () => `\`${command('proof')}\``);
  const remedy = report.provable
    ? offer
    : `${offer} The answers are saved: add the option to \`${command()}\`.`;
  return { ...report, fingerprint: plan.fingerprint, blocked: { ...block, remedy } };
}

/** Saves the answers. Once no question is open, makes their edits and the built-in ones. */
export async function applyDeslop(
  context: RunContext,
  options: ApplyDeslopOptions,
): Promise<ApplyDeslopReport> {
  const { answers: documents, diff } = options;
  const { fingerprint, isMixed, answers: given } = receiveAnswers(deslopAnswersSchema, documents, PAYLOAD);
  const repository = await openRepository(context);
  const run = await startRun(repository, context, options, true);
  const previewOnly = diff || mustOnlyCheck(repository, context);
  const unrecovered = previewOnly ? undefined : await recoverFirst(repository, context);
  if (unrecovered) return toReport(undefined, unrecovered);

  const snapshot = await findPlanned(repository, fingerprint);
  if ('status' in snapshot) return snapshot;
  if (isMixed) return reportOn(snapshot, STALE_PLAN);
  if (snapshot.diffs.length === 0) return reportNoChanges(repository, snapshot);

  const loaded = await targetsOf(run, snapshot);
  const { pathById, skipped } = await questionIdsOf(run, loaded.targets);
  // After a carry-over the hunks have new ids, and their answers are saved already.
  const isContinued = snapshot.fingerprint !== fingerprint;
  const strays = given
    .filter(({ id }) => !isContinued && !pathById.has(id))
    .map(({ id }) => ({ id, reason: 'No question has this id.' }));
  const received = given.filter(({ id }) => pathById.has(id));
  const saved = savedAnswers(repository, 'agent');
  saved.save(received);

  const answers = saved.read();
  const unanswered = [...pathById.keys()].filter((id) => !answers.has(id));
  if (unanswered.length > 0) {
    const judgments = await judgmentsFrom(
      run,
      snapshot,
      loaded.targets,
      new Map(received.map((answer) => [answer.id, answer])),
    );
    const message = `The answers are saved, and ${plural(unanswered.length, 'question is', 'questions are')} still open.`;
    const remedy = `Answer the questions in "next". \`wellkept deslop plan ${scopeFlags(snapshot.scope)}\` prints all that are open.`;
    const { openBatches, batch, questions } = await planFor(run, snapshot, loaded, { next: true });
    const report = reportOn(snapshot, {
      ...blocked('incomplete', message, remedy),
      unanswered,
      rejected: [...strays, ...[...judgments.values()].flatMap(({ rejected }) => rejected)],
    });
    return { ...report, next: { openBatches, batch, questions } };
  }

  const { report, judgments } = await conclude(run, { snapshot, loaded }, answers, previewOnly);
  const hasEnded = isTerminal(report, previewOnly);
  if (hasEnded || report.edited.length > 0) {
    // A clean hunk stays clean, and a block may be retried. But after an undo, no edit may come back unseen.
    const stillHolds = ({ id, edits }: HunkAnswer): boolean => {
      const path = pathById.get(id);
      return path !== undefined && (edits.length === 0 || !(hasEnded || report.edited.includes(path)));
    };
    saved.forget(stillHolds);
  }
  const rejected = [...strays, ...(report.rejected ?? [])];
  const whole = withUnasked(snapshot, { ...report, judge: 'agent', rejected }, skipped);
  return withWayOn(run, { fingerprint, scope: snapshot.scope }, whole, judgments);
}
