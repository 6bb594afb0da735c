import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyDeslop, planDeslop } from '../../src/deslop/index.ts';
import { parseSource } from '../../src/languages/parse.ts';
import { sameShape } from '../../src/syntax/shape.ts';
import { createRepository, type Project } from '../support/project.ts';
import { NODE_PROJECT, nodeTest, noisy, PASS, stateOf, tidy } from './fixtures.ts';

const OLD = 'export const limit = 3; // why three: the gateway allows no more\n';
const PADDING = '// It is worth noting that this robust helper elegantly covers our needs because it must.';
const NEW = `// SPDX-License-Identifier: MIT

${PADDING}
export function add(a, b) {
  // eslint-disable-next-line no-bitwise
  const whole = a | 0;
  if (b < 0) {
    throw new RangeError('negative');
  }
  return Number(whole + b);
}
`;

const edit = (old: string, replacement = '', category = 'commentary-noise') => ({
  category,
  old,
  new: replacement,
  evidence: 'Padding.',
});

function changed(files = {}) {
  return createRepository({ ...NODE_PROJECT, 'add.js': OLD, ...files }).stage({ 'add.js': OLD + NEW });
}

async function answer(project: Project, edits: object[], options = {}) {
  const { fingerprint, questions } = await planDeslop(project.context, { again: true });
  return applyDeslop(project.context, {
    answers: [{ fingerprint, answers: [{ id: questions[0].id, edits }] }],
    ...options,
  });
}

describe('plan and apply', () => {
  test('a plan stands alone, and its answer is previewed, then written', () => {
    const project = changed({ 'sibling.js': tidy('sibling') });
    const plan = project.run(['deslop', 'plan']).json;
    expect(plan).toMatchObject({
      instructions: expect.stringContaining('obscured-control-flow'),
      answerSchema: { required: ['fingerprint', 'answers'] },
      questions: [
        {
          path: 'add.js',
          line: 2,
          endLine: 12,
          norms: expect.any(Array),
          neighbours: [{ path: 'sibling.js' }],
        },
      ],
    });
    expect(plan.questions[0].hunk).toContain(` ${OLD}+// SPDX`);

    const input = JSON.stringify({
      fingerprint: plan.fingerprint,
      answers: [{ id: plan.questions[0].id, edits: [edit(PADDING)] }],
    });
    expect(project.run(['deslop', 'apply', '--diff'], { input }).json.diff).toContain(`-${PADDING}`);
    expect(project.read('add.js')).toBe(OLD + NEW);
    expect(project.run(['deslop', 'apply', '-'], { input }).json).toMatchObject({
      status: 'SUCCESS',
      judge: 'agent',
      rejected: [],
    });
    expect(project.git('show', ':add.js')).toBe(OLD + NEW.replace(`${PADDING}\n`, ''));
  });

  test('an answer quotes LF, and a CRLF file keeps its endings', async () => {
    const crlf = (text: string) => text.replaceAll('\n', '\r\n');
    const project = createRepository({}).stage({ 'add.js': crlf(NEW) });
    await answer(project, [edit(`${PADDING}\nexport function`, 'export function')]);
    expect(project.read('add.js')).toBe(crlf(NEW.replace(`${PADDING}\n`, '')));
  });

  test('a large plan comes in batches that keep their numbers, and nothing is edited until the last', async () => {
    const source = (file: number) =>
      Array.from({ length: 30 }, (_, at) => noisy(`f${file}x${at}`)).join('\n');
    const project = createRepository({ 'a.js': '', 'b.js': '', 'c.js': '' }).write({
      'a.js': source(1),
      'b.js': source(2),
      'c.js': source(3),
    });
    const before = stateOf(project);
    const { openBatches, questions } = await planDeslop(project.context, { unstaged: true });
    expect(openBatches.length).toBeGreaterThan(1);
    expect([...new Set(questions.map(({ path }) => path))]).toEqual(['a.js', 'b.js', 'c.js']);
    const next = JSON.parse(project.run(['deslop', 'plan', 'unstaged', '--next']).stdout);
    expect(next.batch).toBe(1);
    expect(next.questions.length).toBeLessThan(questions.length);

    const reports = [];
    for (const batch of openBatches.toReversed()) {
      expect(stateOf(project)).toEqual(before);
      const plan = await planDeslop(project.context, { unstaged: true, batch });
      expect(JSON.stringify(plan).length).toBeLessThan(20_000);
      expect(plan.openBatches.at(-1)).toBe(batch);
      const answers = plan.questions.map(({ id }) => ({ id, edits: [] }));
      reports.push(
        await applyDeslop(project.context, { answers: [{ fingerprint: plan.fingerprint, answers }] }),
      );
    }
    expect(reports[0].blocked.code).toBe('incomplete');
    expect(reports.at(-1)).toMatchObject({
      status: 'SUCCESS',
      scope: 'unstaged',
      counts: { 'commentary-noise': 90 },
    });
  });

  test('a changed diff makes the plan stale, and only its changed hunks are asked again', async () => {
    const project = createRepository({}).stage({ 'a.js': noisy('a'), 'b.js': noisy('b') });
    const { fingerprint, questions } = await planDeslop(project.context);
    const first = {
      fingerprint,
      answers: [{ id: questions[0].id, edits: [], reject: [questions[0].findings[0].id] }],
    };
    await applyDeslop(project.context, { answers: [first] });
    project.stage({ 'b.js': noisy('changed') });
    expect((await applyDeslop(project.context, { answers: [first] })).blocked?.code).toBe('stale-plan');

    const again = await planDeslop(project.context);
    expect(again.questions.map(({ path }) => path)).toEqual(['b.js']);
    await applyDeslop(project.context, {
      answers: [{ fingerprint: again.fingerprint, answers: [{ id: again.questions[0].id, edits: [] }] }],
    });
    expect([project.read('a.js'), project.read('b.js')]).toEqual([noisy('a'), tidy('changed')]);
  });

  test('a secret reaches no plan, as a hunk or as a neighbour', async () => {
    const key = `export const key = 'AKIA${'X'.repeat(16)}';\n`;
    const project = createRepository({ 'old.js': key }).stage({
      'new.js': key,
      'a.js': noisy('a'),
      '.env': 'TOKEN=hunter2\n',
    });
    const plan = await planDeslop(project.context);
    expect(plan.questions.map(({ path }) => path)).toEqual(['a.js']);
    expect(JSON.stringify(plan)).not.toMatch(/AKIA|hunter2/);
  });

  test.for(['', 'prose', '[]', '{"answers": []}', '{"fingerprint": "f", "answers": [{"id": "a"}]}'])(
    'the malformed payload %j is exit 2, as JSON',
    (input) => {
      expect(changed().run(['deslop', 'apply'], { input })).toMatchObject({
        status: 2,
        json: { status: 'ERROR' },
      });
    },
  );
});

describe('the verifier', () => {
  test.for([
    ['an old line', edit('// why three: the gateway allows no more'), 'does not occur'],
    ['ambiguous text', edit('whole', 'w'), 'more than once'],
    ['nothing', edit('', 'x'), 'is empty'],
    ['a licence', edit('// SPDX-License-Identifier: MIT'), 'licence'],
    ['a directive', edit('// eslint-disable-next-line no-bitwise'), 'directive'],
    ["a directive's aim", edit('const whole', '\n  const whole'), 'directive'],
    ['a new directive', edit(PADDING, '// @ts-nocheck'), 'directive'],
    ['more commentary', edit(PADDING, `${PADDING} Really.`), 'adds commentary'],
    ['a hidden character', edit(PADDING, '// a\u202Eb'), 'invisible'],
    ['a signature', edit('add(a, b)', 'add(a, b = 0)'), 'public signature'],
    ['an export', edit('export function', 'function'), 'public signature'],
    ['syntax', edit('b < 0)', 'b < 0'), 'does not parse'],
    ['a way out', edit('Number(whole + b)', 'process.exit(0)'), 'reach outside'],
    [
      'new slop',
      edit('return Number(whole + b);', 'const result = whole + b;\n  return result;'),
      'adds slop',
    ],
  ])('refuses an edit to %s, even with --test', async ([, hostile, reason]) => {
    const project = changed();
    const report = await answer(project, [hostile], { test: PASS });
    expect(report.rejected).toEqual([{ id: expect.any(String), reason: expect.stringContaining(reason) }]);
    expect(project.read('add.js')).toBe(OLD + NEW);
  });

  const simplify = edit('Number(whole + b)', 'whole + b');
  const dropGuard = edit("  if (b < 0) {\n    throw new RangeError('negative');\n  }\n");

  test('code that claims to be a comment still needs a test', async () => {
    const project = changed();
    expect((await answer(project, [simplify, edit(PADDING)])).blocked?.code).toBe('no-test');
    expect(project.read('add.js')).toBe(OLD + NEW.replace(`${PADDING}\n`, ''));
  });

  test('a code edit stays only on lines that the test executes', async () => {
    const project = changed({ 'add.test.js': nodeTest('add') });
    const report = await answer(project, [simplify, dropGuard]);
    expect(report).toMatchObject({
      blocked: {
        code: 'no-test',
        message: expect.stringMatching(/at add.js:\d+ were not kept.*other edits were made/),
      },
      rejected: [{ reason: expect.stringMatching(/execute.*add.js:\d+/) }],
    });
    expect(project.git('show', ':add.js')).toBe(OLD + NEW.replace('Number(whole + b)', 'whole + b'));
    expect(project.git('diff')).toBe('');
  });

  test('an edit that was undone does not come back unasked, even after a block', async () => {
    const project = changed();
    expect((await answer(project, [simplify, edit(PADDING)])).edited).toEqual(['add.js']);
    expect(project.run(['undo']).status).toBe(0);
    expect((await planDeslop(project.context)).questions).toHaveLength(1);
  });

  test('answers that a block left unused hold for a run with --test', async () => {
    const project = changed();
    const { fingerprint, edited } = await answer(project, [simplify]);
    expect(edited).toEqual([]);
    await applyDeslop(project.context, { answers: [{ fingerprint, answers: [] }], test: PASS });
    expect(project.read('add.js')).not.toContain('Number(');
  });

  test('a branch that the edit adds must be executed too', async () => {
    const project = changed({ 'add.test.js': nodeTest('add') });
    await answer(project, [
      edit('return Number(whole + b);', 'if (b === 7) {\n    return 0;\n  }\n  return whole + b;'),
    ]);
    expect(project.read('add.js')).toBe(OLD + NEW);
  });

  test('an edit that breaks the test is taken back', async () => {
    const project = changed({ 'add.test.js': nodeTest('add') });
    expect((await answer(project, [edit('whole + b', 'whole - b')])).blocked?.code).toBe('test-failed');
    expect(project.read('add.js')).toBe(OLD + NEW);
  });

  test("--test is the user's word that the lines are covered", async () => {
    const project = changed();
    expect((await answer(project, [dropGuard], { test: PASS })).status).toBe('SUCCESS');
    expect(project.read('add.js')).not.toContain('RangeError');
  });

  test('with no test, arbitrary answers change no code, no old line and no protected comment', async () => {
    const whole = OLD + NEW;
    const project = changed();
    const untouched = await parseSource('add.js', whole);
    const slice = fc
      .tuple(fc.nat(whole.length), fc.nat(60))
      .map(([start, length]) => whole.slice(start, start + length));
    const replacement = fc.oneof(fc.constantFrom('', '', '\n', '/*', '*/', '//', '`'), slice, fc.string());
    const edits = fc.array(
      fc.tuple(slice, replacement).map(([old, text]) => edit(old, text)),
      { maxLength: 8 },
    );
    let accepted = 0;
    const property = fc.asyncProperty(edits, async (proposed) => {
      const report = await answer(project.stage({ 'add.js': whole }), proposed);
      accepted += report.edited.length;
      const text = project.read('add.js');
      expect(sameShape(untouched, await parseSource('add.js', text))).toBe(true);
      expect(text.startsWith(OLD)).toBe(true);
      expect(text).toMatch(/\/\/ SPDX-License-Identifier: MIT\s*$[^]*no-bitwise *\n *const/m);
      expect(project.git('status', '--short')).toBe('M  add.js\n');
    });
    await fc.assert(property, { seed: 7, numRuns: 60 });
    expect(accepted).toBeGreaterThan(3);
  });
});
