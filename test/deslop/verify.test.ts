import { symlinkSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { checkDeslop, deslop } from '../../src/deslop/index.ts';
import { createRepository, PACKAGE_ROOT, type Project } from '../support/project.ts';
import { bloated, lean, NODE_PROJECT, nodeTest, noisy, PASS, stateOf, tidy } from './fixtures.ts';

/** Stands for a test that an edit breaks. */
const needsTemporary = (name: string) =>
  `assert.match(readFileSync(new URL('./${name}.js', import.meta.url), 'utf8'), /const result/);`;

const outcomes = (report) => report.findings.map(({ path, outcome }) => `${path} ${outcome}`);

test('a code edit runs its covering test, and no other', async () => {
  const project = createRepository({
    ...NODE_PROJECT,
    'add.test.js': nodeTest('add'),
    'other.test.js': 'process.exit(1);\n',
  });
  const report = await deslop(project.stage({ 'add.js': bloated('add') }).context);
  expect(report).toMatchObject({
    status: 'SUCCESS',
    tests: [{ command: expect.stringContaining('add.test.js'), passed: true }],
  });
  expect(project.git('show', ':add.js')).toBe(lean('add'));
});

test('the settings can name a command for each path, and the longest path wins', async () => {
  const testByPath = { '.': 'git --exec-path', 'api/': PASS, 'api/old': 'exit 1' };
  const create = (paths: object) =>
    createRepository({
      '.wellkept.json': JSON.stringify({ deslop: { testByPath: paths } }),
      'api/old/a': '',
    }).stage({
      'api/older.js': bloated('add'),
      'web/add.js': bloated('add'),
    });
  const report = await deslop(create(testByPath).context);
  expect(report.status).toBe('SUCCESS');
  expect(new Set(report.tests.map(({ command }) => command))).toEqual(new Set([PASS, 'git --exec-path']));

  const { status, stderr } = create({ 'api/*': PASS }).run(['deslop']);
  expect([status, stderr]).toEqual([
    2,
    expect.stringContaining('"api/*" in "deslop.testByPath" is no folder'),
  ]);
});

test('comment edits run no test', async () => {
  const project = createRepository({}).stage({ 'a.js': noisy('a') });
  expect(await deslop(project.context, { test: 'exit 1' })).toMatchObject({ status: 'SUCCESS', tests: [] });
});

test('with no test, the code edit is withheld and the comment edit stays', () => {
  const project = createRepository({}).stage({ 'a.js': noisy('a') + bloated('add') });
  const { status, json } = project.run(['deslop', '--json']);
  expect([status, json.blocked.code, outcomes(json)]).toEqual([3, 'no-test', ['a.js fixed', 'a.js review']]);
  expect(project.git('show', ':a.js')).toBe(tidy('a') + bloated('add'));
  expect(project.run(['deslop', '--comments-only']).status).toBe(0);
});

test('a run in which every test is skipped is no test', async () => {
  const project = createRepository({
    ...NODE_PROJECT,
    'add.test.js': nodeTest('add').replace("test('", "test.skip('"),
  });
  expect((await deslop(project.stage({ 'add.js': bloated('add') }).context)).blocked?.code).toBe('no-test');
  expect(project.read('add.js')).toBe(bloated('add'));
});

test("when one file's edit fails, the verified edits stay, and --check stops demanding it", async () => {
  const project = createRepository({
    ...NODE_PROJECT,
    'bad.test.js': nodeTest('bad', needsTemporary('bad')),
    'good.test.js': nodeTest('good'),
  }).stage({ 'bad.js': noisy('a') + bloated('bad'), 'good.js': bloated('good') });
  const report = await deslop(project.context);
  expect(report.blocked).toMatchObject({
    code: 'test-failed',
    message: expect.stringMatching(/bad\.js.*passes without them/),
  });
  expect(outcomes(report)).toEqual(['bad.js fixed', 'bad.js review', 'good.js fixed']);
  expect([project.read('bad.js'), project.read('good.js')]).toEqual([
    tidy('a') + bloated('bad'),
    lean('good'),
  ]);
  expect(project.git('diff')).toBe('');
  expect((await checkDeslop(project.context)).status).toBe('CLEAN');
});

test('files that share one command are told apart', async () => {
  const names = ['a', 'b', 'c', 'd'];
  const project = createRepository({}).stage(
    Object.fromEntries(names.map((name) => [`${name}.js`, bloated(name)])),
  );
  const report = await deslop(project.context, { test: 'git grep --quiet "const result" -- c.js' });
  expect(report).toMatchObject({ blocked: { code: 'test-failed' }, edited: ['a.js', 'b.js', 'd.js'] });
  expect(project.read('c.js')).toBe(bloated('c'));
});

test('a test that already failed is told from one that the edit broke', async () => {
  const project = createRepository({ '.wellkept.json': '{ "deslop": { "test": "exit 1" } }' });
  const report = await deslop(project.stage({ 'a.js': bloated('a') }).context);
  expect(report.blocked?.message).toContain('already failed');
  expect(report.tests.map(({ purpose }) => purpose)).toEqual(['edit', 'baseline']);
});

test('a cast goes only if the type checker agrees, and the other edits go on without it', async () => {
  const cast = (name: string) =>
    `export interface Member {\n  email: string;\n}\n\nexport function ${name}(member: Member): string {\n  return (member as any).email;\n}\n`;
  const project = createRepository({
    'package.json': '{ "type": "module", "devDependencies": { "typescript": "*", "vitest": "*" } }\n',
    '.gitignore': 'node_modules\n',
    'tsconfig.json':
      '{ "compilerOptions": { "strict": true, "types": [], "lib": ["es5"] }, "files": ["a.ts"] }\n',
    'a.test.ts':
      "import { expect, test } from 'vitest';\nimport { a } from './a';\ntest('a', () => expect(a({ email: 'x' })).toBe('x'));\n",
  });
  symlinkSync(`${PACKAGE_ROOT}node_modules`, project.path('node_modules'), 'junction');
  const passing = await deslop(project.stage({ 'a.ts': cast('a') }).context);
  expect(passing.tests.map(({ purpose, passed }) => [purpose, passed])).toEqual([
    ['types', true],
    ['edit', true],
  ]);
  expect(project.read('a.ts')).not.toContain('as any');

  const typeError = "export const wrong: number = 'text';\n";
  const failing = await deslop(project.stage({ 'a.ts': cast('a') + typeError + bloated('add') }).context);
  expect(failing.status).toBe('SUCCESS');
  expect(project.read('a.ts')).toBe(cast('a') + typeError + lean('add'));
});

const HANG = `node -e "require('fs').writeFileSync('.git/pid', String(process.pid)); setInterval(() => {}, 1000)"`;

async function startHanging(project: Project, ...args: string[]) {
  const run = project.start(['deslop', '--json', '--test', HANG, ...args]);
  const pid = await vi.waitUntil(
    () => project.exists('.git/pid') && Number(project.read('.git/pid')),
    60_000,
  );
  return { ...run, pid };
}

async function expectEnded(pid: number) {
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow('ESRCH'), 30_000);
}

test('a file that is staged while its test runs is named, and the remedy clears it', async () => {
  const project = createRepository({}).stage({ 'a.js': bloated('a') });
  const failsOnTheEdit = 'git grep -q result a.js || (git add a.js && git no-such-command)';
  const { blocked } = await deslop(project.context, { test: failsOnTheEdit });
  expect(blocked).toMatchObject({ code: 'stale-plan', message: expect.stringMatching(/^a.js was staged/) });
  project.git('add', 'a.js');
  expect(project.git('show', ':a.js')).toBe(bloated('a'));
});

test('a file that is saved while its test runs keeps that work, and the block says what it may hold', async () => {
  const project = createRepository({}).stage({ 'a.js': bloated('a') });
  const { blocked } = await deslop(project.context, { test: 'echo mine>> a.js' });
  expect(blocked.message).toMatch(/^a.js changed.*no test verified/);
  expect(project.read('a.js')).toContain('mine');
  expect(project.git('show', ':a.js')).toBe(bloated('a'));
});

test('the time limit ends the test and takes back the code edit', async () => {
  const project = createRepository({}).stage({ 'a.js': bloated('a') });
  const { finished, pid } = await startHanging(project, '--test-timeout', '4');
  expect((await finished).json).toMatchObject({
    blocked: { code: 'test-failed' },
    tests: [{ outcome: 'timed-out' }],
  });
  expect(project.read('a.js')).toBe(bloated('a'));
  await expectEnded(pid);
});

test.skipIf(process.platform === 'win32')(
  'Ctrl-C takes back everything, and the next run resumes',
  async () => {
    const project = createRepository({}).stage({
      'a.js': bloated('a'),
      'b.js': noisy('b'),
      'c.js': noisy('c'),
    });
    const before = stateOf(project);
    const { child, finished, pid } = await startHanging(project);
    expect(project.run(['deslop', '--json']).json.blocked.code).toBe('locked');
    child.kill('SIGINT');
    expect(await finished).toMatchObject({ status: 3, json: { blocked: { code: 'interrupted' } } });
    expect(stateOf(project)).toEqual(before);
    await expectEnded(pid);

    project.stage({ 'c.js': noisy('changed') });
    const { json } = project.run(['deslop', '--json', '--test', HANG, '--test-timeout', '1']);
    expect(json).toMatchObject({ resumed: 2, edited: ['b.js', 'c.js'] });
    expect(project.read('c.js')).toBe(tidy('changed'));
  },
);

test('a file edited while its test runs is not overwritten', async () => {
  const project = createRepository({}).stage({ 'a.js': bloated('a'), 'b.js': noisy('b') });
  const edit = `node -e "require('fs').appendFileSync('a.js', 'mine();')"`;
  const { json, stderr } = project.run(['deslop', '--json', '--test', edit]);
  expect(json.blocked.code).toBe('stale-plan');
  expect([project.read('a.js'), project.read('b.js')]).toEqual([`${lean('a')}mine();`, noisy('b')]);
  const backup = /before the write is in (.*)\.$/m.exec(stderr)?.[1] ?? '';
  expect(project.read(backup.slice(project.root.length))).toBe(bloated('a'));
  expect(project.git('show', ':a.js')).toBe(bloated('a'));
});

test('a blank test command is refused, from an option and from the settings', async () => {
  const project = createRepository().stage({ 'a.js': bloated('a') });
  await expect(deslop(project.context, { test: '' })).rejects.toThrow('would pass anything');
  project.write({ '.wellkept.json': '{"deslop": {"test": " "}}' });
  await expect(deslop(project.context)).rejects.toThrow('would pass anything');
  expect(project.read('a.js')).toBe(bloated('a'));
});
