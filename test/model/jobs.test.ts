import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createModelJudge, deslop, formatRules, initFiletree, updateFiletree } from '../../src/index.ts';
import { DOUBTFUL } from '../instructions/support.ts';
import { createRepository } from '../support/project.ts';
import { PADDED_COMMENT, PADDED_SOURCE } from './samples.ts';
import { KEY, serveModel } from './server.ts';

const SUMMARY = 'Holds the quotas that the shop enforces';
const summaries = ({ path }) => ({ path, summary: SUMMARY });

/** For each job: work that only a model can do, its right answer, and how to tell that the answer took effect. */
const JOBS = {
  'rules format --write': {
    prepare: () => createRepository({ 'CLAUDE.md': DOUBTFUL }),
    call: (context, judge) => formatRules(context, { write: true, judge }),
    answer: ({ id }) => ({ id, action: 'split', before: [1] }),
    tookEffect: (project) => project.read('CLAUDE.md').includes('\n\n- '),
  },
  'filetree init --no-wire': {
    prepare: () => createRepository({ 'limits.js': PADDED_SOURCE }),
    call: (context, judge) => initFiletree(context, { judge }),
    answer: summaries,
    tookEffect: (project) =>
      project.exists('FILETREE.md') && /`limits\.js`: (?!.*<!--draft-->)/.test(project.read('FILETREE.md')),
  },
  deslop: {
    prepare: () => createRepository({ 'a.txt': 'a\n' }).stage({ 'limits.js': PADDED_SOURCE }),
    call: (context, judge) => deslop(context, { judge }),
    answer: ({ id }) => ({ id, edits: [{ category: 'commentary-noise', old: PADDED_COMMENT, new: '' }] }),
    tookEffect: (project) => !project.git('show', ':limits.js').includes(PADDED_COMMENT),
  },
};

const answering = (answer) => (request) => ({ answers: request.asked.questions.map(answer) });

function everythingStored(project) {
  return readdirSync(project.root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1'))
    .join('');
}

describe.each(
  Object.keys(JOBS).flatMap((command) => ['anthropic/m', 'openai/m'].map((model) => [command, model])),
)('%s --model %s', (command, model) => {
  const { prepare, call, answer, tookEffect } = JOBS[command];
  const good = answering(answer);

  async function run(script, options = {}) {
    const project = prepare();
    const { env, requests } = await serveModel(script);
    const context = { cwd: project.root, env: { ...process.env, ...env } };
    const report = await call(context, createModelJudge(context, { model, ...options }));
    return { project, report, requests };
  }

  test('a refused key is exit 2, and a good reply then takes effect', async () => {
    const project = prepare();
    const { env, url } = await serveModel((request, index) =>
      index ? good(request) : { status: 401, message: KEY },
    );
    const start = () => project.start([...command.split(' '), '--model', model], { env }).finished;
    const refused = await start();
    expect([refused.status, tookEffect(project)]).toEqual([2, false]);
    const accepted = await start();
    expect([accepted.status, tookEffect(project)]).toEqual([0, true]);
    expect(accepted.stderr).toContain(`to ${model} at ${url}/v1`);
    expect(accepted.stderr).toContain('110 tokens');
    expect(
      [refused.stdout, refused.stderr, accepted.stdout, accepted.stderr, everythingStored(project)].join(),
    ).not.toContain(KEY);
  });

  test('gets past 429, 529 and one bad reply', async () => {
    const faults = [
      { status: 429, headers: { 'retry-after': '0' } },
      { status: 529, headers: { 'retry-after-ms': '1' } },
      { text: 'Sure! Here you go.' },
    ];
    const { project } = await run((request, index) => faults[index] ?? good(request));
    expect(tookEffect(project)).toBe(true);
  });

  test.each([
    ['truncation', (request) => ({ text: JSON.stringify(good(request)), ending: 'truncated' }), 'cut off'],
    ['prose', () => ({ text: 'It is all clean and UNCHANGED.' }), 'not a JSON object'],
  ])('%s is asked again once, then reported', async (_, script, reason) => {
    const { project, report, requests } = await run(script);
    expect([tookEffect(project), requests.length]).toEqual([false, 2]);
    expect(JSON.stringify(report)).toContain(reason);
  });

  test('a hang ends at the time limit, and is reported', async () => {
    const { project, report } = await run(() => 'hang', { timeoutSeconds: 1 });
    expect(tookEffect(project)).toBe(false);
    expect(JSON.stringify(report)).toContain('no reply within 1 s');
  });
});

test('a missing key fails before any work or request', async () => {
  const project = JOBS.deslop.prepare();
  const { env, requests } = await serveModel(() => 'hang');
  const args = ['deslop', '--model', 'anthropic/m', '--json'];
  const { status, json } = await project.start(args, { env: { ...env, ANTHROPIC_API_KEY: '' } }).finished;
  expect([status, requests]).toEqual([2, []]);
  expect(json.error.message).toContain('ANTHROPIC_API_KEY');
});

test('no answer is never CLEAN, and never UNCHANGED', async () => {
  const project = createRepository({ 'limits.js': PADDED_SOURCE });
  const { env } = await serveModel((request, index) =>
    index ? { answers: [] } : answering(summaries)(request),
  );
  const context = { cwd: project.root, env: { ...process.env, ...env } };
  const judge = createModelJudge(context, { model: 'openai/m' });
  await initFiletree(context, { judge });
  project
    .commit()
    .stage({ 'limits.js': 'export function sendMail(to, body) {\n  return post(to, body);\n}\n' });
  await updateFiletree(context, { judge });
  expect(project.run(['filetree', 'lint', '--strict']).status).toBe(1);
  expect((await deslop(context, { judge })).status).toBe('BLOCKED');
});

test.each(['filetree init --no-wire', 'deslop'])('%s sends no secret file', async (command) => {
  const secrets = { '.env': 'PASSWORD=swordfish\n', id_rsa: 'swordfish\n', 'server.pem': 'swordfish\n' };
  const project = JOBS[command].prepare().stage(secrets);
  const { env, requests } = await serveModel(answering(JOBS[command].answer));
  await project.start([...command.split(' '), '--model', 'ollama/m'], { env }).finished;
  expect(JSON.stringify(requests)).toContain('limits.js');
  expect(JSON.stringify(requests)).not.toContain('swordfish');
});

const MANY = Array.from({ length: 30 }, (_, at) => at);

test.each([
  ['rules format --write', (at) => [`d${at}/CLAUDE.md`, DOUBTFUL.replace('.', ` ${at}.`)]],
  ['filetree init --no-wire', (at) => [`f${at}.js`, `export const n = ${at};\n`]],
  ['deslop', (at) => [`f${at}.js`, `export const n = ${at};\n${PADDED_SOURCE}`]],
])('%s resumes after a kill without paying twice', async (command, fileAt) => {
  const project = createRepository({}).stage(Object.fromEntries(MANY.map(fileAt)));
  const { env, requests } = await serveModel((request, index) =>
    index === 1 ? (first.child.kill('SIGKILL'), 'hang') : answering(JOBS[command].answer)(request),
  );
  const start = () => project.start([...command.split(' '), '--model', 'openai/m'], { env });
  const first = start();
  await first.finished;
  expect((await start().finished).status).toBe(0);
  expect(requests.map(({ asked }) => asked.questions.length)).toEqual([25, 5, 5]);
});
