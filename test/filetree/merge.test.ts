import { expect, test } from 'vitest';
import { lintFiletree, updateFiletree } from '../../src/filetree/index.ts';
import type { Project } from '../support/project.ts';
import {
  apply,
  compacted,
  entriesOf,
  expectClean,
  reviewAll,
  reviewedRepository,
  reviewedText,
  source,
  summariesOf,
} from './support.ts';

type Work = (project: Project) => Promise<unknown>;

/** Does each piece of work on a branch of its own, merges, and returns the files that conflict. */
async function merge(project: Project, ours: Work, theirs: Work) {
  project.git('checkout', '--quiet', '-b', 'theirs');
  await theirs(project);
  project.commit().git('checkout', '--quiet', 'main');
  await ours(project);
  try {
    project.commit().git('merge', '--quiet', '--no-edit', 'theirs');
  } catch {
    // The conflicts are read below.
  }
  return project.git('diff', '--name-only', '--diff-filter=U').split('\n').filter(Boolean);
}

const adding = (path: string, name: string) => (project: Project) =>
  reviewAll(project.write({ [path]: source(name) }));
const editing = (name: string, summary: string) => (project: Project) =>
  apply(project.write({ [`src/${name}.ts`]: source(name, '  return 1;\n') }), {
    [`src/${name}.ts`]: summary,
  });
/** The same work, done with a tool that writes the compact layout. */
const compactly = (work) => (item) => async (project: Project) => {
  await work(item)(project);
  compacted(project);
};

test.for(['merge', 'diff3'])('adjacent additions are resolved by union, in the %s style', async (style) => {
  const project = await reviewedRepository();
  project.git('config', 'merge.conflictStyle', style);
  const conflicts = await merge(project, adding('src/qa.ts', 'first'), adding('src/qb.ts', 'second'));
  expect(conflicts).toEqual(['FILETREE.hash.json', 'FILETREE.md']);

  expect(await lintFiletree(project.context)).toMatchObject({
    ok: false,
    changed: [],
    conflicts: ['FILETREE.md', 'FILETREE.hash.json'],
  });
  expect((await lintFiletree(project.context, { staged: true })).ok).toBe(false);
  expect(await updateFiletree(project.context)).toMatchObject({ added: [], doubted: [], total_entries: 7 });
  expect(summariesOf(project)).toMatchObject({
    'src/qa.ts': reviewedText('src/qa.ts'),
    'src/qb.ts': reviewedText('src/qb.ts'),
  });
  await expectClean(project.commit(), { strict: true });
});

test('new folders on both sides keep their own entries', async () => {
  const project = await reviewedRepository();
  expect(await merge(project, adding('web/a.ts', 'first'), adding('worker/b.ts', 'second'))).toContain(
    'FILETREE.md',
  );

  await updateFiletree(project.context);
  await expectClean(project, { strict: true });
});

test('distant additions merge by themselves', async () => {
  const project = await reviewedRepository();
  expect(await merge(project, adding('A.ts', 'first'), adding('src/pay/z.ts', 'second'))).toEqual([]);
  await expectClean(project, { strict: true });
});

test('edits to neighbouring entries merge by themselves', async () => {
  const project = await reviewedRepository();
  expect(await merge(project, editing('price', 'Prices an order'), editing('tax', 'Taxes an order'))).toEqual(
    [],
  );
  await expectClean(project, { strict: true });
});

test('neighbouring edits to compact files are read from both sides of the hash file', async () => {
  const project = compacted(await reviewedRepository()).commit();
  const [ours, theirs] = ['price', 'tax'].map(compactly((name) => editing(name, 'UNCHANGED')));
  expect(await merge(project, ours, theirs)).toEqual(['FILETREE.hash.json']);

  expect(await updateFiletree(project.context)).toMatchObject({
    resolved: ['FILETREE.hash.json'],
    settled: [],
    doubted: [],
  });
  await expectClean(project, { strict: true });
});

test('each side keeps the summary that it rewrote', async () => {
  const project = await reviewedRepository();
  const rewording = (path, summary) => (side) => apply(side, { [path]: summary });
  await merge(
    project,
    rewording('src/price.ts', 'Our words on the price'),
    rewording('src/tax.ts', 'Their words on the tax'),
  );

  await updateFiletree(project.context);
  expect(summariesOf(project)).toMatchObject({
    'src/price.ts': 'Our words on the price',
    'src/tax.ts': 'Their words on the tax',
  });
});

test('when both sides rewrote one summary, the one that gives way is shown', async () => {
  const project = await reviewedRepository();
  await merge(
    project,
    (side) => apply(side, { 'src/tax.ts': 'Our words on the tax' }),
    editing('tax', 'Their words on the new tax'),
  );

  expect(project.run(['filetree', 'update']).stderr).toContain('Our words on the tax');
  expect(entriesOf(project)['src/tax.ts']).toMatchObject({
    summary: 'Their words on the new tax',
    draft: false,
  });
});

test("taking one side of the manifest loses none of the other's summaries", async () => {
  const project = await reviewedRepository();
  await merge(project, adding('src/qa.ts', 'first'), adding('src/qb.ts', 'second'));
  project.git('checkout', '--ours', 'FILETREE.md', 'FILETREE.hash.json');

  await updateFiletree(project.context);
  await expectClean(project, { strict: true });
});

test('committed markers in the manifest alone fail lint, and update clears them', async () => {
  const project = await reviewedRepository();
  const clean = project.read('FILETREE.md');
  project.commit({
    'FILETREE.md': clean.replace(/(.*`price.ts`.*\n)(.*\n)/, '<<<<<<< HEAD\n$1=======\n$2>>>>>>> other\n'),
  });

  expect(project.run(['filetree', 'lint'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('conflict markers'),
  });
  await updateFiletree(project.context);
  expect(project.read('FILETREE.md')).toBe(clean);
});

const rewording = (path: string, summary: string) => (project: Project) =>
  apply(project, { [path]: summary });

test.for(['ours', 'theirs'])('a new summary follows a file that %s moved', async (mover) => {
  const project = await reviewedRepository();
  const move: Work = () => {
    project.git('mv', 'src/tax.ts', 'src/vat.ts');
    return updateFiletree(project.context);
  };
  const reword = rewording('src/tax.ts', 'Adds the duty to an order');
  await (mover === 'ours' ? merge(project, move, reword) : merge(project, reword, move));
  await updateFiletree(project.context);
  expect(summariesOf(project)['src/vat.ts']).toBe('Adds the duty to an order');
});

test.for(['staged', 'committed'])('markers that were %s still lose neither edit', async (state) => {
  const project = compacted(await reviewedRepository()).commit();
  const summaries = { 'src/price.ts': 'Prices an order', 'src/tax.ts': 'Taxes an order' };
  const [ours, theirs] = Object.entries(summaries).map(
    compactly(([path, summary]) => rewording(path, summary)),
  );
  expect(await merge(project, ours, theirs)).toContain('FILETREE.md');
  if (state === 'staged') project.git('add', '--all');
  else project.commit();
  await updateFiletree(project.context);
  expect(summariesOf(project)).toMatchObject(summaries);
});

test('a line that is dropped, as a repeat or for naming no file, is printed', async () => {
  const project = await reviewedRepository();
  const extra = '- `tax.ts`: Taxes an order\n- `npm test`: runs the tests\n';
  project.write({ 'FILETREE.md': project.read('FILETREE.md').replace('- `tax.ts`', `${extra}$&`) });
  expect(project.run(['filetree', 'update']).stderr).toMatch(/Taxes an order[^]*runs the tests/);
});
