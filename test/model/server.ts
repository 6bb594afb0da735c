import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';

export const KEY = 'sk-dummy-0123456789abcdef';

export interface Received {
  url: string;
  headers: IncomingHttpHeaders;
  body;
  /** The questions of this request, and on a second asking the reasons. */
  asked: { questions; previousAttempt? };
  at: number;
}

export type Scripted =
  | 'hang'
  | 'drop'
  | { answers: unknown[] }
  | { status: number; document: unknown }
  | { text: string; ending?: 'truncated' | 'refused' }
  | { status: number; message?: string; headers?: Record<string, string> };

export const USAGE = { input: 100, output: 10 };

function anthropicMessage(model: string, text: string, ending?: string) {
  return {
    id: 'msg_01',
    type: 'message',
    role: 'assistant',
    model,
    content: [
      { type: 'thinking', thinking: 'Let me see.', signature: 'c2ln' },
      { type: 'text', text },
    ],
    stop_reason: { truncated: 'max_tokens', refused: 'refusal' }[ending] ?? 'end_turn',
    stop_sequence: null,
    usage: { input_tokens: USAGE.input, output_tokens: USAGE.output },
  };
}

function chatCompletion(model: string, text: string, ending?: string) {
  const message = ending === 'refused' ? { content: null, refusal: text } : { content: text, refusal: null };
  return {
    id: 'chatcmpl-01',
    object: 'chat.completion',
    created: 1,
    model,
    choices: [
      {
        index: 0,
        message: { role: 'assistant', ...message },
        finish_reason: ending === 'truncated' ? 'length' : 'stop',
      },
    ],
    usage: { prompt_tokens: USAGE.input, completion_tokens: USAGE.output },
  };
}

function respond(response: ServerResponse, { url, body }: Received, scripted: Scripted) {
  const json = (status: number, document: unknown, headers = {}) =>
    response
      .writeHead(status, { 'content-type': 'application/json', ...headers })
      .end(JSON.stringify(document));
  if (scripted === 'hang') return;
  if (scripted === 'drop') return response.destroy();
  if ('document' in scripted) return json(scripted.status, scripted.document);
  const isAnthropic = url.endsWith('/messages');
  if ('status' in scripted) {
    const error = { type: 'api_error', message: scripted.message ?? 'It failed.' };
    return json(scripted.status, isAnthropic ? { type: 'error', error } : { error }, scripted.headers);
  }
  const { text, ending } =
    'text' in scripted ? scripted : { text: JSON.stringify(scripted), ending: undefined };
  json(200, (isAnthropic ? anthropicMessage : chatCompletion)(body.model, text, ending));
}

/** A loopback server that speaks both Anthropic's Messages API and OpenAI's Chat Completions. */
export async function serveModel(script: (request: Received, index: number) => Scripted | Promise<Scripted>) {
  const requests: Received[] = [];
  const server = createServer(async (request, response) => {
    const { url = '', headers } = request;
    const body = JSON.parse(Buffer.concat(await request.toArray()).toString());
    const { content } = body.messages.at(-1);
    const received = { url, headers, body, asked: JSON.parse(content[0].text ?? content), at: Date.now() };
    const index = requests.push(received) - 1;
    const isKnown = /^\/v1\/(messages|chat\/completions)(\?|$)/.test(url);
    respond(response, received, isKnown ? await script(received, index) : { status: 404 });
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => {
    server.closeAllConnections();
    return new Promise<void>((resolve) => server.close(() => resolve()));
  };
  onTestFinished(close);
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const env = {
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: KEY,
    OPENAI_BASE_URL: `${url}/v1`,
    OPENAI_API_KEY: KEY,
    OLLAMA_HOST: url.replace('http://', ''),
  };
  return { url, env, requests, close };
}
