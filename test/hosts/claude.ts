import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';
import { Project } from '../support/project.ts';
import { succeed } from './support.ts';

/** Plays the model: it gets the first request's text, yields tool calls, and gets each one's result. */
export type Agent = (prompt: string) => Generator<[tool: string, input: object], void, ToolResult>;

interface ToolResult {
  text: string;
  isError: boolean;
  /** The whole next request, in which hooks have their say. */
  request: string;
}

function textOf(content): string {
  return typeof content === 'string' ? content : content.map((block) => block.text ?? '').join('\n');
}

function streamOf(id: number, call?: [string, object]) {
  const [block, delta] = call
    ? [
        { type: 'tool_use', id: `toolu_${id}`, name: call[0], input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(call[1]) },
      ]
    : [
        { type: 'text', text: '' },
        { type: 'text_delta', text: 'Done.' },
      ];
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = {
    id: `msg_${id}`,
    type: 'message',
    role: 'assistant',
    model: 'scripted',
    content: [],
    usage,
  };
  return [
    { type: 'message_start', message },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ]
    .map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
    .join('');
}

async function serveAgent(agent: Agent) {
  const state = { turns: 0, isDone: false, failure: undefined };
  let script: ReturnType<Agent>;
  const nextCall = ({ messages }) => {
    const results = messages.flatMap(({ content }) => content).filter(({ type }) => type === 'tool_result');
    script ??= agent(messages.map(({ content }) => textOf(content)).join('\n'));
    const last = results.at(-1);
    const step = script.next(
      last && { text: textOf(last.content), isError: !!last.is_error, request: JSON.stringify(messages) },
    );
    state.isDone = step.done;
    return step.value || undefined;
  };
  const server = createServer(async (request, response) => {
    const text = Buffer.concat(await request.toArray()).toString();
    if (!/^\/v1\/messages(\?|$)/.test(request.url)) return response.writeHead(404).end();
    const body = JSON.parse(text);
    let call;
    try {
      // A request with no tools is the client's own errand, such as naming the conversation.
      if (body.tools?.length) call = nextCall(body);
    } catch (error) {
      state.failure = error;
    }
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(streamOf(++state.turns, call));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, state };
}

/** Claude Code with an empty environment and home, a dummy key, and a loopback API. */
export class Claude {
  readonly #home = new Project();
  readonly #path: string;

  constructor(path = process.env.PATH) {
    this.#path = path;
  }

  async run(cwd: string, args: string[], agent: Agent = function* () {}) {
    const { url, state } = await serveAgent(agent);
    const output = await succeed(cwd, ['claude', ...args], {
      HOME: this.#home.root,
      PATH: this.#path,
      ANTHROPIC_API_KEY: 'dummy',
      ANTHROPIC_BASE_URL: url,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_AUTOUPDATER: '1',
      ...Object.fromEntries(
        Object.entries(process.env).filter(([name]) => /^GIT_(AUTHOR|COMMITTER)/.test(name)),
      ),
    });
    if (state.failure) throw state.failure;
    if (args.includes('-p') && !state.isDone) throw new Error(`The script did not reach its end:\n${output}`);
    return output;
  }

  /** Nothing runs unless a skill or `allowedTools` permits it. */
  ask(project: Project, prompt: string, args: string[], agent: Agent) {
    return this.run(
      project.root,
      ['-p', prompt, '--permission-mode', 'manual', '--output-format', 'json', ...args],
      agent,
    );
  }
}
