import { symlinkSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { bloated, lean, noisy, tidy } from '../deslop/fixtures.ts';
import { PADDED_COMMENT, PADDED_SOURCE } from '../model/samples.ts';
import { createRepository, EXECUTABLE, Project } from '../support/project.ts';

const RULES = '- One rule.\n- Another rule.\n';

function untidy() {
  return createRepository({ 'CLAUDE.md': RULES }).stage({ 'src/limits.js': PADDED_SOURCE });
}

async function connect(project) {
  const client = new Client({ name: 'test', version: '1' });
  const server = {
    command: process.execPath,
    args: [EXECUTABLE, 'mcp'],
    cwd: project.root,
    env: process.env,
  };
  await client.connect(new StdioClientTransport(server));
  onTestFinished(() => client.close());
  const attempt = (name, input = {}) => client.callTool({ name, arguments: input });
  const call = async (name, input) => {
    const { isError, content, structuredContent } = await attempt(name, input);
    if (isError) throw new Error(content[0].text);
    expect(JSON.parse(content[0].text)).toEqual(structuredContent);
    return structuredContent;
  };
  return { client, attempt, call };
}

test('the official client runs a whole plan and apply for each job', async () => {
  const project = untidy();
  const { call } = await connect(project);

  const { fingerprint, questions } = await call('deslop_plan');
  const edits = [{ category: 'commentary-noise', old: PADDED_COMMENT, new: '' }];
  const report = await call('deslop_apply', { fingerprint, answers: [{ id: questions[0].id, edits }] });
  expect(report.status).toBe('SUCCESS');
  expect(project.git('show', ':src/limits.js')).toBe('export const limit = 3;\nexport const rate = 2;\n');

  const answers = { fingerprint: (await call('rules_plan')).fingerprint, answers: [] };
  expect((await call('rules_apply', answers)).diff).toContain('+++ b/CLAUDE.md');
  expect(project.read('CLAUDE.md')).toBe(RULES);
  await call('rules_apply', { ...answers, write: true });
  expect(project.read('CLAUDE.md')).toBe('- One rule.\n\n- Another rule.\n');

  expect(await call('rules_fix', { write: true })).toMatchObject({ status: 'CLEAN', examined: 1, fixes: [] });

  const { added } = await call('filetree_plan');
  const updates = added.map(({ path, hash }) => ({
    path,
    hash,
    summary: `Keeps the quotas of ${path} in one place`,
  }));
  expect(await call('filetree_apply', { updates })).toMatchObject({ applied: 2, rejected: [] });
  expect((await call('filetree_find', { query: 'limits' })).results[0].path).toBe('src/limits.js');
  expect((await call('check')).status).toBe('CLEAN');
});

test('after a block for want of a test, a second call accepts the proved edits', async () => {
  const project = createRepository({}).write({ 'a.js': noisy('a') + bloated('add') });
  const { call } = await connect(project);
  const { fingerprint, questions } = await call('deslop_plan', { uncommitted: true });
  const answers = questions.map(({ id }) => ({ id, edits: [] }));
  expect(await call('deslop_apply', { fingerprint, answers })).toMatchObject({
    status: 'BLOCKED',
    provable: 1,
  });
  const { findings } = await call('deslop_apply', { fingerprint, answers: [], verify: 'proof' });
  expect(findings).toMatchObject([{ verification: 'proved' }]);
  expect(project.read('a.js')).toBe(tidy('a') + lean('add'));
});

test('a tool marked read-only changes neither worktree nor index', async () => {
  const project = untidy();
  project.run(['filetree', 'init', '--no-wire']);
  const { client, call } = await connect(project);
  const state = () => [
    project.git('status', '--porcelain', '--ignored'),
    project.git('diff', 'HEAD'),
    project.read('FILETREE.md'),
  ];
  const before = state();
  const { tools } = await client.listTools();
  for (const { name } of tools.filter(({ annotations }) => annotations.readOnlyHint)) {
    await call(name, name === 'filetree_find' ? { query: 'rate' } : {});
  }
  expect(state()).toEqual(before);
  const writers = tools.filter(({ annotations }) => !annotations.readOnlyHint).map(({ name }) => name);
  expect(writers).toEqual([
    'rules_apply',
    'rules_fix',
    'rules_assess_apply',
    'rules_add',
    'filetree_apply',
    'deslop_apply',
  ]);
});

test('no argument leaves the repository or supplies a command', async () => {
  const project = untidy();
  const outside = new Project().write({ 'CLAUDE.md': RULES });
  symlinkSync(outside.root, project.path('link'));
  const { attempt, call } = await connect(project);
  for (const path of [outside.root, '..', 'link', 'link/CLAUDE.md', '.git/config']) {
    const { isError, structuredContent } = await attempt('rules_plan', { paths: [path] });
    expect([isError, structuredContent.error.message]).toEqual([
      true,
      `${path} is outside the working tree.`,
    ]);
  }
  const { fingerprint } = await call('deslop_plan');
  expect((await attempt('deslop_apply', { fingerprint, answers: [], test: 'touch ran' })).isError).toBe(true);
  expect((await call('check', { base: '--output=ran' })).blocked.code).toBe('missing-base');
  expect(project.exists('ran')).toBe(false);
});

test('bad input is an answer with a remedy, and the server goes on', async () => {
  const project = new Project();
  const { attempt, call } = await connect(project);
  expect((await attempt('check')).structuredContent.error.remedy).toContain('git init');
  project.git('init', '--quiet');
  expect((await call('check')).status).toBe('CLEAN');
});

test('the server ends when its input does', () => {
  expect(new Project().run(['mcp'])).toMatchObject({ status: 0, stdout: '' });
});

test('a long report is cut to what a host shows, and says so', async () => {
  const files = Array.from({ length: 400 }, (_, at) => [`folder${at}/CLAUDE.md`, RULES]);
  const { call } = await connect(createRepository(Object.fromEntries(files)));
  const report = await call('check');
  expect(JSON.stringify(report).length).toBeLessThan(31_000);
  expect(report.findings[0].severity).toBe('error');
  expect(report.findings.length + report.omitted.findings).toBeGreaterThanOrEqual(400);
});

test('a host hears of progress while a test runs', async () => {
  const project = createRepository({
    '.wellkept.json': '{"deslop": {"test": "node -e \\"setTimeout(() => {}, 6000)\\""}}',
  });
  project.stage({ 'a.js': 'export function twice(n) {\n  const result = n * 2;\n  return result;\n}\n' });
  const { client, call } = await connect(project);
  const { fingerprint, questions } = await call('deslop_plan');
  const heard = [];
  const input = { fingerprint, answers: questions.map(({ id }) => ({ id, edits: [] })) };
  await client.callTool(
    { name: 'deslop_apply', arguments: input },
    { onprogress: ({ progress }) => heard.push(progress) },
  );
  expect(heard.slice(0, 2)).toEqual([1, 2]);
});
