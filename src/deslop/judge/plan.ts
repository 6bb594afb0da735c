import { warn, type RunContext } from '../../core/context.ts';
import type { SkippedFile } from '../../core/diagnostics.ts';
import { isBlocked } from '../../core/errors.ts';
import type { BatchChoice } from '../../questions/batches.ts';
import { openRepository } from '../../git/repository.ts';
import { planOf, type Plan } from '../../questions/plan.ts';
import { warnIfInterrupted } from '../../workspace/interrupted.ts';
import { toReport, type DeslopReport } from '../report.ts';
import { reportNoChanges, startRun, targetsOf, type Run } from '../run.ts';
import { readLayers, refuseDirtyTargets } from '../scope/layers.ts';
import { resolveScope, type ScopeRequest } from '../scope/request.ts';
import { snapshotScope, type ScopeSnapshot } from '../scope/snapshot.ts';
import type { Targets } from '../scope/targets.ts';
import { instructionsWith } from './instructions.ts';
import { projectRulesFor, type ProjectRules } from './project-rules.ts';
import { questionsFor, type DeslopQuestion } from './questions.ts';
import { plannedScopes, savedAnswers } from './saved.ts';
import { deslopAnswersSchema } from './schema.ts';
import { warnOfReadOnlyIndex } from '../verify/writable.ts';

export interface PlanDeslopOptions extends ScopeRequest, BatchChoice {
  /** Forget the saved answers and the findings that were kept, and ask everything again. */
  again?: boolean;
}

export interface DeslopPlan extends Plan<DeslopQuestion> {
  status: 'PLAN';
  scope: DeslopReport['scope'];
  skipped: SkippedFile[];
  /** The project's instruction files that govern the changed files. */
  projectRules?: ProjectRules[];
}

const HOW_TO_REPLY = 'Reply with JSON that matches answerSchema, to `wellkept deslop apply`.';

const MOST_SKIPPED_SHOWN = 20;
// With the instructions and the project's rules, a batch stays under the 30,000 characters that Claude Code shows.
const QUESTION_CHARACTERS = 19_000;

export async function planFor(
  run: Run,
  snapshot: ScopeSnapshot,
  loaded: Targets,
  choice: BatchChoice,
): Promise<DeslopPlan> {
  const { questions, skipped } = await questionsFor(run, loaded.targets);
  const projectRules = await projectRulesFor(run, loaded.targets);
  return planOf(
    {
      status: 'PLAN' as const,
      scope: snapshot.scope.name,
      skipped: [...skipped, ...loaded.skipped].slice(0, MOST_SKIPPED_SHOWN),
      ...(projectRules.length > 0 && { projectRules }),
    },
    {
      fingerprint: snapshot.fingerprint,
      instructions: `${instructionsWith(projectRules)}\n${HOW_TO_REPLY}`,
      schema: deslopAnswersSchema,
      questions,
      answered: savedAnswers(run.repository, 'agent').read(),
      // The same for every plan, so that a change to the project's rules moves no question to another batch.
      room: QUESTION_CHARACTERS,
    },
    choice,
  );
}

/** A scope that is empty or blocked gives its report, with no questions. */
export async function planDeslop(
  context: RunContext,
  options: PlanDeslopOptions = {},
): Promise<DeslopPlan | (DeslopReport & { questions: [] })> {
  const repository = await openRepository(context);
  await warnIfInterrupted(repository, context);
  const scope = resolveScope(repository.root, context, options);
  if (isBlocked(scope)) return { ...toReport(undefined, scope), questions: [] };
  const run = await startRun(repository, context, {}, true);
  const snapshot = await snapshotScope(repository, scope);
  if (isBlocked(snapshot)) return { ...toReport(scope, snapshot), questions: [] };
  plannedScopes(repository).remember(snapshot.fingerprint, scope);
  if (snapshot.diffs.length === 0) return { ...(await reportNoChanges(repository, snapshot)), questions: [] };
  const dirty = refuseDirtyTargets(snapshot, await readLayers(repository, snapshot))?.blocked;
  if (dirty) warn(context, `apply will be blocked. ${dirty.message} ${dirty.remedy}`);
  else warnOfReadOnlyIndex(run, snapshot);

  if (options.again) {
    savedAnswers(repository, 'agent').forget();
    run.kept.forget(new Set(snapshot.diffs.map(({ path }) => path)));
  }
  return planFor(run, snapshot, await targetsOf(run, snapshot), options);
}
