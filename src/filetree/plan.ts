import { toJsonSchema } from '@valibot/to-json-schema';
import { warn, type RunContext } from '../core/context.ts';
import type { SkippedFile } from '../core/diagnostics.ts';
import { WellkeptError } from '../core/errors.ts';
import { BATCH_CHARACTERS, splitIntoBatches } from '../questions/batches.ts';
import { openRepository, type Repository } from '../git/repository.ts';
import { warnIfInterrupted } from '../workspace/interrupted.ts';
import { ScratchFolder } from '../workspace/scratch.ts';
import { describeDrift, type DriftReport } from './drift/report.ts';
import { resolveLanguage, type SummaryLanguage } from './summaries/language/resolve.ts';
import { shortHash } from './manifest/model.ts';
import { Memory, type Planned } from './manifest/memory.ts';
import { folderQuestions, type FolderQuestion } from './review/folders.ts';
import { onlyByUse } from './files/importance.ts';
import { HAND_IN, instructionsFor } from './review/instructions.ts';
import {
  bareQuestion,
  questionsFor,
  rateListed,
  subjectsOf,
  type SummaryQuestion,
  type AskedFile,
} from './review/questions.ts';
import { filetreeAnswersSchema } from './review/schema.ts';
import { readState } from './drift/state.ts';
import { findDrift, untrackedPaths } from './drift/compare.ts';

export interface FiletreePlanOptions {
  /** Write the items to batch files, and list those in their place. */
  split?: boolean;
  /** Give only the first batch of open items. After `apply`, the next call gives the next. */
  next?: boolean;
  /** The most items in a batch. A batch also ends where an agent's tool output would. */
  batchSize?: number;
}

type Lists = Record<'added' | 'changed' | 'drafts', SummaryQuestion[]>;

export interface PlanReport extends DriftReport, Partial<Lists> {
  /** Present when the plan shows less than all that is open. */
  more?: string;
  /** BCP 47. */
  language: string;
  instructions: string;
  answer_schema: object;
  /** How many changed files need no answer. */
  settled: number;
  split_dir?: string;
  batches?: { file: string; count: number }[];
  /** The folders with no reviewed line. They are optional: `lint` passes without them. With `next` they come last. */
  folders?: FolderQuestion[];
  folder_batches?: PlanReport['batches'];
  /** With `split` or `next`, these two name only the first few. */
  untracked: string[];
  skipped: SkippedFile[];
}

type Asked = AsyncIterable<[AskedFile, SummaryQuestion]>;

const DEFAULT_BATCH_SIZE = 25;
/** What the instructions, the schema and the totals take of one tool output. */
const FRAME_CHARACTERS = 5000;
/** No agent reads more than this from one document. */
const MOST_ITEMS_WITH_EVIDENCE = 500;
const MOST_LISTED_ASIDE = 50;

async function* inBatches(
  asked: Asked,
  size: number,
  characters: number,
): AsyncGenerator<[AskedFile, SummaryQuestion][]> {
  let batch: [AskedFile, SummaryQuestion][] = [];
  let used = 0;
  for await (const item of asked) {
    if (item[1].settled) continue;
    const cost = JSON.stringify(item[1]).length + 2;
    if (batch.length >= size || (batch.length > 0 && used + cost > characters)) {
      yield batch;
      [batch, used] = [[], 0];
    }
    batch.push(item);
    used += cost;
  }
  if (batch.length > 0) yield batch;
}

function toLists(items: Iterable<[AskedFile, SummaryQuestion]>): Lists {
  const lists: Lists = { added: [], changed: [], drafts: [] };
  for (const [{ list }, question] of items) lists[list].push(question);
  return lists;
}

async function wholePlan(
  asked: Asked,
  folders: FolderQuestion[],
  language: SummaryLanguage,
): Promise<Lists & Pick<PlanReport, 'more' | 'folders'>> {
  const items: [AskedFile, SummaryQuestion][] = [];
  for await (const [subject, question] of asked) {
    const { symlink_target, settled } = question;
    const isShown = items.length < MOST_ITEMS_WITH_EVIDENCE;
    items.push([
      subject,
      isShown ? question : { ...bareQuestion(subject, language), symlink_target, settled },
    ]);
  }
  const lists = { ...toLists(items), folders };
  if (JSON.stringify(lists).length <= BATCH_CHARACTERS - FRAME_CHARACTERS) return lists;
  const shown =
    items.length > MOST_ITEMS_WITH_EVIDENCE
      ? `, and shows the text of only ${MOST_ITEMS_WITH_EVIDENCE} files`
      : '';
  const more = `This plan is too long for one tool output${shown}. Run \`wellkept filetree plan --split\` for batch files, or \`--next\` for one batch at a time.`;
  return { more, ...lists };
}

function inFolderBatches(folders: readonly FolderQuestion[], size: number): FolderQuestion[][] {
  const characters = BATCH_CHARACTERS - FRAME_CHARACTERS;
  // Each takes at least its share of a batch, so that no batch holds more than `size`.
  return splitIntoBatches(folders, characters, (folder) =>
    Math.max(JSON.stringify(folder).length + 2, Math.floor(characters / size)),
  );
}

async function nextBatch(
  asked: Asked,
  folders: readonly FolderQuestion[],
  size: number,
): Promise<Lists & Pick<PlanReport, 'folders'>> {
  for await (const batch of inBatches(asked, size, BATCH_CHARACTERS - FRAME_CHARACTERS))
    return { ...toLists(batch), folders: [] };
  return { ...toLists([]), folders: inFolderBatches(folders, size)[0] ?? [] };
}

async function writeBatches(
  asked: Asked,
  folders: readonly FolderQuestion[],
  size: number,
): Promise<Pick<PlanReport, 'split_dir' | 'batches' | 'folder_batches'>> {
  const scratch = new ScratchFolder('filetree');
  const write = (name: string, at: number, items: readonly object[]): { file: string; count: number } => {
    const rows = items.map((item) => JSON.stringify(item));
    const file = scratch.write(`${name}_${String(at).padStart(2, '0')}.json`, `[\n${rows.join(',\n')}\n]\n`);
    return { file, count: items.length };
  };
  const batches: PlanReport['batches'] = [];
  for await (const batch of inBatches(asked, size, BATCH_CHARACTERS))
    batches.push(
      write(
        'batch',
        batches.length,
        batch.map(([, question]) => question),
      ),
    );
  const folder_batches = inFolderBatches(folders, size).map((batch, at) => write('folders', at, batch));
  return { split_dir: scratch.path, batches, folder_batches };
}

async function* notingSettled(asked: Asked, planned: Map<string, Planned>): Asked {
  for await (const item of asked) {
    const [{ file }, { settled }] = item;
    if (settled) planned.set(file.path, { hash: shortHash(file.id), settled });
    yield item;
  }
}

function remember(repository: Repository, planned: Map<string, Planned>, context: RunContext): void {
  try {
    new Memory(repository).write('planned', planned);
  } catch (error) {
    if (!(error instanceof WellkeptError)) throw error;
    warn(context, `${error.message} Only an answer's "hash" will tie it to the content that was planned.`);
  }
}

/** The open questions, with all that is needed to answer them. It changes neither worktree nor index. */
export async function planFiletree(
  context: RunContext,
  options: FiletreePlanOptions = {},
): Promise<PlanReport> {
  const { split, next, batchSize = DEFAULT_BATCH_SIZE } = options;
  const repository = await openRepository(context);
  await warnIfInterrupted(repository, context);
  const drift = await findDrift(await readState(repository, context, 'worktree'), context);
  const language = await resolveLanguage(drift, context);
  const ratings = await rateListed(drift);
  const subjects = subjectsOf(drift, split || next ? ratings : onlyByUse(ratings));
  const folders = folderQuestions(drift, ratings, language);
  const planned = new Map(
    subjects.map(({ file }): [string, Planned] => [file.path, { hash: shortHash(file.id) }]),
  );
  const asked = notingSettled(questionsFor(drift, subjects, language, context), planned);
  const inOneDocument = (): Promise<Lists> =>
    next ? nextBatch(asked, folders, batchSize) : wholePlan(asked, folders, language);
  const work = await (split ? writeBatches(asked, folders, batchSize) : inOneDocument());
  const settled = [...planned.values()].filter((record) => record.settled).length;
  remember(repository, planned, context);
  const most = split || next ? MOST_LISTED_ASIDE : Infinity;
  return {
    // First, because a host that cuts a long output keeps its start.
    ...('more' in work && { more: String(work.more) }),
    language: language.code,
    instructions: `${instructionsFor(language)}\n${HAND_IN}`,
    answer_schema: toJsonSchema(filetreeAnswersSchema),
    ...describeDrift(drift, subjects.length - settled),
    settled,
    untracked: untrackedPaths(drift).slice(0, most),
    skipped: drift.skipped.slice(0, most),
    ...work,
  };
}
