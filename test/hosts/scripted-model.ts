import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';
import type { Call, Wire } from './wires.ts';

/** What the model can see in one request. */
export interface Heard {
  tools: string[];
  /** The result of its last call. */
  result: string;
  /** The whole conversation, in which hooks have their say. */
  all: string;
}

/** Plays the model. It yields a tool call, or nothing to end its turn, and gets the next request. */
export type Script = (first: Heard) => Generator<Call | undefined, void, Heard>;

function textIn(value): string {
  if (typeof value === 'string') return value;
  return Object.entries(value ?? {})
    .flatMap(([key, child]) => (key === 'type' ? [] : textIn(child) || []))
    .join('\n');
}

/** `finished` resolves when the script ends, and rejects with what it throws. */
export async function serveScript(wire: Wire, script: Script) {
  const state = { isDone: false, failure: undefined, requestsAfterEnd: 0 };
  let onEnd;
  const ended = new Promise((resolve) => (onEnd = resolve));
  let running: ReturnType<Script>;
  const nextCall = (body) => {
    if (state.isDone) return void state.requestsAfterEnd++;
    const heard = {
      tools: wire.tools(body),
      result: textIn(wire.lastResult(body)),
      all: textIn(wire.messages(body)),
    };
    try {
      const step = (running ??= script(heard)).next(heard);
      if (!step.done) return step.value;
    } catch (error) {
      state.failure = error;
    }
    state.isDone = true;
    return void onEnd();
  };

  let count = 0;
  const server = createServer(async (request, response) => {
    const text = Buffer.concat(await request.toArray()).toString();
    if (!wire.path.test(request.url)) return response.writeHead(404).end();
    const body = JSON.parse(text);
    const events = wire.reply(String(++count), wire.tools(body).length > 0 ? nextCall(body) : undefined);
    const lines = events.map(
      (event) => `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`,
    );
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(lines.join(''));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, state, ended };
}
