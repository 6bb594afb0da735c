import { notify, type RunContext } from '../core/context.ts';
import { WellkeptError } from '../core/errors.ts';
import type { Judge } from '../questions/judge.ts';
import { plural } from '../core/text.ts';
import { Budget } from './budget.ts';
import { resolveEndpoint, type ModelOptions } from './endpoint.ts';

export type { ModelOptions } from './endpoint.ts';

const DEFAULT_CAP = 2_000_000;
const SMALL_CONTEXT = 4096;
const DEFAULT_TIMEOUT_SECONDS = 120;
// Node's fetch itself waits no longer for a reply to start.
const LONGEST_TIMEOUT_SECONDS = 300;

function checkNumbers({ contextTokens, maxTokens, concurrency, timeoutSeconds }: ModelOptions): void {
  for (const [name, value] of Object.entries({ contextTokens, maxTokens, concurrency, timeoutSeconds })) {
    if (value === undefined || (Number.isSafeInteger(value) && value > 0)) continue;
    throw new WellkeptError(`The model option ${name} is ${value}.`, 'Give a whole number above 0.');
  }
  if ((timeoutSeconds ?? 0) > LONGEST_TIMEOUT_SECONDS) {
    throw new WellkeptError(
      `A request can take at most ${LONGEST_TIMEOUT_SECONDS} seconds.`,
      'For a slow model, send smaller requests with --context-tokens.',
    );
  }
}

/** A judge that asks a model. A bad name or a missing key throws here, before any work is done. */
export function createModelJudge(context: RunContext, options: ModelOptions): Judge {
  checkNumbers(options);
  const { model, maxTokens = DEFAULT_CAP, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = options;
  const named = resolveEndpoint(options, context.env ?? process.env);
  // A request sets its worst case aside, so under a low cap only smaller ones can be sent at all.
  const affordable = Math.max(Math.floor(maxTokens / 2), SMALL_CONTEXT);
  const endpoint = { ...named, contextTokens: Math.min(named.contextTokens, affordable) };
  const budget = new Budget(maxTokens);

  return async (questionnaire) => {
    const { subject, questions } = questionnaire;
    if (questions.length === 0) return { model, unanswered: [], tokens: { input: 0, output: 0 } };
    const [{ Client }, { Interview }] = await Promise.all([import('./client.ts'), import('./interview.ts')]);
    const client = new Client({ endpoint, budget, timeoutSeconds, signal: context.signal });
    const interview = new Interview(context, endpoint, client, questionnaire);
    notify(
      context,
      `Sending ${plural(questions.length, 'question')} (${subject}), with excerpts of your files, to ${model} at ${endpoint.baseUrl}. The cap is ${maxTokens} tokens.`,
    );
    try {
      return { model, unanswered: await interview.run(), tokens: client.tokens };
    } finally {
      const { input, output } = client.tokens;
      if (input > 0) notify(context, `${model} used ${input + output} tokens: ${input} in, ${output} out.`);
    }
  };
}
