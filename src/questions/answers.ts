import * as v from 'valibot';
import { WellkeptError } from '../core/errors.ts';
import { validate, type JsonSource } from '../core/json.ts';

type AnswerDocumentSchema<Answer extends v.GenericSchema> = v.ObjectSchema<
  { fingerprint: v.GenericSchema<string>; answers: v.ArraySchema<Answer, undefined> },
  undefined
>;

/** The document that an `apply` command takes. */
export function answerDocumentSchema<Answer extends v.GenericSchema>(
  answer: Answer,
): AnswerDocumentSchema<Answer> {
  return v.object({
    fingerprint: v.pipe(v.string(), v.description("The plan's fingerprint.")),
    answers: v.array(answer),
  });
}

export interface ReceivedAnswers<Answer> {
  /** Of the first document. */
  fingerprint: string;
  /** Whether the documents answer different plans, which makes some of them stale. */
  isMixed: boolean;
  answers: Answer[];
}

/** Validates the documents that `apply` was given, and joins their answers. */
export function receiveAnswers<Answer>(
  schema: v.GenericSchema<unknown, { fingerprint: string; answers: Answer[] }>,
  documents: readonly unknown[],
  source: JsonSource,
): ReceivedAnswers<Answer> {
  const valid = documents.map((document) => validate(schema, document, source));
  const fingerprint = valid[0]?.fingerprint;
  if (fingerprint === undefined) throw new WellkeptError('No answers were given.', source.remedy);
  return {
    fingerprint,
    isMixed: valid.some((document) => document.fingerprint !== fingerprint),
    answers: valid.flatMap(({ answers }) => answers),
  };
}
