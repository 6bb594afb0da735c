import { copyFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { check } from '../src/check/index.ts';
import { applyDeslop, planDeslop } from '../src/deslop/index.ts';
import { bloated, NODE_PROJECT, nodeTest, noisy, tidy } from './deslop/fixtures.ts';
import { createRepository, EXECUTABLE, Project } from './support/project.ts';

const LAST = '.git/wellkept/ledger/check/last.json';
const STAGED = ['check', '--staged', '--json'];

function savedAt(project: Project) {
  return statSync(project.path(LAST), { bigint: true, throwIfNoEntry: false })?.ctimeNs;
}

/** Checks, and tells whether the result was the saved one. */
function run(project: Project, args = STAGED, options = {}) {
  const before = savedAt(project);
  const { json, stderr } = project.run(args, options);
  return { json, stderr, isRecalled: before !== undefined && before === savedAt(project) };
}

function withFindings() {
  return createRepository({
    ...NODE_PROJECT,
    '.gitignore': 'local/\n',
    'CLAUDE.md': '- Start in `src/old.js`.\n',
    'src/old.js': tidy('old'),
  }).stage({ 'a.js': noisy('a'), 'add.js': bloated('add') });
}

test('a second check repeats the result, also after git has rewritten its index', () => {
  const project = withFindings();
  const first = run(project);
  expect(first).toMatchObject({ isRecalled: false, json: { status: 'FINDINGS' } });
  expect(run(project)).toMatchObject({ json: first.json, isRecalled: true });
  project.git('update-index', '--force-write-index');
  expect(run(project)).toMatchObject({ json: first.json, isRecalled: true });
});

describe('the result is that of a fresh check after', () => {
  const changes: Record<string, (project: Project) => unknown> = {
    'staging an edit': (project) => project.stage({ 'a.js': tidy('a') }),
    'staging a removal': (project) => project.git('rm', '--quiet', 'src/old.js'),
    'a commit': (project) => project.commit(),
    'an unstaged edit': (project) => project.write({ 'a.js': `${noisy('a')}\n` }),
    'an untracked test': (project) => project.write({ 'add.test.js': nodeTest('add') }),
    'new settings': (project) => project.write({ '.wellkept.json': '{ "jobs": ["rules"] }' }),
    "an attribute in git's own folder": (project) =>
      project.write({ '.git/info/attributes': 'a.js linguist-generated\n' }),
    'the start of a merge': (project) => {
      const tree = project.git('write-tree').trim();
      project.write({ '.git/MERGE_HEAD': project.git('commit-tree', '-m', 'Theirs', tree) });
    },
  };
  test.for(Object.keys(changes))('%s', async (name) => {
    const project = withFindings();
    const first = run(project);
    changes[name](project);
    const { json } = run(project);
    expect(json).not.toEqual(first.json);
    expect(json).toEqual(await check(project.context, { staged: true, quick: false }));
  });

  test('an edit to a file that git ignores, though its size and time are the same', () => {
    const project = withFindings().write({ '.git/info/exclude': '.wellkept.json\n' });
    const settle = (job: string) => {
      project.write({ '.wellkept.json': `{ "jobs": [${job}] }` });
      utimesSync(project.path('.wellkept.json'), 1, 1);
      return run(project).json.status;
    };
    expect([settle('"deslop"'), settle(' "rules"')]).toEqual(['FINDINGS', 'CLEAN']);
  });

  test("a judge's decision to keep a finding", async () => {
    const project = createRepository({ 'b.js': tidy('b') }).stage({ 'a.js': noisy('a') });
    expect(run(project).json.status).toBe('FINDINGS');
    const { fingerprint, questions } = await planDeslop(project.context);
    const answers = questions.map(({ id, findings }) => ({ id, edits: [], reject: [findings[0].id] }));
    await applyDeslop(project.context, { answers: [{ fingerprint, answers }] });
    expect(project.read('a.js')).toBe(noisy('a'));
    expect(run(project).json.status).toBe('CLEAN');
  });
});

test('other flags, another index and another build are checked anew', () => {
  const project = withFindings();
  run(project);
  expect(run(project, [...STAGED, '--strict']).isRecalled).toBe(false);

  const env = { GIT_INDEX_FILE: project.path('.git/other') };
  copyFileSync(project.path('.git/index'), env.GIT_INDEX_FILE);
  expect(run(project, STAGED, { env }).json.status).toBe('FINDINGS');
  project.git('read-tree', `--index-output=${env.GIT_INDEX_FILE}`, 'HEAD');
  expect(run(project, STAGED, { env }).json.status).toBe('CLEAN');

  run(project);
  const { atime, mtime } = statSync(EXECUTABLE);
  utimesSync(EXECUTABLE, atime, mtime);
  expect(run(project).isRecalled).toBe(false);
});

test('warnings are given again', () => {
  const project = withFindings().stage({ 'src/.wellkept.json': '{}', 'src/new.js': tidy('added') });
  expect(run(project).stderr).toContain('src/.wellkept.json');
  expect(run(project)).toMatchObject({
    stderr: expect.stringContaining('src/.wellkept.json'),
    isRecalled: true,
  });
});

test('a result that time cut short is not saved', () => {
  const filler = [1, 2, 3, 4].map((at) => [`a/${at}.txt`, `${at} word\n`.repeat(100_000)]);
  const project = createRepository(Object.fromEntries(filler)).stage({ 'b.js': tidy('b') });
  const clock = new Project().write({ 'fast.cjs': 'let now = 0; performance.now = () => (now += 5000);' });
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(clock.path('fast.cjs'))}` };
  expect(run(project, STAGED, { env }).json.findings).toMatchObject([{ rule: 'unchecked' }]);
  expect(project.exists(LAST)).toBe(false);
  expect(run(project, STAGED, { env }).json.findings).toEqual([]);
});

test('a damaged or missing record is no fault', () => {
  const project = withFindings();
  const { json } = run(project);
  for (const text of ['', 'null', project.read(LAST).slice(0, 100)])
    expect(run(project.write({ [LAST]: text })).json).toEqual(json);
  rmSync(project.path('.git/wellkept'), { recursive: true });
  expect(run(project).json).toEqual(json);
});

test('a check runs every script from its bytecode', () => {
  const spy = new Project().write({
    'spy.cjs': `const vm = require('node:vm');
      vm.Script = class extends vm.Script {
        constructor(source, options) {
          super(source, options);
          console.error(require('node:path').basename(options.filename), this.cachedDataRejected);
        }
      };`,
  });
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(spy.path('spy.cjs'))}` };
  const { stderr } = run(withFindings().stage({ 'a.py': 'pass\n' }), STAGED, { env });
  for (const name of ['main', 'check', 'babel', 'web-tree-sitter'])
    expect(stderr).toContain(`${name}.js false`);
});
