import type { GenericSchema } from 'valibot';

/** A job's open questions, in the form that a model judge answers. */
export interface Questionnaire<Question, Answer> {
  /** What is being decided, for progress output: "file summaries". */
  subject: string;
  /** The same text that the job's `plan` prints. */
  instructions: string;
  /** Sent as JSON. They never hold the content of a secret file. */
  questions: readonly Question[];
  /** One answer. A reply is `{ "answers": [...] }`. */
  answerSchema: GenericSchema<unknown, Answer>;
  /** What ties an answer to its question. */
  keyOf(item: Question | Answer): string;
  /** A smaller form of a question that does not fit the model's context. */
  shorten?(question: Question, tokens: number): Question;
  /** Why the verifier refuses this answer, if it does. The judge asks again once, with the reason. */
  refuse?(answer: Answer, question: Question): string | undefined | Promise<string | undefined>;
  /** Receives good answers as they arrive, so that an interrupted run does not pay twice. */
  save(answers: Answer[]): void | Promise<void>;
}

export interface JudgeReport {
  model: string;
  /** Questions with no usable answer. They never count as clean or unchanged. */
  unanswered: { key: string; reason: string }[];
  tokens: { input: number; output: number };
}

export type Judge = <Question, Answer>(
  questionnaire: Questionnaire<Question, Answer>,
) => Promise<JudgeReport>;
