import * as v from 'valibot';
import { MOST_WORDS, UNCHANGED } from '../summaries/style.ts';

const path = v.pipe(v.string(), v.description("The item's path, exactly as given."));

const summary = v.pipe(
  v.string(),
  v.description(`One line of at most ${MOST_WORDS} words on what the file is for, or exactly ${UNCHANGED}.`),
);

const hash = v.pipe(
  v.string(),
  v.description('The item\'s "hash" or "new_hash": the content that was read.'),
);

/** One answer from a model. The engine knows which content it sent. */
export const modelAnswerSchema = v.object({ path, summary });

/** What `apply` takes. */
export const filetreeAnswersSchema = v.object({
  updates: v.array(v.object({ path, summary, hash: v.optional(hash) })),
});

export type FiletreeAnswers = v.InferOutput<typeof filetreeAnswersSchema>;

/** The same as it is read: a summary of the wrong type spoils one answer, not the document. */
export const receivedAnswersSchema = v.object({
  updates: v.array(v.object({ path, summary: v.optional(v.unknown()), hash: v.nullish(hash) })),
});

export type ReceivedAnswer = v.InferOutput<typeof receivedAnswersSchema>['updates'][number];
