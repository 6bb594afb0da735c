import type { RunContext } from '../core/context.ts';
import { isBlocked } from '../core/errors.ts';
import type { Judge } from '../questions/judge.ts';
import { openRepository } from '../git/repository.ts';
import { checkDeslop } from './check.ts';
import { editScope } from './edit.ts';
import { mustOnlyCheck } from './inside-hook.ts';
import type { PreviewOptions } from './preview.ts';
import { toReport, type DeslopReport } from './report.ts';
import type { Reviewer } from './review.ts';
import { startRun, type RunOptions } from './run.ts';
import { resolveScope, type ScopeRequest } from './scope/request.ts';

export interface DeslopOptions extends ScopeRequest, RunOptions {
  /** A model that reviews each hunk too. */
  judge?: Judge;
  /** Asked about each finding. Only the edits that it chooses are made. It is not used with `judge` or `diff`. */
  review?: Reviewer;
  /** Preview the edits in the report's `diff`, and write nothing. */
  diff?: boolean;
  /** Where deslop only checks, findings for review count too. */
  strict?: boolean;
  quick?: PreviewOptions['quick'];
}

/** Cleans one diff. Inside a git hook it only checks. */
export async function deslop(context: RunContext, options: DeslopOptions = {}): Promise<DeslopReport> {
  const { judge, diff, review } = options;
  if (diff && !judge) return checkDeslop(context, options);
  const repository = await openRepository(context);
  if (!diff && mustOnlyCheck(repository, context)) return checkDeslop(context, options);
  const scope = resolveScope(repository.root, context, options);
  if (isBlocked(scope)) return toReport(undefined, scope);
  const run = await startRun(repository, context, options, Boolean(judge));
  if (!judge && review) return (await import('./review.ts')).deslopWithReview(run, scope, review);
  if (!judge) return editScope(run, scope);
  return (await import('./judge/ask-model.ts')).deslopWithModel(run, scope, judge, diff);
}
