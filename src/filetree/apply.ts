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
import { resolveLanguage } from './language/resolve.ts';
import { standsFor } from './manifest/model.ts';
import { assertIsManifest } from './manifest/store.ts';
import { Memory, type Planned } from './memory.ts';
import { receivedAnswersSchema, type ReceivedAnswer } from './review/schema.ts';
import { faultOfAnswer, NOTHING_TO_KEEP } from './review/verify.ts';
import { keepForComparison, Revision } from './revision.ts';
import { takeSnapshot } from './snapshot.ts';
import { UNCHANGED } from './summaries/style.ts';
import { surveyFiles, type Survey } from './survey.ts';

export interface ApplyOptions {
  /** The JSON documents, unchecked. The last answer for a path wins. */
  answers: readonly unknown[];
  /** Write nothing, and return the patch as `diff`. */
  diff?: boolean;
}

/** The optional lists are present only when they are not empty. */
export interface ApplyReport {
  total_entries: number;
  received: number;
  applied: number;
  added: number;
  summaries_updated: number;
  hashes_refreshed: number;
  removed: number;
  renamed: number;
  /** Changed files that the plan settled with no answer. */
  settled: number;
  rejected: { path: string; reason: string }[];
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

interface Outcome {
  survey: Survey;
  revision: Revision;
  report: ApplyReport;
  planned: Map<string, Planned>;
  recorded: ViewFile[];
}

async function judgeAnswers(
  repository: Repository,
  context: RunContext,
  given: ReceivedAnswer[],
): Promise<Outcome> {
  const survey = await surveyFiles(await takeSnapshot(repository, context, 'worktree'), context);
  assertIsManifest(survey.stored);
  const language = await resolveLanguage(survey);
  const planned = new Memory(repository).read('planned');
  const revision = new Revision(survey);
  const listed = new Map(survey.listed.map((file) => [file.path, file]));
  const existing = new Set(survey.view.files.map(({ path }) => path));
  const spelt = (path: string): string =>
    existing.has(path) ? path : posix.normalize(path.replaceAll('\\', '/'));
  const answers = new Map(given.map((answer) => [spelt(answer.path), answer]));

  const counts = { added: 0, summaries_updated: 0, hashes_refreshed: 0 };
  const rejected: ApplyReport['rejected'] = [];
  const recorded: ViewFile[] = [];
  for (const [path, answer] of answers) {
    const file = listed.get(path);
    const old = revision.entries.get(path)?.summary;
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
    revision.accept(file, summary);
    recorded.push(file);
    if (planned.has(path))
      planned.set(path, { hash: revision.entries.get(path)?.hash ?? '', answer: summary });
  }
  const applied = recorded.length;
  for (const { entry, file } of survey.changed) {
    const record = planned.get(file.path);
    if (!record?.settled || !standsFor(record, file.id) || answers.has(file.path)) continue;
    revision.set(file, entry.summary, entry);
    recorded.push(file);
  }

  const refusedFor = (cause: string): string[] =>
    rejected.filter(({ reason }) => reason === cause).map(({ path }) => path);
  const retired = new Set(
    [...survey.removed, ...survey.renamed.map(({ entry }) => entry)].map(({ path }) => path),
  );
  const report: ApplyReport = {
    total_entries: revision.entries.size,
    received: answers.size,
    applied,
    ...counts,
    removed: survey.removed.length,
    renamed: survey.renamed.length,
    settled: recorded.length - applied,
    rejected,
    ...nonEmpty({
      skipped_unchanged_new: refusedFor(NOTHING_TO_KEEP),
      skipped_excluded: refusedFor(NOT_LISTED),
      skipped_missing_path: refusedFor(NO_SUCH_FILE).filter((path) => !retired.has(path)),
      missing_from_manifest: survey.added
        .filter(({ path }) => !revision.entries.has(path))
        .map(({ path }) => path),
    }),
  };
  return { survey, revision, report, planned, recorded };
}

async function patchOf(changes: readonly FileChange[]): Promise<string> {
  const { unifiedDiff } = await import('../core/patch.ts');
  const textOf = (bytes: Buffer | undefined): string => (bytes && decodeText(bytes)?.text) ?? '';
  return changes.map(({ path, before, after }) => unifiedDiff(path, textOf(before), textOf(after))).join('');
}

/** Keeps the answers that pass the checks and lists the others. Removals and renames come from the repository. */
export async function applyFiletree(
  context: RunContext,
  { answers, diff }: ApplyOptions,
): Promise<ApplyReport | Blocked> {
  const given = readAnswers(answers);
  const repository = await openRepository(context);
  if (diff) {
    await warnIfInterrupted(repository, context);
    const { report, revision } = await judgeAnswers(repository, context, given);
    return { ...report, diff: await patchOf(revision.toChanges(context)) };
  }
  return withTransaction(repository, context, { label: 'filetree apply' }, async (transaction) => {
    const { survey, revision, report, planned, recorded } = await judgeAnswers(repository, context, given);
    const refusal = transaction.put(revision.toChanges(context));
    if (refusal) return refusal;
    await keepForComparison(survey, recorded);
    new Memory(repository).write('planned', planned);
    transaction.commit();
    return report;
  });
}
