import { createServer } from 'node:http';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import * as v from 'valibot';
import { describe, expect, onTestFinished, test } from 'vitest';
import { resolveEndpoint } from '../../src/model/endpoint.ts';
import { createModelJudge } from '../../src/model/index.ts';
import { KEY, serveModel, USAGE } from './server.ts';

const answerSchema = v.object({ id: v.string(), word: v.string(), notes: v.optional(v.array(v.string())) });
const good = ({ asked }) => ({ answers: asked.questions.map(({ id }) => ({ id, word: 'fine' })) });
const sizes = (requests) => requests.map(({ asked }) => asked.questions.length);

async function ask(model, script, { count = 2, text = 'A question.', signal, job, env, ...options } = {}) {
  const server = await serveModel(script);
  const saved = [];
  const events = [];
  const context = {
    cwd: '.',
    env: { ...server.env, ...(await env?.(server)) },
    signal,
    onEvent: (event) => events.push(event),
  };
  const report = await createModelJudge(context, { model, ...options })({
    subject: 'words',
    instructions: 'Give a word.',
    questions: Array.from({ length: count }, (_, at) => ({ id: `q${at}`, text })),
    answerSchema,
    keyOf: ({ id }) => id,
    save: (answers) => void saved.push(...answers),
    ...job,
  }).catch((error) => ({ error }));
  return { ...report, saved, events, requests: server.requests };
}

describe.each(['anthropic/claude-test', 'openai/gpt-test'])('%s', (model) => {
  test('says what it sends where, saves the answers and counts the tokens', async () => {
    const { saved, unanswered, tokens, events } = await ask(model, good);
    expect(saved.map(({ id }) => id)).toEqual(['q0', 'q1']);
    expect({ unanswered, tokens }).toEqual({ unanswered: [], tokens: USAGE });
    expect(events[0].message).toMatch(/^Sending 2 questions \(words\).* at http:\/\/127\.0\.0\.1:\d+\/v1/);
    expect(events.at(-1).message).toContain('110 tokens');
  });

  test.each([
    [{ text: '{"answers": [', ending: 'truncated' }, 'cut off'],
    [{ text: 'I cannot help.', ending: 'refused' }, 'refused'],
    [{ text: 'They all look fine to me!' }, 'not a JSON object'],
    [{ answers: [] }, 'no answer'],
    [{ answers: [{ id: 'q0', word: 7 }, null] }, 'malformed'],
    [{ status: 200, document: {} }, "provider's format"],
    [{ status: 200, message: 'The upstream model is down.' }, 'The upstream model is down.'],
    [{ status: 400, message: 'prompt is too long' }, 'too long'],
  ])('asks again once, with the reason, then reports: %j', async (reply, reason) => {
    const { saved, unanswered, requests } = await ask(model, () => reply);
    expect(saved).toEqual([]);
    expect(sizes(requests)).toEqual([2, 1, 1]);
    expect(requests[1].asked.previousAttempt[0].notUsedBecause).toContain(reason);
    expect(unanswered).toEqual(['q0', 'q1'].map((key) => ({ key, reason: expect.stringContaining(reason) })));
  });

  test('a wrong key costs one request, and is not repeated', async () => {
    const { error, requests } = await ask(model, () => ({ status: 401, message: `Bad ${KEY}` }), {
      count: 99,
    });
    expect(error.message).toMatch(/refused the key in \w+_API_KEY/);
    expect(error.message).not.toContain(KEY);
    expect(requests).toHaveLength(1);
  });

  test('a redirect is not followed', async () => {
    const other = await serveModel(good);
    const { error } = await ask(model, ({ url }) => ({
      status: 307,
      headers: { location: other.url + url },
    }));
    expect(error.remedy).toContain('Redirects are not followed');
    expect(other.requests).toEqual([]);
  });

  test('a server that cannot enforce a schema is asked without one', async () => {
    const { saved } = await ask(model, (request) =>
      request.body.response_format || request.body.output_config
        ? { status: 400, message: 'json_schema is not supported' }
        : { text: `<think>Hm.</think>\n\`\`\`json\n${JSON.stringify(good(request))}\n\`\`\`` },
    );
    expect(saved).toHaveLength(2);
  });
});

test('each provider gets its own wire format and only its own key', async () => {
  const [[anthropic], [openai], [ollama]] = await Promise.all(
    ['anthropic/a', 'openai/b', 'ollama/org/c:7b'].map(async (model) => (await ask(model, good)).requests),
  );
  expect(anthropic.headers).toMatchObject({ 'x-api-key': KEY, 'anthropic-version': '2023-06-01' });
  expect(anthropic.body.output_config.format.type).toBe('json_schema');
  expect(anthropic.body).not.toHaveProperty('temperature');
  expect(openai.headers.authorization).toBe(`Bearer ${KEY}`);
  expect(openai.body).toHaveProperty('max_completion_tokens');
  expect(openai.body).not.toHaveProperty('max_tokens');
  expect(openai.body.response_format.json_schema.schema.properties.answers.items).toMatchObject({
    required: ['id', 'word', 'notes'],
    additionalProperties: false,
  });
  expect(ollama.body).toMatchObject({ model: 'org/c:7b', max_tokens: 1024, reasoning_effort: 'none' });
  expect(JSON.stringify(ollama)).not.toContain(KEY);
});

test('null stands for an optional field that is left out', async () => {
  const { saved } = await ask('openai/m', () => ({ answers: [{ id: 'q0', word: 'a', notes: null }] }), {
    count: 1,
  });
  expect(saved).toEqual([{ id: 'q0', word: 'a' }]);
});

test("only what the job's verifier refused is asked again, and strangers are dropped", async () => {
  const { saved, requests } = await ask(
    'openai/m',
    (request, index) => ({ answers: ['q0', 'q1', 'q9'].map((id) => ({ id, word: `try ${index}` })) }),
    { job: { refuse: ({ id, word }) => (id === 'q1' && word === 'try 0' ? 'too dull' : undefined) } },
  );
  expect(requests[1].asked.previousAttempt).toEqual([{ question: 'q1', notUsedBecause: 'too dull' }]);
  expect(saved).toEqual([
    { id: 'q0', word: 'try 0' },
    { id: 'q1', word: 'try 1' },
  ]);
});

test('a key that the server echoes is neither saved nor reported', async () => {
  const inAnswer = await ask('openai/m', () => ({ answers: [{ id: 'q0', word: KEY }] }), { count: 1 });
  const inError = await ask('openai/m', () => ({ status: 400, message: `Bad header ${KEY}` }));
  expect(inAnswer.saved).toEqual([]);
  expect(inError.unanswered[0].reason).toContain('Bad header [key]');
  expect(JSON.stringify([inAnswer.unanswered, inAnswer.events, inError.events])).not.toContain(KEY);
});

test('waits as long as the server asks', async () => {
  const limited = { status: 429, headers: { 'retry-after': '1' } };
  const { saved, requests } = await ask('anthropic/m', (request, index) => (index ? good(request) : limited));
  expect(saved).toHaveLength(2);
  expect(requests[1].at - requests[0].at).toBeGreaterThanOrEqual(990);
});

test('a reply that was cut off gets more room the second time', async () => {
  const { requests } = await ask('ollama/m', () => ({ text: '{', ending: 'truncated' }), { count: 1 });
  expect(requests[1].body.max_tokens).toBeGreaterThan(2 * requests[0].body.max_tokens);
  expect(requests[1].body.max_tokens).toBeLessThan(4096);
});

test.each([
  [429, [{ error: { message: 'Check your plan and billing details.', status: 'RESOURCE_EXHAUSTED' } }]],
  [200, { error: { code: 502, message: 'The provider is down.' } }],
  [200, { choices: [{ finish_reason: 'error', message: {}, error: { code: 429, message: 'Slow down.' } }] }],
])('a passing fault is waited out, however it is reported: %i %j', async (status, document) => {
  const { requests, saved } = await ask('openai/m', (request, index) =>
    index ? good(request) : { status, document },
  );
  expect([sizes(requests), saved.length]).toEqual([[2, 2], 2]);
});

test('an Azure address keeps its query, which is not printed', async () => {
  const env = ({ url }) => ({ OPENAI_BASE_URL: `${url}/v1/chat/completions?api-version=2026-01-01` });
  const { requests, events } = await ask('openai/m', good, { env });
  expect(requests).toMatchObject([
    { url: '/v1/chat/completions?api-version=2026-01-01', headers: { 'api-key': KEY } },
  ]);
  expect(events[0].message).not.toContain('api-version');
});

test('a remote server is reached through the proxy, and a local one directly', async () => {
  const tunnels = [];
  const behindProxy = (address) => async (server) => {
    // Whatever host is asked for, this proxy leads to the test's own server.
    const proxy = createServer().on('connect', (request, socket) => {
      tunnels.push(request.url);
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      socket.pipe(connect(Number(new URL(server.url).port), '127.0.0.1').on('error', () => {})).pipe(socket);
    });
    await new Promise((resolve) => proxy.listen(0, '127.0.0.1', resolve));
    onTestFinished(() => void proxy.close());
    return { HTTP_PROXY: `127.0.0.1:${proxy.address().port}`, OPENAI_BASE_URL: address ?? server.url };
  };
  expect((await ask('openai/m', good, { env: behindProxy(undefined) })).saved).toHaveLength(2);
  expect((await ask('openai/m', good, { env: behindProxy('http://model.test:81') })).saved).toHaveLength(2);
  expect(tunnels).toEqual(['model.test:81']);

  const env = { OPENAI_API_KEY: KEY, HTTPS_PROXY: 'http://127.0.0.1:1', HTTP_PROXY: 'http://127.0.0.1:2' };
  expect(resolveEndpoint({ model: 'openai/m' }, env).proxies.httpsProxy).toBe(env.HTTPS_PROXY);
});

test('a dropped connection is tried again', async () => {
  const { saved } = await ask('openai/m', (request, index) => (index ? good(request) : 'drop'));
  expect(saved).toHaveLength(2);
});

test.each([
  [{ status: 529, headers: { 'retry-after-ms': '1' } }, 5],
  [{ status: 500, headers: { 'x-should-retry': 'false' } }, 1],
  [{ status: 429, message: 'You have reached your spend limit.' }, 1],
  [{ status: 429, headers: { 'retry-after': '3600' } }, 1],
])('gives up the whole run on a server that stays down: %j', async (reply, attempts) => {
  const { unanswered, requests } = await ask('anthropic/m', () => reply, { count: 99 });
  expect(requests).toHaveLength(attempts);
  expect(unanswered).toHaveLength(99);
  expect(unanswered.at(-1).reason).toContain(`HTTP ${reply.status}`);
});

test('a server that is not running fails at once', async () => {
  const gone = await serveModel(good);
  await gone.close();
  const { error } = await ask('llama.cpp/m', good, { baseUrl: gone.url });
  expect(error.message).toContain(`Cannot reach ${gone.url}/v1`);
});

test('no more requests run at a time than allowed', async () => {
  let running = 0;
  let most = 0;
  const slow = async (request) => {
    most = Math.max(most, ++running);
    await sleep(100);
    running--;
    return good(request);
  };
  const { saved } = await ask('openai/m', slow, { count: 200, concurrency: 2 });
  expect({ most, answers: saved.length }).toEqual({ most: 2, answers: 200 });
});

test('batches fit the context, and a question that cannot is shortened or named', async () => {
  const options = { contextTokens: 2000, count: 6, text: 'word '.repeat(300) };
  expect(sizes((await ask('openai/m', good, options)).requests)).toEqual([3, 3]);
  const huge = { ...options, count: 1, text: 'word '.repeat(5000) };
  const named = await ask('openai/m', good, huge);
  expect([named.requests, named.unanswered[0].reason]).toEqual([[], expect.stringContaining('does not fit')]);
  const shorten = (question, tokens) => ({ ...question, text: question.text.slice(0, tokens * 4) });
  expect((await ask('openai/m', good, { ...huge, job: { shorten } })).saved).toHaveLength(1);
});

test('the spending cap stops a run before it is passed, and keeps what was paid for', async () => {
  const { saved, unanswered, tokens } = await ask('openai/m', good, { count: 999, maxTokens: 2000 });
  expect(saved.length).toBeGreaterThan(0);
  expect(saved.length + unanswered.length).toBe(999);
  expect(unanswered[0].reason).toContain('spending cap');
  expect(tokens.input + tokens.output).toBeLessThanOrEqual(2000);
});

test('an interruption ends the requests under way', async () => {
  const controller = new AbortController();
  const script = (request, index) => (index === 0 ? good(request) : (controller.abort(), 'hang'));
  const { saved, unanswered } = await ask('openai/m', script, { count: 30, signal: controller.signal });
  expect([saved.length, unanswered.length, unanswered[0].reason]).toEqual([25, 5, 'the run was interrupted']);
});

describe('addresses and keys', () => {
  const keys = { ANTHROPIC_API_KEY: KEY, OPENAI_API_KEY: KEY };

  test.each([
    ['anthropic/m', { ANTHROPIC_BASE_URL: 'http://localhost:1/proxy/' }, 'http://localhost:1/proxy/v1'],
    ['anthropic/m', { ANTHROPIC_BASE_URL: 'http://localhost:1/v1/' }, 'http://localhost:1/v1'],
    ['anthropic/m', { OPENAI_BASE_URL: 'http://localhost:1' }, 'https://api.anthropic.com/v1'],
    ['openai/m', { OPENAI_BASE_URL: 'http://localhost:1/api/v4' }, 'http://localhost:1/api/v4'],
    ['openai-compatible/m', { OPENAI_BASE_URL: 'http://localhost:1' }, 'http://localhost:1/v1'],
    ['ollama/m', { OLLAMA_HOST: 'localhost' }, 'http://localhost:11434/v1'],
    ['ollama/m', { OLLAMA_HOST: ':9000' }, 'http://127.0.0.1:9000/v1'],
    ['ollama/m', { OLLAMA_HOST: '[::1]' }, 'http://[::1]:11434/v1'],
  ])('%s with %j', (model, env, baseUrl) => {
    expect(resolveEndpoint({ model }, { ...keys, ...env }).baseUrl).toBe(baseUrl);
  });

  test.each([
    [{ model: 'gpt' }, keys, 'known provider'],
    [{ model: 'constructor/m' }, keys, 'known provider'],
    [{ model: 'anthropic/m' }, { OPENAI_API_KEY: KEY }, 'ANTHROPIC_API_KEY is not set'],
    [{ model: 'openai/m' }, { OPENAI_API_KEY: `${KEY}\nx` }, 'characters'],
    [{ model: 'openai/m', baseUrl: 'https://api.anthropic.com/v1' }, keys, 'is not for'],
    [{ model: 'openai/m', baseUrl: `http://me:${KEY}@localhost:1` }, keys, 'plain http'],
    [{ model: 'openai/m', apiKeyEnv: KEY }, keys, 'names no variable'],
    [{ model: 'openai-compatible/m' }, keys, 'no address'],
  ])('refuses %j', (options, env, cause) => {
    expect(() => resolveEndpoint(options, env)).toThrow(cause);
    expect(() => resolveEndpoint(options, env)).not.toThrow(KEY);
  });
});
