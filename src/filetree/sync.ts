import type { RunContext } from '../core/context.ts';
import type { SkippedFile } from '../core/diagnostics.ts';
import { blocked, type Blocked } from '../core/errors.ts';
import type { Judge, JudgeReport } from '../core/questions.ts';
import type { Repository } from '../git/repository.ts';
import type { Transaction } from '../workspace/transaction.ts';
import { recoverFirst, withTransaction } from '../workspace/workspace.ts';
import { describeDrift, type DriftReport } from './drift.ts';
import { resolveLanguage, type Language } from './language/resolve.ts';
import { Memory } from './memory.ts';
import { refresh, type Refreshed } from './refresh.ts';
import { keepForComparison, type Revision } from './revision.ts';
import { untrackedPaths, type Survey } from './survey.ts';

/** What `init` and `update` did. Lists hold paths. */
export interface SyncReport extends Pick<DriftReport, 'removed' | 'renamed'>, Omit<Refreshed, 'revision'> {
  status: 'SUCCESS' | 'NO_CHANGES';
  manifest_path: string;
  /** BCP 47. */
  language: string;
  total_entries: number;
  /** How many entries are drafts now. */
  total_drafts: number;
  added: string[];
  /** The files whose merge conflict was resolved. */
  resolved: string[];
  untracked: string[];
  skipped: SkippedFile[];
  model?: JudgeReport;
}

/** Where `init` and `update` differ. */
export interface SyncSteps {
  label: string;
  judge: Judge | undefined;
  /** Called once for the model's questions, and again under the lock. */
  survey(context: RunContext): Promise<Survey>;
  /** The last word on the revision, inside the write. */
  finish(
    survey: Survey,
    revision: Revision,
    language: Language,
    transaction: Transaction,
  ): Promise<Blocked | undefined>;
}

function describe(
  survey: Survey,
  { revision, ...lists }: Refreshed,
  language: Language,
): Omit<SyncReport, 'status'> {
  const { removed, renamed } = describeDrift(survey, 0);
  return {
    manifest_path: survey.config.manifest_path,
    language: language.code,
    total_entries: revision.entries.size,
    total_drafts: [...revision.entries.values()].filter(({ draft }) => draft).length,
    added: survey.added.map(({ path }) => path),
    removed,
    renamed,
    ...lists,
    resolved: survey.stored.conflicts.map(({ path }) => path),
    untracked: untrackedPaths(survey),
    skipped: survey.skipped,
  };
}

const INTERRUPTED = blocked(
  'interrupted',
  'The run was interrupted, and nothing was written.',
  'Run the command again. The answers that had arrived are not asked for twice.',
);

/** Asks the model first, with no lock held, and then writes once, so that `undo` takes back the whole run. */
export async function synchronise(
  repository: Repository,
  context: RunContext,
  { label, judge, ...steps }: SyncSteps,
): Promise<SyncReport | Blocked> {
  const memory = new Memory(repository);
  let language: Language | undefined;
  let model: JudgeReport | undefined;
  if (judge) {
    const refusal = await recoverFirst(repository, context);
    if (refusal) return refusal;
    // The second survey gives the same warnings.
    const survey = await steps.survey({
      ...context,
      onEvent: (event) => event.kind === 'warning' || context.onEvent?.(event),
    });
    language = await resolveLanguage(survey);
    model = await (await import('./review/judge.ts')).consult(judge, survey, language, context);
  }
  return withTransaction(repository, context, { label }, async (transaction) => {
    if (context.signal?.aborted) return INTERRUPTED;
    const survey = await steps.survey(context);
    language ??= await resolveLanguage(survey);
    const reviewedHashes = memory.read('reviewed');
    const answers = judge ? memory.savedAnswers(language.code) : new Map();
    const refreshed = await refresh(survey, { language, answers, reviewedHashes }, context);
    const unfinished = await steps.finish(survey, refreshed.revision, language, transaction);
    if (unfinished) return unfinished;
    const changes = refreshed.revision.toChanges(context);
    const refusal = transaction.put(changes);
    if (refusal) return refusal;
    await keepForComparison(survey, [...survey.added, ...survey.changed.map(({ file }) => file)]);
    memory.write('reviewed', reviewedHashes);
    transaction.commit();
    if (judge) memory.forgetAnswers();
    const isSame = changes.every(({ before, after }) => after && before?.equals(after));
    return {
      status: isSame ? 'NO_CHANGES' : 'SUCCESS',
      ...describe(survey, refreshed, language),
      ...(model && { model }),
    };
  });
}
