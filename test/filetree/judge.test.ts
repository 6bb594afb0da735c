import { describe, expect, test } from 'vitest';
import { initFiletree, updateFiletree } from '../../src/filetree/index.ts';
import { openRepository } from '../../src/git/repository.ts';
import { isLocked } from '../../src/workspace/lock.ts';
import { createRepository } from '../support/project.ts';
import {
  draftedRepository,
  entriesOf,
  expectClean,
  reviewedRepository,
  reviewedText,
  SHOP,
  source,
} from './support.ts';

describe('a judge', () => {
  /** Answers through the questionnaire's own checks, as the model client does. */
  function judgeThat(answer: (question) => string, asked: string[] = [], afterwards = () => {}) {
    return async ({ questions, refuse, save }) => {
      const unanswered = [];
      for (const question of questions) {
        asked.push(question.path);
        const given = { path: question.path, summary: answer(question) };
        const reason = await refuse(given, question);
        if (reason) unanswered.push({ key: question.path, reason });
        else await save([given]);
      }
      afterwards();
      return { model: 'test/judge', unanswered, tokens: { input: 1, output: 1 } };
    };
  }

  test('writes the summaries with no lock held, in one write that covers the wiring', async () => {
    const project = createRepository({ ...SHOP, 'CLAUDE.md': 'Keep the tests green.\n' });
    const { state } = await openRepository(project.context);
    const judge = judgeThat(
      ({ path }) => reviewedText(path),
      [],
      () => expect(isLocked(state)).toBe(false),
    );

    expect(await initFiletree(project.context, { judge, wire: true })).toMatchObject({
      total_drafts: 0,
      wired: ['CLAUDE.md'],
    });
    await expectClean(project, { strict: true });
    project.run(['undo']);
    expect(project.git('status', '--porcelain')).toBe('');
  });

  test('is not asked about settled files, and a bad answer leaves a draft', async () => {
    const project = await reviewedRepository();
    project.write({
      'src/tax.ts': source('tax', '  return 1;\n'),
      'src/price.ts': source('cost'),
      'README.md': '# Other\n',
    });
    const asked = [];

    const report = await updateFiletree(project.context, {
      judge: judgeThat(({ path }) => (path === 'README.md' ? 'UNCHANGED' : 'a\nb'), asked),
    });
    expect(asked).toEqual(['README.md', 'src/price.ts']);
    expect(report).toMatchObject({
      reviewed: ['README.md'],
      settled: ['src/tax.ts'],
      doubted: ['src/price.ts'],
      model: { unanswered: [{ key: 'src/price.ts' }] },
    });
    expect(entriesOf(project)['src/price.ts']).toMatchObject({
      summary: reviewedText('src/price.ts'),
      draft: true,
    });
  });

  test('an interrupted run pays only for what changed since', async () => {
    const project = await draftedRepository(SHOP);
    const stop = new AbortController();
    const answer = ({ path }) => reviewedText(path);
    const interrupted = await updateFiletree(
      { ...project.context, signal: stop.signal },
      { judge: judgeThat(answer, [], () => stop.abort()) },
    );
    expect(interrupted).toMatchObject({ blocked: { code: 'interrupted' } });

    const asked = [];
    await updateFiletree(project.write({ 'src/tax.ts': source('duty') }).context, {
      judge: judgeThat(answer, asked),
    });
    expect(asked).toEqual(['src/tax.ts']);
    await expectClean(project, { strict: true });
  });

  test('an answer does not cover an edit made while it was awaited', async () => {
    const project = createRepository(SHOP);
    const judge = judgeThat(
      ({ path }) => reviewedText(path),
      [],
      () => project.write({ 'src/tax.ts': source('duty') }),
    );

    await initFiletree(project.context, { judge });
    expect(entriesOf(project)['src/tax.ts']).toMatchObject({
      summary: 'Works out the duty of an order',
      draft: true,
    });
  });
});
