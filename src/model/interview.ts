import pLimit from 'p-limit';
import * as v from 'valibot';
import { progress, type RunContext } from '../core/context.ts';
import { WellkeptError } from '../core/errors.ts';
import { describeIssue } from '../core/json.ts';
import { splitIntoBatches } from '../questions/batches.ts';
import type { JudgeReport, Questionnaire } from '../questions/judge.ts';
import { tokensIn, type Client, type Outcome } from './client.ts';
import { withoutKey, type Endpoint } from './endpoint.ts';
import { answersIn, batchText, framing } from './prompt.ts';

interface Item<Question> {
  key: string;
  question: Question;
  tokens: number;
  /** Why the last reply to it was not used. */
  fault?: string;
}

const MOST_QUESTIONS_IN_A_BATCH = 25;
const MOST_OUTPUT_TOKENS = 8192;
const OUTPUT_SHARE = 1 / 4;
const LEAST_ROOM_FOR_QUESTIONS = 200;
const LONGEST_FAULT = 400;

const ENDING_FAULTS = {
  truncated: 'the reply was cut off at the token limit',
  refused: 'the model refused to answer',
};

/** One questionnaire, put to a model in batches. A question is asked at most twice. */
export class Interview<Question, Answer> {
  readonly #context: RunContext;
  readonly #endpoint: Endpoint;
  readonly #client: Client;
  readonly #questionnaire: Questionnaire<Question, Answer>;
  readonly #framing: ReturnType<typeof framing>;
  readonly #outputTokens: number;
  readonly #room: number;
  readonly #unanswered: JudgeReport['unanswered'] = [];
  /** Keeps the job's checks and saves from overlapping. */
  readonly #oneAtATime = pLimit(1);
  #answered = 0;

  constructor(
    context: RunContext,
    endpoint: Endpoint,
    client: Client,
    questionnaire: Questionnaire<Question, Answer>,
  ) {
    this.#context = context;
    this.#endpoint = endpoint;
    this.#client = client;
    this.#questionnaire = questionnaire;
    this.#framing = framing(questionnaire.instructions, questionnaire.answerSchema);
    this.#outputTokens = Math.min(Math.floor(endpoint.contextTokens * OUTPUT_SHARE), MOST_OUTPUT_TOKENS);
    this.#room = endpoint.contextTokens - this.#outputTokens - tokensIn(this.#framing.system);
    if (this.#room < LEAST_ROOM_FOR_QUESTIONS) {
      throw new WellkeptError(
        `A context of ${endpoint.contextTokens} tokens leaves no room for questions after the instructions.`,
        'Give the model a larger context, and state it with --context-tokens.',
      );
    }
  }

  async run(): Promise<JudgeReport['unanswered']> {
    const [first, ...rest] = this.#batches(
      this.#questionnaire.questions.flatMap((question) => this.#fit(question)),
    );
    // The first batch goes alone, so that a wrong key or name costs one request.
    if (first) await this.#settle(first);
    const limit = pLimit(this.#endpoint.concurrency);
    const runs = rest.map((batch) => limit(() => this.#settle(batch)));
    try {
      await Promise.all(runs);
    } catch (error) {
      this.#client.stop('another request failed');
      await Promise.allSettled(runs);
      throw error;
    }
    return this.#unanswered;
  }

  #fit(whole: Question): Item<Question>[] {
    const key = this.#questionnaire.keyOf(whole);
    // The rest is for the reason that a second asking adds.
    const room = this.#room - Math.min(LONGEST_FAULT / 2, this.#room / 2);
    let question = whole;
    for (let target = room; target >= room / 8; target /= 2) {
      const tokens = tokensIn(JSON.stringify(question));
      if (tokens <= room) return [{ key, question, tokens }];
      question = this.#questionnaire.shorten?.(whole, Math.floor(target * 0.7)) ?? whole;
    }
    const reason = `it does not fit a context of ${this.#endpoint.contextTokens} tokens (--context-tokens)`;
    this.#unanswered.push({ key, reason });
    return [];
  }

  #batches(items: readonly Item<Question>[], most = MOST_QUESTIONS_IN_A_BATCH): Item<Question>[][] {
    return splitIntoBatches(items, this.#room, ({ key, tokens, fault }) =>
      Math.max(tokens + (fault ? tokensIn(key + fault) : 0), Math.floor(this.#room / most)),
    );
  }

  async #settle(batch: Item<Question>[]): Promise<void> {
    const open = await this.#ask(batch);
    // Half as many at a time leaves room for a reply that was cut off, and sets a refused question apart.
    for (const again of this.#batches(open, Math.ceil(batch.length / 2))) {
      for (const { key, fault = '' } of await this.#ask(again)) this.#unanswered.push({ key, reason: fault });
    }
    const { subject, questions } = this.#questionnaire;
    progress(this.#context, subject, this.#answered + this.#unanswered.length, questions.length);
  }

  /** Returns the items that are worth asking again, each with its fault. */
  async #ask(batch: Item<Question>[]): Promise<Item<Question>[]> {
    const user = batchText(
      batch.map(({ question }) => question),
      batch.flatMap(({ key, fault }): [string, string][] => (fault ? [[key, fault]] : [])),
    );
    const wasCutOff = batch.some(({ fault }) => fault === ENDING_FAULTS.truncated);
    const unusedRoom = Math.max(this.#room - tokensIn(user), 0);
    const outputTokens = this.#outputTokens + (wasCutOff ? Math.min(unusedRoom, MOST_OUTPUT_TOKENS) : 0);
    const outcome = await this.#client.ask({ ...this.#framing, user, outputTokens });
    if (outcome.kind === 'failed') {
      for (const { key } of batch) this.#unanswered.push({ key, reason: outcome.reason });
      return [];
    }
    const answers = readOutcome(outcome);
    if (typeof answers === 'string') return batch.map((item) => ({ ...item, fault: answers }));
    return this.#oneAtATime(() => this.#keepGood(batch, answers));
  }

  async #keepGood(batch: Item<Question>[], given: unknown[]): Promise<Item<Question>[]> {
    const { answers, malformed } = this.#parse(given);
    const good: Answer[] = [];
    const open: Item<Question>[] = [];
    for (const item of batch) {
      const answer = answers.get(item.key);
      const fault =
        answer === undefined
          ? (malformed ?? 'the reply held no answer to it')
          : await this.#questionnaire.refuse?.(answer, item.question);
      if (fault !== undefined) open.push({ ...item, fault: fault.slice(0, LONGEST_FAULT).toWellFormed() });
      else if (answer !== undefined) good.push(answer);
    }
    if (good.length > 0) await this.#questionnaire.save(good);
    this.#answered += good.length;
    return open;
  }

  #parse(given: unknown[]): { answers: Map<string, Answer>; malformed: string | undefined } {
    const answers = new Map<string, Answer>();
    let malformed: string | undefined;
    for (const candidate of given) {
      const json = JSON.stringify(candidate ?? null);
      const parsed = v.safeParse(this.#questionnaire.answerSchema, candidate, { abortEarly: true });
      if (withoutKey(this.#endpoint, json) !== json) malformed = 'an answer held the API key';
      else if (parsed.success) answers.set(this.#questionnaire.keyOf(parsed.output), parsed.output);
      else malformed = `an answer was malformed: ${describeIssue(parsed.issues[0])}`;
    }
    return { answers, malformed };
  }
}

/** The unchecked answers, or why there are none. */
function readOutcome(outcome: Outcome): unknown[] | string {
  if (outcome.kind !== 'reply') return outcome.reason;
  const { text, ending } = outcome.reply;
  if (ending !== 'complete') return ENDING_FAULTS[ending];
  return answersIn(text) ?? 'the reply was not a JSON object with a list of "answers"';
}
