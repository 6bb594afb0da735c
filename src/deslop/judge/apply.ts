import type { RunContext } from '../../core/context.ts';
import { blocked, isBlocked } from '../../core/errors.ts';
import { plural } from '../../core/text.ts';
import { openRepository, type Repository } from '../../git/repository.ts';
import { receiveAnswers } from '../../questions/answers.ts';
import { recoverFirst } from '../../workspace/workspace.ts';
import { STALE_PLAN } from '../edit.ts';
import { mustOnlyCheck } from '../inside-hook.ts';
import { toReport, type DeslopReport } from '../report.ts';
import { reportNoChanges, reportOn, startRun, type RunOptions } from '../run.ts';
import type { Scope } from '../scope/request.ts';
import { snapshotScope, type ScopeSnapshot } from '../scope/snapshot.ts';
import { loadTargets } from '../scope/targets.ts';
import { conclude, isTerminal } from './conclude.ts';
import { judgmentsFrom } from './judgments.ts';
import { passagesOf } from './passages.ts';
import { openQuestionIds } from './questions.ts';
import { plannedScopes, savedAnswers } from './saved.ts';
import { deslopAnswersSchema, type Answer } from './schema.ts';

export interface ApplyDeslopOptions extends RunOptions {
  /** JSON documents in the form of the plan's `answerSchema`. They are validated here. */
  answers: readonly unknown[];
  /** Preview the edits in the report's `diff`, and write nothing. */
  diff?: boolean;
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
  const known = plannedScopes(repository).recall(fingerprint);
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

/** Saves the answers. Once no question is open, makes their edits and the built-in ones. */
export async function applyDeslop(context: RunContext, options: ApplyDeslopOptions): Promise<DeslopReport> {
  const { answers: documents, diff } = options;
  const { fingerprint, isMixed, answers: given } = receiveAnswers(deslopAnswersSchema, documents, PAYLOAD);
  const repository = await openRepository(context);
  const run = await startRun(repository, context, options);
  const previewOnly = diff || mustOnlyCheck(repository, context);
  const unrecovered = previewOnly ? undefined : await recoverFirst(repository, context);
  if (unrecovered) return toReport(undefined, unrecovered);

  const snapshot = await findPlanned(repository, fingerprint);
  if ('status' in snapshot) return snapshot;
  if (isMixed) return reportOn(snapshot, STALE_PLAN);
  if (snapshot.diffs.length === 0) return reportNoChanges(repository, snapshot);

  const loaded = await loadTargets(repository, snapshot, { isExcluded: run.isExcluded, fromDisk: false });
  const pathById = new Map(
    loaded.targets.flatMap((target) => passagesOf(target).map(({ id }) => [id, target.path])),
  );
  const strays = given
    .filter(({ id }) => !pathById.has(id))
    .map(({ id }) => ({ id, reason: 'No question has this id.' }));
  const received = given.filter(({ id }) => pathById.has(id));
  const saved = savedAnswers(repository, 'agent');
  saved.save(received);

  const answers = saved.read();
  const unanswered = await openQuestionIds(run, loaded.targets, answers);
  if (unanswered.length > 0) {
    const judgments = await judgmentsFrom(
      run,
      loaded.targets,
      new Map(received.map((answer) => [answer.id, answer])),
    );
    const message = `The answers are saved, and ${plural(unanswered.length, 'question is', 'questions are')} still open.`;
    return reportOn(snapshot, {
      ...blocked('incomplete', message, 'Run `wellkept deslop plan` on the same scope for the rest.'),
      unanswered,
      rejected: [...strays, ...[...judgments.values()].flatMap(({ rejected }) => rejected)],
    });
  }

  const report = await conclude(run, { snapshot, loaded }, answers, previewOnly);
  const hasEnded = isTerminal(report, previewOnly);
  if (hasEnded || report.edited.length > 0) {
    // A clean hunk stays clean, and a block may be retried. But after an undo, no edit may come back unseen.
    const stillHolds = ({ id, edits }: Answer): boolean => {
      const path = pathById.get(id);
      return path !== undefined && (edits.length === 0 || !(hasEnded || report.edited.includes(path)));
    };
    saved.forget(stillHolds);
  }
  return { ...report, judge: 'agent', rejected: [...strays, ...(report.rejected ?? [])] };
}
