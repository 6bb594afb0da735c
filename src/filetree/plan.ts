import { toJsonSchema } from '@valibot/to-json-schema';
import { warn, type RunContext } from '../core/context.ts';
import type { SkippedFile } from '../core/diagnostics.ts';
import { WellkeptError } from '../core/errors.ts';
import { BATCH_CHARACTERS } from '../questions/batches.ts';
import { openRepository, type Repository } from '../git/repository.ts';
import { warnIfInterrupted } from '../workspace/interrupted.ts';
import { ScratchFolder } from '../workspace/scratch.ts';
import { describeDrift, type DriftReport } from './drift/report.ts';
import { resolveLanguage, type SummaryLanguage } from './summaries/language/resolve.ts';
import { shortHash } from './manifest/model.ts';
import { Memory, type Planned } from './manifest/memory.ts';
import { HAND_IN, instructionsFor } from './review/instructions.ts';
import {
  bareQuestion,
  questionsFor,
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

async function wholePlan(asked: Asked, language: SummaryLanguage): Promise<Lists & Pick<PlanReport, 'more'>> {
  const items: [AskedFile, SummaryQuestion][] = [];
  for await (const [subject, question] of asked) {
    const { symlink_target, settled } = question;
    const isShown = items.length < MOST_ITEMS_WITH_EVIDENCE;
    items.push([
      subject,
      isShown ? question : { ...bareQuestion(subject, language), symlink_target, settled },
    ]);
  }
  const lists = toLists(items);
  if (JSON.stringify(lists).length <= BATCH_CHARACTERS - FRAME_CHARACTERS) return lists;
  const shown =
    items.length > MOST_ITEMS_WITH_EVIDENCE
      ? `, and shows the text of only ${MOST_ITEMS_WITH_EVIDENCE} files`
      : '';
  const more = `This plan is too long for one tool output${shown}. Run \`wellkept filetree plan --split\` for batch files, or \`--next\` for one batch at a time.`;
  return { more, ...lists };
}

async function nextBatch(asked: Asked, size: number): Promise<Lists> {
  for await (const batch of inBatches(asked, size, BATCH_CHARACTERS - FRAME_CHARACTERS))
    return toLists(batch);
  return toLists([]);
}

async function writeBatches(asked: Asked, size: number): Promise<Pick<PlanReport, 'split_dir' | 'batches'>> {
  const folder = new ScratchFolder('filetree');
  const batches: { file: string; count: number }[] = [];
  for await (const batch of inBatches(asked, size, BATCH_CHARACTERS)) {
    const name = `batch_${String(batches.length).padStart(2, '0')}.json`;
    const rows = batch.map(([, question]) => JSON.stringify(question));
    batches.push({ file: folder.write(name, `[\n${rows.join(',\n')}\n]\n`), count: batch.length });
  }
  return { split_dir: folder.path, batches };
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
  const subjects = subjectsOf(drift);
  const planned = new Map(
    subjects.map(({ file }): [string, Planned] => [file.path, { hash: shortHash(file.id) }]),
  );
  const asked = notingSettled(questionsFor(drift, subjects, language, context), planned);
  const inOneDocument = (): Promise<Lists> =>
    next ? nextBatch(asked, batchSize) : wholePlan(asked, language);
  const work = await (split ? writeBatches(asked, batchSize) : inOneDocument());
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
