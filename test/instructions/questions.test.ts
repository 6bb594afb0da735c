import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BATCH_CHARACTERS } from '../../src/questions/batches.ts';
import { applyRules, formatRules, planRules } from '../../src/instructions/index.ts';
import { createRepository, Project } from '../support/project.ts';
import { expectSameContent, SENTENCES } from './markdown.ts';
import { CASE, DOUBTFUL, format, NESTED, RULE, SPACED, TIGHT } from './support.ts';

const answerAll = ({ fingerprint, questions }, answer) => ({
  fingerprint,
  answers: questions.map(({ id }) => ({ id, ...answer })),
});
const NEST = { action: 'sublist', before: [1] };

test('a plan stands alone, apply previews, and --write writes', () => {
  const project = createRepository({ 'CLAUDE.md': `# Tests\n\n${DOUBTFUL}`, 'AGENTS.md': TIGHT });
  const plan = project.run(['rules', 'plan']).json;
  expect(plan).toMatchObject({
    instructions: expect.stringContaining('at least 8 words'),
    answerSchema: { required: ['fingerprint', 'answers'] },
    questions: [{ path: 'CLAUDE.md', line: 3, section: 'Tests', clauses: [RULE, CASE] }],
  });
  const input = JSON.stringify(answerAll(plan, NEST));
  expect(project.run(['rules', 'apply', '-'], { input }).json.diff).toContain(`+  - ${CASE}`);
  expect(project.git('status', '--porcelain')).toBe('');
  expect(project.run(['rules', 'plan']).json.questions).toEqual([]);

  project.write({ 'answers.json': `\uFEFF${input}` });
  expect(project.run(['rules', 'apply', 'answers.json', '--write']).json).toMatchObject({
    status: 'SUCCESS',
    rejected: [],
  });
  expect([project.read('CLAUDE.md'), project.read('AGENTS.md')]).toEqual([`# Tests\n\n${NESTED}`, SPACED]);
  expect(project.run(['rules', 'apply', 'answers.json'])).toMatchObject({
    status: 3,
    json: { blocked: { code: 'stale-plan' } },
  });
});

test.for([true, false])('apply keeps to the scope of its plan (repository: %s)', async (inRepository) => {
  const project = (inRepository ? createRepository() : new Project()).write({
    'notes.txt': DOUBTFUL,
    'CLAUDE.md': TIGHT,
  });
  const context = { ...project.context, env: { ...process.env, XDG_CACHE_HOME: new Project().root } };
  const plan = await planRules(context, { paths: ['notes.txt'] });
  await applyRules(context, { answers: [answerAll(plan, { action: 'split', before: [1] })], write: true });
  expect([project.read('notes.txt'), project.read('CLAUDE.md')]).toEqual([`- ${RULE}\n\n- ${CASE}\n`, TIGHT]);
});

test('apply can write some of the files', async () => {
  const project = createRepository({ 'CLAUDE.md': TIGHT, 'AGENTS.md': TIGHT });
  const answers = [answerAll(await planRules(project.context), NEST)];
  await expect(applyRules(project.context, { answers, files: ['other.md'] })).rejects.toThrow(
    'not a file of this plan',
  );
  await applyRules(project.context, { answers, files: ['CLAUDE.md'], write: true });
  expect([project.read('CLAUDE.md'), project.read('AGENTS.md')]).toEqual([SPACED, TIGHT]);
});

test('a stale plan writes nothing, and saved answers outlive edits to other bullets', async () => {
  const project = createRepository({ 'CLAUDE.md': DOUBTFUL });
  const answers = [answerAll(await planRules(project.context), NEST)];
  await applyRules(project.context, { answers });
  project.write({ 'CLAUDE.md': `# New\n\n${DOUBTFUL}` });
  expect(await applyRules(project.context, { answers, write: true })).toMatchObject({
    blocked: { code: 'stale-plan' },
  });
  expect((await formatRules(project.context, { write: true })).status).toBe('CLEAN');

  const plan = await planRules(project.context);
  expect(plan.questions).toEqual([]);
  await applyRules(project.context, { answers: [answerAll(plan, NEST)], write: true });
  expect(project.read('CLAUDE.md')).toBe(`# New\n\n${NESTED}`);
});

test.for([
  [{ action: 'split', before: [2] }, 'the minimum is 8'],
  [{ action: 'split', before: [0] }, 'from 1 to 2'],
  [{ action: 'split', before: [1.5] }, 'from 1 to 2'],
  [{ action: 'split', before: [3] }, 'from 1 to 2'],
  [{ action: 'split' }, 'names no clause'],
  [{ ...NEST, id: 'unknown' }, 'no question'],
])('%j is rejected and the question stays open', async ([answer, reason]) => {
  const project = createRepository().write({ 'CLAUDE.md': `- ${RULE} ${CASE} Use pnpm.\n` });
  const plan = await planRules(project.context);
  const report = await applyRules(project.context, { answers: [answerAll(plan, answer)], write: true });
  expect(report).toMatchObject({ status: 'CLEAN', rejected: [{ reason: expect.stringContaining(reason) }] });
  expect((await planRules(project.context)).questions).toEqual(plan.questions);
});

test.for([[[]], [null], [{ answers: [] }], [{ fingerprint: '', answers: [{ id: 'a', action: 'rewrite' }] }]])(
  '%j is bad input',
  async ([document]) => {
    await expect(applyRules(new Project().context, { answers: [document] })).rejects.toMatchObject({
      name: 'WellkeptError',
    });
  },
);

test('a large plan comes in batches that keep their numbers', async () => {
  const project = createRepository({ 'CLAUDE.md': DOUBTFUL.repeat(150) });
  const first = await planRules(project.context);
  expect(first.openBatches).toEqual([1, 2, 3]);
  expect(first.questions).toHaveLength(150);
  expect((await planRules(project.context, { next: true })).questions.length).toBeLessThan(100);
  const plans = await Promise.all(first.openBatches.map((batch) => planRules(project.context, { batch })));
  expect(Math.max(...plans.map((plan) => JSON.stringify(plan).length))).toBeLessThan(BATCH_CHARACTERS);
  expect(new Set(plans.flatMap(({ questions }) => questions.map(({ id }) => id))).size).toBe(150);

  await Promise.all(
    plans.slice(0, 2).map((plan) => applyRules(project.context, { answers: [answerAll(plan, NEST)] })),
  );
  expect(await planRules(project.context, { next: true })).toMatchObject({
    batch: 3,
    openBatches: [3],
    questions: plans[2].questions,
  });
  await expect(planRules(project.context, { batch: 4 })).rejects.toThrow('no batch 4');
  await applyRules(project.context, { answers: [answerAll(plans[2], NEST)], write: true });
  expect(project.read('CLAUDE.md')).toBe(Array(150).fill(NESTED).join('\n'));
});

test('a model is asked each question once, and never sees a secret', async () => {
  const secret = DOUBTFUL.replace('a fake clock', `ghp_${'a'.repeat(36)}`);
  const project = createRepository({ 'CLAUDE.md': DOUBTFUL, 'AGENTS.md': secret });
  const asked = [];
  const judge = async ({ questions, refuse, save }) => {
    for (const { id, path } of questions) {
      asked.push([path, refuse({ id, action: 'split', before: [5] })]);
      await save([{ id, ...NEST }]);
    }
    return { model: 'test', unanswered: [], tokens: { input: 1, output: 1 } };
  };
  expect(await formatRules(project.context, { judge })).toMatchObject({
    status: 'FINDINGS',
    suggestions: [{ path: 'AGENTS.md' }],
    model: { unanswered: [{ reason: expect.stringContaining('secret') }] },
  });
  await formatRules(project.context, { judge, write: true });
  expect(asked).toEqual([['CLAUDE.md', expect.stringContaining('from 1 to 1')]]);
  expect(project.read('CLAUDE.md')).toBe(NESTED);
  expect(await formatRules(project.context, { judge })).toMatchObject({
    status: 'UNANSWERED',
    notes: [{ path: 'AGENTS.md', rule: 'unanswered' }],
  });
});

test('arbitrary answers never break an invariant or the minimum', async () => {
  const project = new Project();
  const context = { ...project.context, env: { PATH: '', XDG_CACHE_HOME: new Project().root } };
  const bullet = fc
    .tuple(
      fc.constantFrom('- ', '* ', '  - ', '-\t', '- [ ] '),
      fc.array(fc.constantFrom(...SENTENCES), { minLength: 2, maxLength: 5 }),
    )
    .map(([marker, sentences]) => `${marker}${sentences.join(' ')}\n`);
  const answer = fc.record({
    action: fc.constantFrom('keep', 'split', 'split', 'sublist', 'sublist'),
    before: fc.array(
      fc.oneof(
        { arbitrary: fc.integer({ min: 1, max: 3 }), weight: 6 },
        fc.double({ noNaN: true, noDefaultInfinity: true }),
      ),
      { minLength: 1, maxLength: 2 },
    ),
    clauses: fc.constant(['Words that an answer tries to supply.']),
  });
  // The minimum binds splits alone, so sub-bullets and the bullets above them are left out.
  const shortBullets = (text: string) =>
    (text.match(/^[-*]\s.*$(?!\n\s+- )/gm) ?? []).filter((line) => line.split(/\s+/).length <= 8);
  let cuts = 0;
  await fc.assert(
    fc.asyncProperty(
      fc.array(bullet, { minLength: 1, maxLength: 6 }),
      fc.array(answer, { minLength: 6, maxLength: 6 }),
      async (bullets, replies) => {
        const before = `# Rules\n\n${bullets.join('')}\nProse.\n`;
        const { fingerprint, questions } = await planRules({
          ...context,
          cwd: project.write({ 'CLAUDE.md': before }).root,
        });
        const answers = questions.map(({ id }, at) => ({ id, ...replies[at] }));
        const report = await applyRules(context, { answers: [{ fingerprint, answers }], write: true });
        const after = project.read('CLAUDE.md');
        expect(report.skipped).toEqual([]);
        expectSameContent(before, after);
        expect(format(after)).toBe(after);
        expect(shortBullets(after).filter((line) => !before.includes(`${line}\n`))).toEqual([]);
        if (after !== format(before)) cuts++;
      },
    ),
    { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 80) },
  );
  expect(cuts).toBeGreaterThan(15);
});
