import { toJsonSchema } from '@valibot/to-json-schema';
import type { GenericSchema } from 'valibot';
import {
  BATCH_CHARACTERS,
  HOW_TO_BATCH,
  openQuestions,
  type BatchChoice,
  type OpenQuestions,
} from './batches.ts';

/** What a coding agent needs to answer a job's questions. */
export interface Plan<Question> extends OpenQuestions<Question> {
  fingerprint: string;
  instructions: string;
  /** JSON Schema of what `apply` takes. */
  answerSchema: object;
}

interface PlanParts<Question> {
  fingerprint: string;
  instructions: string;
  /** Of the whole document that `apply` takes. */
  schema: GenericSchema;
  /** Answered ones too, so that answering a batch does not renumber the others. */
  questions: readonly Question[];
  answered: ReadonlyMap<string, unknown>;
  /** The JSON that the questions of one batch may take. By default, all that the other fields leave. */
  room?: number;
}

/** The document that a `plan` command prints. `fields` are the job's own, and come first. */
export function planOf<Question extends { id: string }, Fields extends object>(
  fields: Fields,
  { fingerprint, instructions, schema, questions, answered, room }: PlanParts<Question>,
  choice: BatchChoice,
): Fields & Plan<Question> {
  const frame = { ...fields, fingerprint, instructions, answerSchema: toJsonSchema(schema) };
  const left = room ?? BATCH_CHARACTERS - JSON.stringify(frame).length - HOW_TO_BATCH.length;
  const open = openQuestions(questions, answered, left, choice);
  const needsAdvice = open.openBatches.length > 1 && !instructions.includes(HOW_TO_BATCH);
  return { ...frame, ...(needsAdvice && { instructions: `${instructions}\n${HOW_TO_BATCH}` }), ...open };
}
