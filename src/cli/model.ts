import { WellkeptError } from '../core/errors.ts';
import type { Judge } from '../questions/judge.ts';
import type { ModelFlags } from './options.ts';
import type { Terminal } from './terminal.ts';

/** The judge that `--model` names, if any. It says itself what it sends where, and how many tokens that took. */
export async function judgeFrom(flags: ModelFlags, terminal: Terminal): Promise<Judge | undefined> {
  const { model, baseUrl, apiKeyEnv, contextTokens, maxTokens, concurrency, modelTimeout } = flags;
  const options = { baseUrl, apiKeyEnv, contextTokens, maxTokens, concurrency, timeoutSeconds: modelTimeout };
  if (model !== undefined) {
    const { createModelJudge } = await import('../model/index.ts');
    return createModelJudge(terminal.context, { model, ...options });
  }
  if (Object.values(options).some((value) => value !== undefined)) {
    throw new WellkeptError('A model option was given with no model.', 'Add --model PROVIDER/NAME.');
  }
  return undefined;
}
