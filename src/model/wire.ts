import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import type { JSONSchema7, LanguageModelV3 } from '@ai-sdk/provider';
import type { Endpoint } from './endpoint.ts';
import { fetchFrom } from './transport.ts';

export interface Request {
  system: string;
  user: string;
  /** What the server holds the reply to. Undefined for a server that cannot. */
  schema: JSONSchema7 | undefined;
  outputTokens: number;
}

export interface Reply {
  text: string;
  ending: 'complete' | 'truncated' | 'refused';
  /** Undefined where the server does not count. */
  tokens: { input: number | undefined; output: number | undefined };
}

function connect(endpoint: Endpoint): LanguageModelV3 {
  const { wire, name, baseUrl, query, key } = endpoint;
  const connection = { baseURL: baseUrl, apiKey: key?.value, fetch: fetchFrom(endpoint) };
  if (wire === 'anthropic') return createAnthropic(connection)(name);
  return createOpenAICompatible({
    ...connection,
    name: wire,
    // Azure reads a key from this header alone.
    headers: key && query.includes('api-version=') ? { 'api-key': key.value } : {},
    supportsStructuredOutputs: true,
    // OpenAI's newer models refuse max_tokens, and Ollama reads nothing else.
    transformRequestBody: ({ max_tokens, ...body }) => ({
      ...body,
      [wire === 'openai' ? 'max_completion_tokens' : 'max_tokens']: max_tokens,
      // Ollama's models think by default, which would use up the tokens meant for the reply.
      ...(wire === 'ollama' && { reasoning_effort: 'none' }),
    }),
  })(name);
}

const ENDINGS: Record<string, Reply['ending']> = { length: 'truncated', 'content-filter': 'refused' };

/** One request, in the endpoint's format. No temperature is sent, since newer models refuse one. */
export async function send(endpoint: Endpoint, request: Request, signal: AbortSignal): Promise<Reply> {
  const { content, finishReason, usage } = await connect(endpoint).doGenerate({
    prompt: [
      { role: 'system', content: request.system },
      { role: 'user', content: [{ type: 'text', text: request.user }] },
    ],
    maxOutputTokens: request.outputTokens,
    responseFormat: request.schema && { type: 'json', name: 'answers', schema: request.schema },
    providerOptions: { anthropic: { structuredOutputMode: 'outputFormat' } },
    abortSignal: signal,
  });
  return {
    text: content.map((part) => (part.type === 'text' ? part.text : '')).join(''),
    ending: ENDINGS[finishReason.unified] ?? 'complete',
    tokens: { input: usage.inputTokens.total, output: usage.outputTokens.total },
  };
}
