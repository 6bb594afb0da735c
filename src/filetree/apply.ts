import { posix } from 'node:path';
import type { RunContext } from '../core/context.ts';
import type { Blocked } from '../core/errors.ts';
import { validate } from '../core/json.ts';
import { decodeText } from '../core/text.ts';
import { openRepository, type Repository } from '../git/repository.ts';
import { warnIfInterrupted } from '../workspace/interrupted.ts';
import type { FileChange } from '../workspace/target.ts';
import { withTransaction } from '../workspace/workspace.ts';
import type { ViewFile } from './files/view.ts';
import { foldersHolding } from './files/folders.ts';
import { enterByRule, hasLineByRule } from './summaries/by-rule.ts';
import { resolveLanguage } from './summaries/language/resolve.ts';
import { standsFor } from './manifest/model.ts';
import { assertIsManifest } from './manifest/store.ts';
import { Memory, type Planned } from './manifest/memory.ts';
import { receivedAnswersSchema, type ReceivedAnswer } from './review/schema.ts';
import { faultOfAnswer, NOTHING_TO_KEEP } from './review/verify.ts';
import {
  keepForComparison,
  NextManifest,
  rememberRemoved,
  type DroppedSummary,
} from './summaries/next-manifest.ts';
import { Baselines } from './drift/baselines.ts';
import type { Drift, EntryPair } from './drift/model.ts';
import { readState } from './drift/state.ts';
import { UNCHANGED } from './summaries/style.ts';
import { findDrift } from './drift/compare.ts';

export interface FiletreeApplyOptions {
  /** The JSON documents, unchecked. The last answer for a path wins. */
  answers: readonly unknown[];
  /** Write nothing, and return the patch as `diff`. */
  diff?: boolean;
}

/** The optional lists are present only when they are not empty. */
export interface FiletreeApplyReport {
  total_entries: number;
  received: number;
  applied: number;
  added: number;
  summaries_updated: number;
  hashes_refreshed: number;
  removed: number;
  renamed: number;
  /** Folders that got a reviewed line. */
  folders: number;
  /** Changed files that the plan settled with no answer. */
  settled: number;
  rejected: { path: string; reason: string }[];
  /** The summaries that left the manifest with their files. */
  dropped?: DroppedSummary[];
  skipped_unchanged_new?: string[];
  skipped_excluded?: string[];
  skipped_missing_path?: string[];
  missing_from_manifest?: string[];
  diff?: string;
}

const NOT_LISTED = 'the file is excluded, or of a kind that is not listed';
const NO_SUCH_FILE = 'the repository has no such file';
const STALE = 'the file changed after it was planned; run `wellkept filetree plan` again';

function readAnswers(documents: readonly unknown[]): ReceivedAnswer[] {
  const remedy =
    'Pass {"updates": [{"path": "...", "summary": "..."}]}, as `wellkept filetree plan` describes.';
  return documents.flatMap((document, at) => {
    const name = documents.length === 1 ? 'The answer document' : `Answer document ${at + 1}`;
    return validate(receivedAnswersSchema, document, { name, remedy }).updates;
  });
}

/** An answer is for the content that it names, or else for the one that was planned, until a new answer follows it. */
function isStale({ summary, hash }: ReceivedAnswer, file: ViewFile, planned: Planned | undefined): boolean {
  if (hash) return !standsFor({ hash }, file.id);
  return (
    planned !== undefined && !standsFor(planned, file.id) && [undefined, summary].includes(planned.answer)
  );
}

function nonEmpty<Key extends string>(lists: Record<Key, string[]>): Partial<Record<Key, string[]>> {
  const filled = Object.entries<string[]>(lists).filter(([, list]) => list.length > 0);
  return Object.fromEntries(filled) as Partial<Record<Key, string[]>>;
}

interface JudgedAnswers {
  drift: Drift;
  next: NextManifest;
  report: FiletreeApplyReport;
  planned: Map<string, Planned>;
  recorded: ViewFile[];
  settled: EntryPair[];
}

async function judgeAnswers(
  repository: Repository,
  context: RunContext,
  given: ReceivedAnswer[],
): Promise<JudgedAnswers> {
  const drift = await findDrift(await readState(repository, context, 'worktree'), context);
  assertIsManifest(drift.stored);
  const language = await resolveLanguage(drift);
  const planned = new Memory(repository).read('planned');
  const next = new NextManifest(drift);
  const listed = new Map(drift.listed.map((file) => [file.path, file]));
  const existing = new Set(drift.view.files.map(({ path }) => path));
  const spelt = (path: string): string =>
    existing.has(path) ? path : posix.normalize(path.replaceAll('\\', '/'));
  const answers = new Map(given.map((answer) => [spelt(answer.path), answer]));

  enterByRule(drift, next, language);

  const counts = { added: 0, summaries_updated: 0, hashes_refreshed: 0 };
  const rejected: FiletreeApplyReport['rejected'] = [];
  const recorded: ViewFile[] = [];
  const folders = foldersHolding([...listed.keys()]);
  let describedFolders = 0;
  for (const [path, answer] of answers) {
    const folder = path.replace(/\/$/, '');
    if (folders.has(folder)) {
      const reason = await faultOfAnswer(answer.summary, next.folders.get(folder)?.summary, language);
      if (reason) rejected.push({ path: answer.path, reason });
      else next.acceptForFolder(folder, String(answer.summary));
      if (!reason) describedFolders++;
      continue;
    }
    const file = listed.get(path);
    const old = next.entries.get(path)?.summary;
    const reason =
      file &&
      (isStale(answer, file, planned.get(path)) ? STALE : await faultOfAnswer(answer.summary, old, language));
    if (!file || reason) {
      rejected.push({
        path: answer.path,
        reason: reason ?? (existing.has(path) ? NOT_LISTED : NO_SUCH_FILE),
      });
      continue;
    }
    const summary = String(answer.summary);
    if (summary.trim() === UNCHANGED) counts.hashes_refreshed++;
    else counts[old === undefined ? 'added' : 'summaries_updated']++;
    next.accept(file, summary);
    recorded.push(file);
    if (planned.has(path)) planned.set(path, { hash: next.entries.get(path)?.hash ?? '', answer: summary });
  }
  const applied = recorded.length + describedFolders;
  const settled = drift.changed.filter(({ file }) => {
    const record = planned.get(file.path);
    const isSettled = hasLineByRule(file.path) || (record?.settled && standsFor(record, file.id));
    return isSettled && !answers.has(file.path);
  });
  for (const { entry, file } of settled) {
    next.set(file, entry.summary, entry);
    recorded.push(file);
  }

  const refusedFor = (cause: string): string[] =>
    rejected.filter(({ reason }) => reason === cause).map(({ path }) => path);
  const retired = new Set(
    [...drift.removed, ...drift.renamed.map(({ entry }) => entry)].map(({ path }) => path),
  );
  const dropped = next.dropped();
  const report: FiletreeApplyReport = {
    total_entries: next.entries.size,
    received: answers.size,
    applied,
    ...counts,
    folders: describedFolders,
    removed: drift.removed.length,
    renamed: drift.renamed.length,
    settled: settled.length,
    rejected,
    ...(dropped.length > 0 && { dropped }),
    ...nonEmpty({
      skipped_unchanged_new: refusedFor(NOTHING_TO_KEEP),
      skipped_excluded: refusedFor(NOT_LISTED),
      skipped_missing_path: refusedFor(NO_SUCH_FILE).filter((path) => !retired.has(path)),
      missing_from_manifest: drift.added
        .filter(({ path }) => !next.entries.has(path))
        .map(({ path }) => path),
    }),
  };
  return { drift, next, report, planned, recorded, settled };
}

async function patchOf(changes: readonly FileChange[]): Promise<string> {
  const { unifiedDiff } = await import('../core/patch.ts');
  const textOf = (bytes: Buffer | undefined): string => (bytes && decodeText(bytes)?.text) ?? '';
  return changes.map(({ path, before, after }) => unifiedDiff(path, textOf(before), textOf(after))).join('');
}

/** Keeps the answers that pass the checks and lists the others. Removals and renames come from the repository. */
export async function applyFiletree(
  context: RunContext,
  { answers, diff }: FiletreeApplyOptions,
): Promise<FiletreeApplyReport | Blocked> {
  const given = readAnswers(answers);
  const repository = await openRepository(context);
  if (diff) {
    await warnIfInterrupted(repository, context);
    const { report, next } = await judgeAnswers(repository, context, given);
    return { ...report, diff: await patchOf(next.toChanges(context)) };
  }
  return withTransaction(repository, context, { label: 'filetree apply' }, async (transaction) => {
    const { drift, next, report, planned, recorded, settled } = await judgeAnswers(
      repository,
      context,
      given,
    );
    const refusal = transaction.put(next.toChanges(context)) ?? (await transaction.confirmNotInterrupted());
    if (refusal) return refusal;
    await keepForComparison(drift, recorded);
    new Baselines(repository).save(settled, next.entries);
    rememberRemoved(drift, next);
    new Memory(repository).write('planned', planned);
    transaction.commit();
    return report;
  });
}
