import { WellkeptError } from '../core/errors.ts';

/** The most JSON that a coding agent reads from one command without its host cutting it. */
export const BATCH_CHARACTERS = 18_000;

/** Fills batches in order. An item larger than `budget` gets a batch to itself. */
export function splitIntoBatches<T>(items: readonly T[], budget: number, sizeOf: (item: T) => number): T[][] {
  const batches: T[][] = [];
  let used = 0;
  for (const item of items) {
    const size = sizeOf(item);
    const last = batches.at(-1);
    if (last && used + size <= budget) {
      last.push(item);
      used += size;
    } else {
      batches.push([item]);
      used = size;
    }
  }
  return batches;
}

/** With neither field, a plan holds every open question. */
export interface BatchChoice {
  /** Only this batch, counted from 1. */
  batch?: number;
  /** Only the first batch that has an open question. */
  next?: boolean;
}

export interface OpenQuestions<Question> {
  /** The batches that have an open question. Answering one does not renumber the others. */
  openBatches: number[];
  /** Present when the questions are those of one batch. */
  batch?: number;
  questions: Question[];
}

/** `room` is the JSON that the questions of one batch may take. */
export function openQuestions<Question extends { id: string }>(
  all: readonly Question[],
  answered: ReadonlyMap<string, unknown>,
  room: number,
  choice: BatchChoice,
): OpenQuestions<Question> {
  const batches = splitIntoBatches(all, room, (question) => JSON.stringify(question).length + 1).map(
    (questions) => questions.filter(({ id }) => !answered.has(id)),
  );
  const openBatches = batches.flatMap((questions, at) => (questions.length > 0 ? at + 1 : []));
  const batch = choice.batch ?? (choice.next ? (openBatches[0] ?? 1) : undefined);
  if (batch === undefined) return { openBatches, questions: batches.flat() };
  if (batch > Math.max(batches.length, 1))
    throw new WellkeptError(`The plan has no batch ${batch}.`, 'Use a number from its "openBatches".');
  return { openBatches, batch, questions: batches[batch - 1] ?? [] };
}

/** How an agent reads a plan that is too long for it. */
export const HOW_TO_BATCH =
  'If "openBatches" lists several, the whole plan is too long for one tool output: repeat the plan command with `--next` for the first open batch, or with `--batch N` for any. Batches can be answered side by side.';
