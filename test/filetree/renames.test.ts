import { copyFileSync, renameSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { lintFiletree, planFiletree, updateFiletree } from '../../src/filetree/index.ts';
import {
  entriesOf,
  expectClean,
  pathsOf,
  reviewedRepository,
  reviewedText,
  SHOP,
  source,
  summariesOf,
} from './support.ts';

const MOVES = {
  'a staged rename': (project, from, to) => project.git('mv', from, to),
  'a committed rename': (project, from, to) => project.git('mv', from, to) + project.commit().commit().root,
  'an unstaged mv': (project, from, to) => renameSync(project.path(from), project.path(to)),
};

test.for(Object.entries(MOVES))('%s keeps the summary of a file and of a whole folder', async ([, move]) => {
  const project = await reviewedRepository();
  move(project, 'src/tax.ts', 'src/vat.ts');
  move(project, 'src/pay', 'billing');

  expect(await lintFiletree(project.context)).toMatchObject({
    ok: false,
    added: [],
    changed: [],
    removed: [],
    renamed: [
      { old_path: 'src/pay/card.ts', new_path: 'billing/card.ts' },
      { old_path: 'src/pay/refund.ts', new_path: 'billing/refund.ts' },
      { old_path: 'src/tax.ts', new_path: 'src/vat.ts' },
    ],
  });
  await updateFiletree(project.context);
  expect(summariesOf(project)).toMatchObject({
    'src/vat.ts': reviewedText('src/tax.ts'),
    'billing/card.ts': reviewedText('src/pay/card.ts'),
  });
  await expectClean(project, { strict: true });
});

test.for(Object.entries(MOVES))('%s with an edit is paired by similarity', async ([, move]) => {
  const project = await reviewedRepository();
  project.write({ 'src/tax.ts': source('tax', '  return 1;\n'), 'src/other.ts': source('other') });
  move(project, 'src/tax.ts', 'src/vat.ts');

  expect(await updateFiletree(project.context)).toMatchObject({
    renamed: [{ old_path: 'src/tax.ts', new_path: 'src/vat.ts' }],
    settled: ['src/vat.ts'],
    added: ['src/other.ts'],
  });
  expect(entriesOf(project)['src/vat.ts']).toMatchObject({
    summary: reviewedText('src/tax.ts'),
    draft: false,
  });
});

test('a staged rename that is then rewritten is renamed and changed', async () => {
  const project = await reviewedRepository();
  project.git('mv', 'src/tax.ts', 'src/vat.ts');
  project.write({ 'src/vat.ts': source('shipping') });

  const report = await lintFiletree(project.context);
  expect(report.renamed).toEqual([{ old_path: 'src/tax.ts', new_path: 'src/vat.ts' }]);
  expect(report.changed).toMatchObject([{ path: 'src/vat.ts', old_summary: reviewedText('src/tax.ts') }]);
  await updateFiletree(project.context);
  expect(entriesOf(project)['src/vat.ts']).toMatchObject({
    summary: reviewedText('src/tax.ts'),
    draft: true,
  });
});

test('an unrelated new file does not inherit the summary of a deleted one', async () => {
  const project = await reviewedRepository({ ...SHOP, 'a/empty.txt': '' });
  for (const path of ['src/tax.ts', 'a/empty.txt']) rmSync(project.path(path));
  project.write({ 'lib/tax.ts': source('shipping'), 'b/other.txt': '' });

  expect(await lintFiletree(project.context)).toMatchObject({
    renamed: [],
    removed: ['a/empty.txt', 'src/tax.ts'],
  });
});

test('equal files in a moved folder each keep their own summary', async () => {
  const project = await reviewedRepository({
    'old/a/__init__.py': '',
    'old/b/__init__.py': '',
    'old/c/__init__.py': '',
  });
  rmSync(project.path('old/a'), { recursive: true });
  renameSync(project.path('old'), project.path('new'));

  await updateFiletree(project.context);
  expect(summariesOf(project)).toEqual({
    'new/b/__init__.py': reviewedText('old/b/__init__.py'),
    'new/c/__init__.py': reviewedText('old/c/__init__.py'),
  });
});

test('a file moved over another brings its summary', async () => {
  const project = await reviewedRepository();
  project.git('mv', '--force', 'src/tax.ts', 'src/price.ts');

  await updateFiletree(project.context);
  expect(summariesOf(project)['src/price.ts']).toBe(reviewedText('src/tax.ts'));
  await expectClean(project, { strict: true });
});

test('a name that changes from NFC to NFD is paired by hash', async () => {
  const [composed, decomposed] = ['NFC', 'NFD'].map((form) => 'café.ts'.normalize(form));
  const project = await reviewedRepository({ [composed]: source('coffee') });
  renameSync(project.path(composed), project.path(decomposed));

  await updateFiletree(project.context);
  expect(Object.values(summariesOf(project))).toEqual([reviewedText(composed)]);
  await expectClean(project, { strict: true });
});

test("a copy is offered its source's summary, whatever status.renames says", async () => {
  const project = await reviewedRepository();
  project.git('config', 'status.renames', 'copies');
  project.git('config', 'diff.renames', 'copies');
  copyFileSync(project.path('src/tax.ts'), project.path('src/tax-eu.ts'));
  project.git('add', '--all');

  const plan = await planFiletree(project.context);
  expect(plan.renamed).toEqual([]);
  expect(plan.added).toMatchObject([
    { path: 'src/tax-eu.ts', copy_of: 'src/tax.ts', suggested_summary: reviewedText('src/tax.ts') },
  ]);

  project.stage({ 'src/tax.ts': source('tax', '  return 1;\n') });
  expect(pathsOf((await lintFiletree(project.context)).added)).toEqual(['src/tax-eu.ts']);
  await updateFiletree(project.context);
  expect(entriesOf(project)).toMatchObject({
    'src/tax.ts': { summary: reviewedText('src/tax.ts'), draft: false },
    'src/tax-eu.ts': { summary: reviewedText('src/tax.ts'), draft: true },
  });
});

test('a shared licence header pairs no files, and describes none', async () => {
  const licence =
    '# This Source Code Form is subject to the terms of the Mozilla Public\n# License, v. 2.0. If a copy of the MPL was not distributed with this\n# file, You can obtain one at https://mozilla.org/MPL/2.0/.\n\n';
  const project = await reviewedRepository({ 'pay.py': `${licence}def charge(): pass\n` });
  rmSync(project.path('pay.py'));
  project.write({ 'logo.py': `${licence}def draw(): pass\n` });
  expect(await updateFiletree(project.context)).toMatchObject({ renamed: [], added: ['logo.py'] });
  expect(summariesOf(project)['logo.py']).toBe('`draw`');
});
