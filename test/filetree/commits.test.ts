import { execSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { filetreeDiagnostics } from '../../src/filetree/check.ts';
import { lintFiletree, updateFiletree } from '../../src/filetree/index.ts';
import { baseChange, stagedChange } from '../../src/git/change.ts';
import { openRepository } from '../../src/git/repository.ts';
import { createRepository, EXECUTABLE, type Project } from '../support/project.ts';
import {
  apply,
  entriesOf,
  expectClean,
  reviewAll,
  reviewedRepository,
  reviewedText,
  SHOP,
  source,
} from './support.ts';

const WELLKEPT = `"${process.execPath}" "${EXECUTABLE}"`;

async function check(project: Project, scope: 'worktree' | 'staged' | 'base', strict = false) {
  const repository = await openRepository(project.context);
  const changes = {
    worktree: () => undefined,
    staged: () => stagedChange(repository),
    base: () => baseChange(repository, 'main'),
  };
  return filetreeDiagnostics(repository, project.context, { change: await changes[scope](), strict });
}

const verdicts = (diagnostics) =>
  diagnostics.map(({ severity, rule, path }) => `${severity} ${rule} ${path}`);

function follow(project: Project, remedy: string) {
  execSync(/Run `([^`]+)`/.exec(remedy)[1].replace('wellkept', WELLKEPT), {
    cwd: project.path('src'),
    stdio: 'pipe',
  });
}

test('an untracked scratch file blocks no commit until the staged manifest lists it', async () => {
  const project = (await reviewedRepository()).write({ 'scratch.ts': source('scratch') });
  await expectClean(project, { staged: true });
  expect(await lintFiletree(project.context)).toMatchObject({ ok: false, untracked: ['scratch.ts'] });

  expect(project.run(['filetree', 'update']).stdout).toContain('listed though untracked: scratch.ts');
  project.git('add', '--update');
  expect(await lintFiletree(project.context, { staged: true })).toMatchObject({
    ok: false,
    removed: ['scratch.ts'],
  });
});

test('a manifest that is updated and not staged fails, and an intent to add is not part of the commit', async () => {
  const project = (await reviewedRepository()).stage({ 'a.ts': source('one') });
  await updateFiletree(project.context);
  expect((await lintFiletree(project.context, { staged: true })).ok).toBe(false);

  project.git('add', '--all');
  project.write({ 'later.ts': source('later') }).git('add', '--intent-to-add', 'later.ts');
  await expectClean(project, { staged: true });
  expect((await lintFiletree(project.context)).added).toMatchObject([{ path: 'later.ts' }]);
});

test('the remedy clears a commit amid unstaged and untracked work, and no review is lost', async () => {
  const project = await reviewedRepository();
  project.stage({ 'src/tax.ts': source('duty'), 'new.ts': source('fresh') });
  project.write({ 'src/tax.ts': source('levy'), 'scratch.ts': source('scratch') });
  rmSync(project.path('src/price.ts'));
  await apply(await reviewAll(project), { 'src/tax.ts': 'Works out the levy' });

  const errors = await check(project, 'staged');
  expect(verdicts(errors)).toEqual(['error unlisted-file new.ts', 'error changed-file src/tax.ts']);
  follow(project, errors[0].remedy);
  await expectClean(project, { staged: true });
  expect(entriesOf(project)['src/price.ts']).toMatchObject({
    summary: reviewedText('src/price.ts'),
    draft: false,
  });

  project.git('commit', '--quiet', '-m', 'Part');
  await updateFiletree(project.context);
  await expectClean(project, { strict: true });
  expect(entriesOf(project)['src/tax.ts'].summary).toBe('Works out the levy');
});

test('the remedy clears a hook under `git commit -a`', async () => {
  const project = await reviewedRepository();
  project.write({
    '.git/hooks/pre-commit': `#!/bin/sh\n${WELLKEPT} filetree lint --staged\n`,
    'src/tax.ts': source('duty'),
    'scratch.ts': '',
  });
  chmodSync(project.path('.git/hooks/pre-commit'), 0o755);

  let output = '';
  try {
    project.git('commit', '-am', 'Edit');
  } catch (error) {
    output = error.stderr;
  }
  follow(project, output);
  project.git('commit', '-am', 'Edit');
  expect(project.git('status', '--porcelain')).toBe('?? scratch.ts\n');
});

test('a repository with no manifest is a note', async () => {
  const project = createRepository(SHOP);
  for (const scope of ['worktree', 'staged', 'base']) {
    expect(await check(project, scope, true)).toMatchObject([{ severity: 'note', rule: 'no-manifest' }]);
  }
});

test('a change answers only for the drift that it brings', async () => {
  const project = (await reviewedRepository()).commit({
    'old.ts': source('old'),
    'src/tax.ts': source('duty'),
  });
  project.git('checkout', '--quiet', '-b', 'work');
  expect(verdicts(await check(project, 'staged'))).toEqual(['note earlier-drift FILETREE.md']);
  expect(verdicts(await check(project, 'worktree'))).toEqual([
    'error unlisted-file old.ts',
    'error changed-file src/tax.ts',
  ]);

  project.git('rm', '--quiet', 'src/price.ts');
  const expected = ['error removed-file FILETREE.md', 'note earlier-drift FILETREE.md'];
  expect(verdicts(await check(project, 'staged'))).toEqual(expected);
  project.commit().write({ 'src/pay/card.ts': 'uncommitted' });
  const inBranch = await check(project, 'base');
  expect(verdicts(inBranch)).toEqual(expected);

  follow(project, inBranch[0].remedy);
  project.git('commit', '--quiet', '-m', 'Update');
  expect(verdicts(await check(project, 'base'))).toEqual(['note draft-summary FILETREE.md']);
});

test('a strict check fails on the drafts that the change brings', async () => {
  const project = (await reviewedRepository()).write({ 'old.ts': source('old') });
  await updateFiletree(project.context);
  await updateFiletree(project.commit().write({ 'new.ts': source('fresh') }).context);
  project.git('add', '--all');

  expect(await check(project, 'staged', true)).toMatchObject([
    { severity: 'error', message: expect.stringContaining('new.ts') },
    { severity: 'note', message: expect.stringContaining('1 summary') },
  ]);
});

test('a summary that was never committed outlasts an update while its file is stashed', async () => {
  const project = createRepository({ 'a.js': 'export const a = 1;\n' }).write({
    'new.js': 'export const q = 1;\n',
  });
  project.run(['filetree', 'init']);
  project.write({
    'FILETREE.md': project.read('FILETREE.md').replace(/(`new\.js`).*/, '$1: Holds the quota'),
  });
  await updateFiletree(project.context);
  project.git('stash', 'push', '--quiet', '--include-untracked', 'new.js');
  await updateFiletree(project.context);
  expect(project.read('FILETREE.md')).not.toContain('quota');
  project.git('stash', 'pop', '--quiet');
  await updateFiletree(project.context);
  expect(project.read('FILETREE.md')).toContain('`new.js`: Holds the quota');
});

test('a review that was set aside outlasts a stash', async () => {
  const project = await reviewAll((await reviewedRepository()).write({ 'new.ts': source('fresh') }));
  await updateFiletree(project.context, { staged: true });
  project.git('stash', '--quiet', '--include-untracked');
  await updateFiletree(project.context);
  project.git('stash', 'pop', '--quiet');
  await updateFiletree(project.context);
  expect(entriesOf(project)['new.ts'].summary).toBe(reviewedText('new.ts'));
});
