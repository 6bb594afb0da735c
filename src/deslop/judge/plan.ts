import { warn, type RunContext } from '../../core/context.ts';
import type { SkippedFile } from '../../core/diagnostics.ts';
import { isBlocked } from '../../core/errors.ts';
import type { BatchChoice } from '../../questions/batches.ts';
import { openRepository } from '../../git/repository.ts';
import { planOf, type Plan } from '../../questions/plan.ts';
import { warnIfInterrupted } from '../../workspace/interrupted.ts';
import { toReport, type DeslopReport } from '../report.ts';
import { reportNoChanges, startRun } from '../run.ts';
import { readLayers, refuseDirtyTargets } from '../scope/layers.ts';
import { resolveScope, type ScopeRequest } from '../scope/request.ts';
import { snapshotScope } from '../scope/snapshot.ts';
import { loadTargets } from '../scope/targets.ts';
import { INSTRUCTIONS } from './instructions.ts';
import { questionsFor, type DeslopQuestion } from './questions.ts';
import { plannedScopes, savedAnswers } from './saved.ts';
import { deslopAnswersSchema } from './schema.ts';

export interface PlanDeslopOptions extends ScopeRequest, BatchChoice {
  /** Forget the saved answers, and ask everything again. */
  again?: boolean;
}

export interface DeslopPlan extends Plan<DeslopQuestion> {
  status: 'PLAN';
  scope: DeslopReport['scope'];
  skipped: SkippedFile[];
}

const HOW_TO_REPLY =
  'Reply with JSON that matches answerSchema, to `wellkept deslop apply`. The edits are made when the last answer arrives.';

const MOST_SKIPPED_SHOWN = 20;

/** A scope that is empty or blocked gives its report, with no questions. */
export async function planDeslop(
  context: RunContext,
  options: PlanDeslopOptions = {},
): Promise<DeslopPlan | (DeslopReport & { questions: [] })> {
  const repository = await openRepository(context);
  await warnIfInterrupted(repository, context);
  const scope = resolveScope(repository.root, context, options);
  if (isBlocked(scope)) return { ...toReport(undefined, scope), questions: [] };
  const run = await startRun(repository, context, {});
  const snapshot = await snapshotScope(repository, scope);
  if (isBlocked(snapshot)) return { ...toReport(scope, snapshot), questions: [] };
  plannedScopes(repository).remember(snapshot.fingerprint, scope);
  if (snapshot.diffs.length === 0) return { ...(await reportNoChanges(repository, snapshot)), questions: [] };
  const dirty = refuseDirtyTargets(snapshot, await readLayers(repository, snapshot))?.blocked;
  if (dirty) warn(context, `apply will be blocked. ${dirty.message} ${dirty.remedy}`);

  const loaded = await loadTargets(repository, snapshot, { isExcluded: run.isExcluded, fromDisk: false });
  const { questions, skipped } = await questionsFor(run, loaded.targets);
  const saved = savedAnswers(repository, 'agent');
  if (options.again) saved.forget();
  const unasked = [...skipped, ...loaded.skipped].slice(0, MOST_SKIPPED_SHOWN);
  return planOf(
    { status: 'PLAN' as const, scope: scope.name, skipped: unasked },
    {
      fingerprint: snapshot.fingerprint,
      instructions: `${INSTRUCTIONS}\n${HOW_TO_REPLY}`,
      schema: deslopAnswersSchema,
      questions,
      answered: saved.read(),
    },
    options,
  );
}
