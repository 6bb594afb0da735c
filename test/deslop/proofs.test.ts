import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkDeslop, deslop } from '../../src/deslop/index.ts';
import { createRepository, PACKAGE_ROOT } from '../support/project.ts';
import { shellIn } from '../support/remedies.ts';
import { judged } from './answers.ts';
import { bloated, lean, NODE_PROJECT, nodeTest, noisy, tidy } from './fixtures.ts';
import { cleanText } from './harness.ts';

const PROOF = { verify: 'proof' } as const;

const how = (report) => report.findings.map(({ outcome, verification }) => verification ?? outcome);

const PICK = 'export function pick(a, b) {\n  if (a) {\n    if (b) return a - b;\n  }\n  return 0;\n}\n';
const GUARD = { old: 'if (a) {\n    if (b) return a - b;\n  }', new: 'if (a && b) return a - b;' };
const SUM = 'export function sum(a, b) {\n  return 0 + a + b;\n}\n';
const NO_ZERO = { old: '0 + a + b', new: 'a + b' };

test('with no test, the block counts the proved edits, and its command makes them', () => {
  const project = createRepository({}).stage({ 'a.js': noisy('a') + bloated('add') });
  const { json } = project.run(['deslop', '--json']);
  expect(json).toMatchObject({ provable: 1, blocked: { code: 'no-test' } });
  expect(json.blocked.message).toContain('1 of 1 withheld edit is proved');
  expect(how(json)).toEqual(['tree', 'review']);
  expect(shellIn(project).follow(json.blocked.remedy)).toMatchObject([{ status: 0 }]);
  expect(project.git('show', ':a.js')).toBe(tidy('a') + lean('add'));
});

test('the command also works where the other edits now block the scope', () => {
  const project = createRepository({});
  project.git('switch', '--quiet', '--create', 'topic');
  project.commit({ 'a.js': noisy('a') + bloated('add') }).write({ 'other.js': noisy('b') });
  const { json } = project.run(['deslop', '--base', 'main', '--json']);
  expect(shellIn(project).follow(json.blocked.remedy)).toMatchObject([{ status: 0 }]);
  expect([project.read('a.js'), project.read('other.js')]).toEqual([tidy('a') + lean('add'), noisy('b')]);
});

test('the setting accepts proofs, for the check too, and the flag outranks it', async () => {
  const project = createRepository({ '.wellkept.json': '{ "deslop": { "verify": "proof" } }' });
  project.stage({ 'a.js': bloated('add') });
  expect(how(await checkDeslop(project.context))).toEqual(['fixable']);
  expect((await deslop(project.context, { verify: 'test' })).blocked?.code).toBe('no-test');
  const report = await deslop(project.context);
  expect([report.status, how(report), report.tests]).toEqual(['SUCCESS', ['proved'], []]);
});

test('an edit with neither proof nor test does not block, and comes back as a patch', async () => {
  const project = createRepository({}).stage({ 'a.js': noisy('a') + PICK + SUM });
  const report = await judged(project, [GUARD, NO_ZERO], PROOF);
  expect([report.status, how(report)]).toEqual(['SUCCESS', ['tree', 'proved']]);
  const proved = tidy('a') + PICK.replace(GUARD.old, GUARD.new);
  expect(project.read('a.js')).toBe(proved + SUM);
  project.write({ '.git/rest.patch': report.unverified }).git('apply', '.git/rest.patch');
  expect(project.read('a.js')).toBe(proved + SUM.replace('0 + ', ''));
});

test('a run in which every edit is refused is not clean', async () => {
  const project = createRepository({}).stage({ 'a.js': SUM });
  expect(await judged(project, [NO_ZERO], PROOF)).toMatchObject({ status: 'FINDINGS', rejected: [{}] });
});

test("a blocked apply is continued from its saved answers, with the judge's proved edits", async () => {
  const project = createRepository({}).stage({ 'a.js': noisy('a') + PICK + SUM });
  const { blocked } = await judged(project, [GUARD, NO_ZERO]);
  expect(blocked.message).toContain('1 of 2 withheld edits is proved');
  expect(shellIn(project).follow(blocked.remedy)).toMatchObject([{ status: 0 }]);
  expect(project.git('show', ':a.js')).toBe(tidy('a') + PICK.replace(GUARD.old, GUARD.new) + SUM);
});

test('a proof stands in for line coverage, and an executed edit needs no proof', async () => {
  const project = createRepository({
    ...NODE_PROJECT,
    'sum.test.js': nodeTest('sum'),
  }).stage({ 'sum.js': PICK + SUM });
  const report = await judged(project, [GUARD, NO_ZERO]);
  expect([report.status, how(report)]).toEqual(['SUCCESS', ['proved', 'tested']]);
});

test.for([
  ['fails with the edit', "assert.match(readFileSync('add.js', 'utf8'), /result/);", false],
  ['failed before it', 'assert.fail();', true],
])('a test that %s outranks a proof', async ([, body, isOffered]) => {
  const project = createRepository({ ...NODE_PROJECT, 'add.test.js': nodeTest('add', body) });
  const report = await deslop(project.stage({ 'add.js': bloated('add') }).context, PROOF);
  expect([report.blocked?.code, 'unverified' in report]).toEqual(['test-failed', isOffered]);
  expect(project.read('add.js')).toBe(bloated('add'));
});

test.for([
  ['needs a package that is not installed', `import 'not-installed';\n${nodeTest('add')}`],
  ['is skipped', nodeTest('add').replace("test('", "test.skip('")],
])('a proof stands in for a test that %s', async ([, text]) => {
  const project = createRepository({ ...NODE_PROJECT, 'add.test.js': text }).stage({
    'add.js': bloated('add'),
  });
  expect(await deslop(project.context)).toMatchObject({ status: 'BLOCKED', provable: 1 });
  const report = await deslop(project.context, PROOF);
  expect([report.status, how(report)]).toEqual(['SUCCESS', ['proved']]);
});

test.for(['', "export const wrong: number = 'text';\n"])(
  'a proved edit must add no type error to %j',
  async (oldError) => {
    const project = createRepository({
      'package.json': '{ "devDependencies": { "typescript": "*" } }\n',
      '.gitignore': 'node_modules\n',
      'tsconfig.json': '{ "compilerOptions": { "strict": true, "types": [], "lib": ["es5"] } }\n',
      'old.ts': oldError,
    });
    symlinkSync(`${PACKAGE_ROOT}node_modules`, project.path('node_modules'), 'junction');
    // An object literal may have more properties than its type only while it is in a variable.
    const loose =
      'export function user(): { id: number } {\n  const all = { id: 1, age: 2 };\n  return all;\n}\n';
    const edit = { old: 'const all = { id: 1, age: 2 };\n  return all;', new: 'return { id: 1, age: 2 };' };
    project.stage({ 'a.ts': loose, 'b.ts': bloated('add').replace('a, b', 'a: number, b: number') });
    const report = await judged(project, [edit], PROOF);
    expect([report.status, report.edited, project.read('a.ts')]).toEqual(['SUCCESS', ['b.ts'], loose]);
    expect(report.rejected[0].reason).toContain('type checker');
  },
);

test.for([
  ['go build', 'a.go', 'package a\n\nfunc Add(a, b int) int {\n\tresult := a + b\n\treturn result\n}\n'],
  [
    'javac',
    'src/a/A.java',
    'package a;\n\npublic class A {\n  public int add(int a, int b) {\n    int result = a + b;\n    return result;\n  }\n}\n',
  ],
])('with no test, a proved edit must pass `%s`', async ([command, path, text]) => {
  const project = createRepository({}).stage({ [path]: text });
  const report = await deslop(project.context, PROOF);
  expect(how(report)).toEqual(['proved']);
  expect(report.tests).toMatchObject([{ command: expect.stringContaining(command), passed: true }]);
  expect(project.git('status', '--porcelain')).toBe(`A  ${path}\n`);
});

test('a fix that needs a proof is made only where there is one', async () => {
  const rule = {
    name: 'example',
    category: 'mechanical-bloat',
    languages: ['javascript'],
    find: ({ source: { text } }) =>
      [GUARD, NO_ZERO]
        .filter(({ old }) => text.includes(old))
        .map((edit) => {
          const span = { start: text.indexOf(edit.old), end: text.indexOf(edit.old) + edit.old.length };
          return { span, evidence: '', fix: { edits: [{ ...span, text: edit.new }], needsProof: true } };
        }),
  };
  const { text, findings } = await cleanText({ path: 'a.js', source: PICK + SUM }, [rule]);
  expect(text).toBe(PICK.replace(GUARD.old, GUARD.new) + SUM);
  expect(findings.map(({ edit, unmade }) => edit ?? unmade)).toEqual(['code', undefined]);
});
