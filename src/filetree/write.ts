import type { RunContext } from '../core/context.ts';
import type { SkippedFile } from '../core/diagnostics.ts';
import { blocked, type Blocked } from '../core/errors.ts';
import type { Judge, JudgeReport } from '../questions/judge.ts';
import type { Repository } from '../git/repository.ts';
import { git } from '../git/run.ts';
import { sameContent, type FileChange } from '../workspace/target.ts';
import { recoverFirst, withTransaction } from '../workspace/workspace.ts';
import { Baselines } from './drift/baselines.ts';
import { describeDrift, type DriftReport } from './drift/report.ts';
import { shortHash } from './manifest/model.ts';
import { resolveLanguage, type SummaryLanguage } from './summaries/language/resolve.ts';
import { realPathOf } from './manifest/store.ts';
import { Memory } from './manifest/memory.ts';
import { summarise, type Outcomes, type Summarised } from './summaries/summarise.ts';
import {
  keepForComparison,
  rememberRemoved,
  type DroppedSummary,
  type NextManifest,
} from './summaries/next-manifest.ts';
import { untrackedPaths } from './drift/compare.ts';
import type { Drift } from './drift/model.ts';
import { wiringChanges } from './manifest/wiring.ts';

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
  /** The summaries that left the manifest with their files. */
  dropped: DroppedSummary[];
  /** The files whose merge conflict was resolved. */
  resolved: string[];
  /** The rule files that got the section on the manifest. */
  wired: string[];
  untracked: string[];
  skipped: SkippedFile[];
  model?: JudgeReport;
}

export interface InitOrUpdateOptions {
  /** Add a section on the manifest to CLAUDE.md and AGENTS.md, where they exist and lack one. */
  wire?: boolean;
  /** Writes and reviews summaries, in place of drafting them. */
  judge?: Judge;
}

/** Where `init` and `update` differ. */
interface WriteSteps extends InitOrUpdateOptions {
  label: string;
  /** Called once for the model's questions, and again under the lock. */
  drift(context: RunContext): Promise<Drift>;
  /** Called under the lock, once the manifest is written. */
  written?(drift: Drift, next: NextManifest): void;
}

interface PlannedWrite {
  changes: FileChange[];
  wired: string[];
  summarised: Summarised;
  language: SummaryLanguage;
  reviewedHashes: Map<string, string>;
}

function describe(
  drift: Drift,
  { next, ...lists }: Summarised,
  language: SummaryLanguage,
): Omit<SyncReport, 'status' | 'wired'> {
  const { removed, renamed } = describeDrift(drift, 0);
  return {
    manifest_path: drift.config.manifest_path,
    language: language.code,
    total_entries: next.entries.size,
    total_drafts: [...next.entries.values()].filter(({ draft }) => draft).length,
    added: drift.added.map(({ path }) => path),
    removed,
    renamed,
    ...lists,
    dropped: next.dropped(),
    resolved: drift.stored.conflicts.map(({ path }) => path),
    untracked: untrackedPaths(drift),
    skipped: drift.skipped,
  };
}

const INTERRUPTED = blocked(
  'interrupted',
  'The run was interrupted, and nothing was written.',
  'Run the command again. The answers that had arrived are not asked for twice.',
);

/** A wired file is entered with the hash that it is about to have, or the next `lint` would find it changed. */
async function rehash(
  repository: Repository,
  next: NextManifest,
  wiring: readonly FileChange[],
): Promise<void> {
  for (const { path, after } of wiring) {
    const entry = next.entries.get(realPathOf(repository.root, path));
    if (!entry) continue;
    const id = await git(repository, ['hash-object', '--stdin', `--path=${entry.path}`], after);
    next.entries.set(entry.path, { ...entry, hash: shortHash(id.toString()) });
  }
}

/** Everything that a run would write: the wired rule files, the manifest and its hash file. */
export async function planWrite(
  drift: Drift,
  context: RunContext,
  { wire, answeredIn }: { wire?: boolean; answeredIn?: SummaryLanguage },
): Promise<PlannedWrite> {
  const { repository } = drift.view;
  const memory = new Memory(repository);
  const language = answeredIn ?? (await resolveLanguage(drift, context));
  const reviewedHashes = memory.read('reviewed');
  const answers = answeredIn ? memory.answers.read() : new Map();
  const summarised = await summarise(drift, { language, answers, reviewedHashes }, context);
  const wiring = wire
    ? await wiringChanges(repository, drift.config.manifest_path, language.code, context)
    : [];
  await rehash(repository, summarised.next, wiring);
  const changes = [...wiring, ...summarised.next.toChanges(context)];
  return { changes, wired: wiring.map(({ path }) => path), summarised, language, reviewedHashes };
}

function withoutWarnings(context: RunContext): RunContext {
  return { ...context, onEvent: (event) => event.kind !== 'warning' && context.onEvent?.(event) };
}

function write(
  repository: Repository,
  context: RunContext,
  steps: WriteSteps,
  consulted?: { language: SummaryLanguage; model: JudgeReport | undefined },
): Promise<SyncReport | Blocked> {
  return withTransaction(repository, context, steps, async (transaction) => {
    if (context.signal?.aborted) return INTERRUPTED;
    const memory = new Memory(repository);
    const drift = await steps.drift(context);
    const { changes, wired, summarised, language, reviewedHashes } = await planWrite(drift, context, {
      wire: steps.wire,
      answeredIn: consulted?.language,
    });
    const refusal = transaction.put(changes) ?? (await transaction.confirmNotInterrupted());
    if (refusal) return refusal;

    await keepForComparison(drift, [...drift.added, ...drift.changed.map(({ file }) => file)]);
    memory.write('reviewed', reviewedHashes);
    const settled = new Set(summarised.settled);
    new Baselines(repository).save(
      drift.changed.filter(({ file }) => settled.has(file.path)),
      summarised.next.entries,
    );
    rememberRemoved(drift, summarised.next);
    steps.written?.(drift, summarised.next);
    transaction.commit();
    if (consulted) memory.answers.forget();
    const isSame = changes.every(({ before, after }) => sameContent(before, after));
    const status = isSame ? 'NO_CHANGES' : 'SUCCESS';
    return { status, ...describe(drift, summarised, language), wired, model: consulted?.model };
  });
}

/** Asks the model first, with no lock held, and then writes once, so that `undo` takes back the whole run. */
export async function writeManifest(
  repository: Repository,
  context: RunContext,
  steps: WriteSteps,
): Promise<SyncReport | Blocked> {
  if (!steps.judge) return write(repository, context, steps);
  const refusal = await recoverFirst(repository, context);
  if (refusal) return refusal;
  // The comparison for the write gives the same warnings.
  const drift = await steps.drift(withoutWarnings(context));
  const language = await resolveLanguage(drift, context);
  const { askAboutSummaries } = await import('./review/ask-model.ts');
  return write(repository, context, steps, {
    language,
    model: await askAboutSummaries(steps.judge, drift, language, context),
  });
}
