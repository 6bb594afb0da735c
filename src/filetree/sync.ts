import type { RunContext } from '../core/context.ts';
import type { SkippedFile } from '../core/diagnostics.ts';
import { blocked, type Blocked } from '../core/errors.ts';
import type { Judge, JudgeReport } from '../questions/judge.ts';
import type { Repository } from '../git/repository.ts';
import { sameContent } from '../workspace/target.ts';
import { recoverFirst, withTransaction } from '../workspace/workspace.ts';
import { describeDrift, type DriftReport } from './drift.ts';
import { fillIds, readListing, toView } from './files/view.ts';
import { resolveLanguage, type Language } from './language/resolve.ts';
import { realPathOf } from './manifest/store.ts';
import { Memory } from './memory.ts';
import { refresh, type Outcomes, type Refreshed } from './refresh.ts';
import { keepForComparison, type Revision } from './revision.ts';
import { untrackedPaths, type Survey } from './survey.ts';
import { wiringChanges } from './wire.ts';

/** What `init` and `update` did. Lists hold paths. */
export interface SyncReport extends Pick<DriftReport, 'removed' | 'renamed'>, Outcomes {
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
  /** The rule files that got the section on the manifest. */
  wired: string[];
  untracked: string[];
  skipped: SkippedFile[];
  model?: JudgeReport;
}

export interface SyncOptions {
  /** Add a section on the manifest to CLAUDE.md and AGENTS.md, where they exist and lack one. */
  wire?: boolean;
  /** Writes and reviews summaries, in place of drafting them. */
  judge?: Judge;
}

/** Where `init` and `update` differ. */
interface SyncSteps extends SyncOptions {
  label: string;
  /** Called once for the model's questions, and again under the lock. */
  survey(context: RunContext): Promise<Survey>;
  /** Called under the lock, once the manifest is written. */
  written?(survey: Survey, revision: Revision): void;
}

function describe(
  survey: Survey,
  { revision, ...lists }: Refreshed,
  language: Language,
): Omit<SyncReport, 'status' | 'wired'> {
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

/** A wired file is entered with its new hash, or the next `lint` would find it changed. */
async function rehash(repository: Repository, revision: Revision, wired: readonly string[]): Promise<void> {
  if (wired.length === 0) return;
  const paths = wired.map((path) => realPathOf(repository.root, path));
  const view = await toView(await readListing(repository, 'worktree'));
  const files = view.files.filter(({ path }) => paths.includes(path));
  await fillIds(view, files);
  for (const file of files) {
    const entry = revision.entries.get(file.path);
    if (entry) revision.set(file, entry.summary, entry);
  }
}

function withoutWarnings(context: RunContext): RunContext {
  return { ...context, onEvent: (event) => event.kind !== 'warning' && context.onEvent?.(event) };
}

function write(
  repository: Repository,
  context: RunContext,
  steps: SyncSteps,
  consulted?: { language: Language; model: JudgeReport | undefined },
): Promise<SyncReport | Blocked> {
  return withTransaction(repository, context, steps, async (transaction) => {
    if (context.signal?.aborted) return INTERRUPTED;
    const memory = new Memory(repository);
    const survey = await steps.survey(context);
    const language = consulted?.language ?? (await resolveLanguage(survey));
    const reviewedHashes = memory.read('reviewed');
    const answers = consulted ? memory.savedAnswers(language.code) : new Map();
    const refreshed = await refresh(survey, { language, answers, reviewedHashes }, context);

    const wiring = steps.wire
      ? await wiringChanges(repository, survey.config.manifest_path, language.code, context)
      : [];
    const wired = wiring.map(({ path }) => path);
    const wiringRefusal = transaction.put(wiring);
    if (wiringRefusal) return wiringRefusal;
    await rehash(repository, refreshed.revision, wired);
    const changes = refreshed.revision.toChanges(context);
    const refusal = transaction.put(changes);
    if (refusal) return refusal;

    await keepForComparison(survey, [...survey.added, ...survey.changed.map(({ file }) => file)]);
    memory.write('reviewed', reviewedHashes);
    steps.written?.(survey, refreshed.revision);
    transaction.commit();
    if (consulted) memory.forgetAnswers();
    const isSame = [...wiring, ...changes].every(({ before, after }) => sameContent(before, after));
    const status = isSame ? 'NO_CHANGES' : 'SUCCESS';
    return { status, ...describe(survey, refreshed, language), wired, model: consulted?.model };
  });
}

/** Asks the model first, with no lock held, and then writes once, so that `undo` takes back the whole run. */
export async function synchronise(
  repository: Repository,
  context: RunContext,
  steps: SyncSteps,
): Promise<SyncReport | Blocked> {
  if (!steps.judge) return write(repository, context, steps);
  const refusal = await recoverFirst(repository, context);
  if (refusal) return refusal;
  // The survey for the write gives the same warnings.
  const survey = await steps.survey(withoutWarnings(context));
  const language = await resolveLanguage(survey);
  const { consult } = await import('./review/judge.ts');
  return write(repository, context, steps, {
    language,
    model: await consult(steps.judge, survey, language, context),
  });
}
