import { readFileSync, rmSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { applyFiletree, lintFiletree, planFiletree, updateFiletree } from '../../src/filetree/index.ts';
import { createRepository } from '../support/project.ts';
import {
  apply,
  expectClean,
  pathsOf,
  reviewedRepository,
  reviewedText,
  SHOP,
  source,
  summariesOf,
} from './support.ts';

const manyFiles = (count: number, text: (at: number) => string) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`f${at}.ts`, text(at)]));

async function splitPlan(project, batchSize?: number) {
  const plan = await planFiletree(project.context, { split: true, batchSize });
  onTestFinished(() => rmSync(plan.split_dir, { recursive: true }));
  return { plan, texts: plan.batches.map(({ file }) => readFileSync(file, 'utf8')) };
}

describe('plan', () => {
  test('stands alone, keeps the established fields, and changes nothing', () => {
    const project = createRepository(SHOP);
    const { json, status } = project.run(['filetree', 'todo'], { cwd: 'src' });

    expect(status).toBe(0);
    expect(json).toMatchObject({
      language: 'en',
      instructions: expect.stringContaining('Write all summaries in English'),
      answer_schema: { required: ['updates'] },
      changed: [],
      removed: [],
      renamed: [],
      manifest_exists: false,
      stats: { total_in_repo: 5, total_in_manifest: 0, need_llm: 5 },
      config: { manifest_path: 'FILETREE.md', language: null },
    });
    const hash = project.git('hash-object', 'README.md').slice(0, 8);
    expect(json.added[0]).toEqual({ path: 'README.md', hash, language: 'en', content: SHOP['README.md'] });
    expect(project.git('status', '--porcelain')).toBe('');
  });

  test('splits by count, and states the language in every batch', async () => {
    const { plan, texts } = await splitPlan(
      createRepository(manyFiles(27, (at) => `export const n = ${at};\n`)),
      10,
    );

    expect(plan).not.toHaveProperty('added');
    expect(plan.batches.map(({ count }) => count)).toEqual([10, 10, 7]);
    expect(plan.batches[2].file).toMatch(/batch_02\.json$/);
    expect(texts.flatMap((text) => JSON.parse(text)).map(({ language }) => language)).toEqual(
      Array(27).fill('en'),
    );
  });

  test("batches fit an agent's tool output, and a repeated plan asks only what is open", async () => {
    const project = createRepository(manyFiles(20, (at) => source(`name${at}`).repeat(20)));
    const { texts } = await splitPlan(project);
    expect(Math.max(...texts.map((text) => text.length))).toBeLessThan(20_000);
    expect((await planFiletree(project.context)).more).toContain('--split');

    const asked = [];
    for (let plan; (plan = await planFiletree(project.context, { next: true })).added.length > 0;) {
      expect(JSON.stringify(plan).length).toBeLessThan(20_000);
      expect(plan.added[0]).toMatchObject({ truncated: true, names: [expect.stringMatching(/^name/)] });
      asked.push(...pathsOf(plan.added));
      await apply(project, Object.fromEntries(plan.added.map(({ path }) => [path, reviewedText(path)])));
    }
    expect(asked).toHaveLength(20);
    await expectClean(project, { strict: true });
  });

  test('gives the diff from the reviewed content, across commits and after update made it a draft', async () => {
    const project = await reviewedRepository();
    project.commit({ 'src/tax.ts': `${source('tax')}export const early = 1;\n` });
    project.commit({ 'src/tax.ts': `${source('tax')}export const early = 1;\nexport const late = 2;\n` });
    const diff = expect.stringMatching(/\+export const early.*\n\+export const late/);

    expect((await planFiletree(project.context)).changed).toMatchObject([
      { old_summary: reviewedText('src/tax.ts'), diff },
    ]);
    await updateFiletree(project.context);
    expect(await planFiletree(project.context)).toMatchObject({
      changed: [],
      drafts: [{ path: 'src/tax.ts', draft: true, diff }],
    });
  });

  test('gives the file after a committed rewrite and a small edit, and when the reviewed content is gone', async () => {
    const project = await reviewedRepository();
    project.commit({ 'src/tax.ts': 'export const rate = 1;\n' }).write({
      'src/tax.ts': 'export const rate = 1;\nexport const cap = 2;\n',
      'FILETREE.hash.json': project.read('FILETREE.hash.json').replace(/(price.ts": ")\w+/, '$1deadbeef'),
    });

    const { changed } = await planFiletree(project.context);
    expect(changed.map(({ content, diff }) => diff ?? content)).toEqual([
      source('price'),
      project.read('src/tax.ts'),
    ]);
  });

  test('asks about a small change that drops a word of the summary', async () => {
    const project = createRepository({ 'tax.ts': source('tax', "  run('weekly');\n") });
    await apply(project, { 'tax.ts': 'Works out the weekly tax on orders' });
    project.write({ 'tax.ts': source('tax', "  run('weekly', 1);\n") });
    expect((await planFiletree(project.context)).settled).toBe(1);
    project.write({ 'tax.ts': source('tax', "  run('daily');\n") });
    expect((await planFiletree(project.context)).settled).toBe(0);
  });

  test("a long file's excerpt skips its licence, but not a description beside it", async () => {
    const licence = '// Copyright 2020 The Shop Authors\n// Licensed under the Apache License, Version 2.0\n';
    const body = source('tax').repeat(20);
    const project = createRepository({
      'a.ts': `${licence}\n${body}`,
      'b.ts': `${licence}//\n// Rounds each order to whole cents.\n\n${body}`,
    });
    const [a, b] = (await planFiletree(project.context)).added;
    expect(a.content).not.toMatch(/licen[sc]e/i);
    expect(b.content).toContain('Rounds each order');
  });

  test('asks nothing about a settled change, which apply then records', async () => {
    const project = await reviewedRepository();
    project.write({ 'src/tax.ts': source('tax', '  return 1;\n') });

    expect((await splitPlan(project)).plan).toMatchObject({
      settled: 1,
      batches: [],
      stats: { need_llm: 0 },
    });
    expect(await apply(project, {})).toMatchObject({ settled: 1, applied: 0 });
    await expectClean(project, { strict: true });
  });
});

describe('apply', () => {
  test('works with no manifest and no plan, and the last answer for a path wins', () => {
    const project = createRepository({ ...SHOP, 'yarn.lock': '', '.gitignore': 'part*' });
    const part = (...pairs) =>
      JSON.stringify({ updates: pairs.map(([path, summary]) => ({ path, summary })) });
    project.write({
      part1: part(
        ['src/tax.ts', 'First try'],
        ['./README.md', 'Introduces the shop'],
        ['ghost.ts', 'Haunts'],
      ),
      part2: part(['src/tax.ts', 'Adds tax'], ['yarn.lock', 'Pins versions'], ['src/price.ts', 'UNCHANGED']),
    });

    const { status, json } = project.run(['filetree', 'apply', 'part1', 'part2']);
    expect(status).toBe(0);
    expect(json).toMatchObject({
      total_entries: 2,
      received: 5,
      applied: 2,
      added: 2,
      summaries_updated: 0,
      hashes_refreshed: 0,
      removed: 0,
      renamed: 0,
      skipped_unchanged_new: ['src/price.ts'],
      skipped_excluded: ['yarn.lock'],
      skipped_missing_path: ['ghost.ts'],
      missing_from_manifest: ['.gitignore', 'src/pay/card.ts', 'src/pay/refund.ts', 'src/price.ts'],
    });
    expect(pathsOf(json.rejected)).toEqual(['ghost.ts', 'yarn.lock', 'src/price.ts']);
    expect(summariesOf(project)).toEqual({ 'README.md': 'Introduces the shop', 'src/tax.ts': 'Adds tax' });
  });

  test('refuses each bad summary and keeps the good one beside it', async () => {
    const bad = [
      ['Adds tax\n- `ghost.ts`: Haunts', 'more than one line'],
      ['Adds tax\n\n## elsewhere/', 'more than one line'],
      ['## elsewhere/', 'heading'],
      [null, 'not text'],
      ['', 'empty'],
      ['  ', 'empty'],
      ['unchanged', 'exactly UNCHANGED'],
      ['UNCHANGED.', 'exactly UNCHANGED'],
      ['word '.repeat(26), 'longer than'],
      ['word '.repeat(500), 'longer than'],
      ['税'.repeat(100), 'longer than'],
      ['Adds \x1b[31mtax', 'control character'],
      ['Adds tax <!--hash:00000000-->', 'markers'],
      ['计算订单的税费', 'not in English'],
      ['Berechnet die Steuer für eine Bestellung und rundet das Ergebnis', 'not in English'],
    ];
    const project = await reviewedRepository(manyFiles(bad.length + 1, String));
    const before = summariesOf(project);

    const answers = [...bad.map(([summary]) => summary), 'word '.repeat(25)];
    const report = await apply(
      project,
      Object.fromEntries(answers.map((summary, at) => [`f${at}.ts`, summary])),
    );
    expect(report.rejected).toEqual(
      bad.map(([, reason], at) => ({ path: `f${at}.ts`, reason: expect.stringContaining(reason) })),
    );
    expect(summariesOf(project)).toEqual({ ...before, [`f${bad.length}.ts`]: 'word '.repeat(25).trim() });
  });

  test('an edit between plan and apply stays drifted, however often the answer is sent', async () => {
    const project = await reviewedRepository();
    await planFiletree(project.write({ 'src/tax.ts': source('duty'), 'new.ts': source('fresh') }).context);
    project.write({ 'src/tax.ts': source('levy'), 'new.ts': source('newer') });

    for (const _ of [1, 2]) {
      const { rejected } = await apply(project, { 'src/tax.ts': 'UNCHANGED', 'new.ts': 'Is fresh' });
      expect(rejected.map(({ reason }) => reason)).toEqual(
        Array(2).fill(expect.stringContaining('changed after it was planned')),
      );
    }
    expect(await lintFiletree(project.context)).toMatchObject({
      added: [{ path: 'new.ts' }],
      changed: [{ path: 'src/tax.ts' }],
    });
  });

  test('an answer that names its hash holds for that content alone', async () => {
    const project = createRepository(SHOP);
    const [{ path, hash }] = (await planFiletree(project.context)).added;
    await planFiletree(project.write({ [path]: '# Other\n' }).context);

    const report = await applyFiletree(project.context, {
      answers: [{ updates: [{ path, hash, summary: 'Introduces the shop' }] }],
    });
    expect(pathsOf(report.rejected)).toEqual([path]);
  });

  test('a used answer does not cover a later edit, but a new answer needs no new plan', async () => {
    const project = await reviewedRepository();
    project.write({ 'src/tax.ts': source('duty') });

    expect((await apply(project, { 'src/tax.ts': reviewedText('src/tax.ts') })).applied).toBe(0);
    expect((await apply(project, { 'src/tax.ts': 'Works out the duty' })).applied).toBe(1);
  });

  test('a preview writes nothing', async () => {
    const project = await reviewedRepository();
    const input = JSON.stringify({ updates: [{ path: 'src/tax.ts', summary: 'Adds tax' }] });

    expect(project.run(['filetree', 'apply', '--diff', '-'], { input }).json.diff).toContain(
      '+- `tax.ts`: Adds tax',
    );
    expect(project.git('status', '--porcelain')).toBe('');
  });

  test.for(['not json', '[]', '{}', '{"updates": {}}', '{"updates": [{"summary": "x"}]}'])(
    'the payload %s is exit 2',
    (input) => {
      const project = createRepository(SHOP);
      const { status, json, stderr } = project.run(['filetree', 'apply'], { input });

      expect([status, json.status, stderr.trimEnd().split('\n').length]).toEqual([2, 'ERROR', 2]);
      expect(project.exists('FILETREE.md')).toBe(false);
    },
  );

  test('runs side by side lose no answer', async () => {
    const project = createRepository(SHOP);
    const runs = Object.keys(SHOP).map(
      (path) =>
        project.start(['filetree', 'apply'], {
          input: JSON.stringify({ updates: [{ path, summary: reviewedText(path) }] }),
        }).finished,
    );

    expect((await Promise.all(runs)).map(({ status }) => status)).toEqual([0, 0, 0, 0, 0]);
    await expectClean(project, { strict: true });
  });

  test('arbitrary answers change nothing but the summaries that were accepted', async () => {
    const project = await reviewedRepository();
    const fragment = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 4 }),
      fc.constantFrom(
        'Adds tax',
        ' ',
        '\n',
        '- `x`: y',
        '## a/',
        '```',
        '<!--draft-->',
        '-->',
        'UNCHANGED',
        '<<<<<<< a',
      ),
    );
    const update = fc.record({
      path: fc.oneof(
        { weight: 5, arbitrary: fc.constantFrom(...Object.keys(SHOP)) },
        fc.constantFrom('../x', '/x', '.git/config', 'FILETREE.md', '__proto__'),
        fc.string(),
      ),
      summary: fc.oneof(
        { weight: 5, arbitrary: fc.array(fragment, { maxLength: 3 }).map((parts) => parts.join('')) },
        fc.jsonValue(),
      ),
    });
    const property = fc.asyncProperty(
      fc.uniqueArray(update, { selector: ({ path }) => path, minLength: 4 }),
      async (updates) => {
        const expected = summariesOf(project);
        const refused = pathsOf((await applyFiletree(project.context, { answers: [{ updates }] })).rejected);
        for (const { path, summary } of updates) {
          if (!refused.includes(path) && summary.trim() !== 'UNCHANGED') expected[path] = summary.trim();
        }
        expect(summariesOf(project)).toEqual(expected);
        expect(project.read('FILETREE.md').split('\n')).toHaveLength(20);
        expect(project.git('status', '--porcelain')).toMatch(/^( M FILETREE\.md\n)?$/);
        await expectClean(project, { strict: true });
      },
    );
    await fc.assert(property, { seed: 3, numRuns: 25 });
  });
});
