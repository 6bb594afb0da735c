import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { install } from '../../src/install/index.ts';
import { createRepository, Project } from '../support/project.ts';

const HOOK = '.git/hooks/pre-commit';
const UNTIDY = { 'CLAUDE.md': '- One rule.\n- Another rule.\n' };
const TIDY = { 'CLAUDE.md': '- One rule.\n\n- Another rule.\n' };

const setUp = (project, remove = false) => install(project.context, { target: 'git-hook', remove });

function withPrograms(project, files) {
  project.write(files);
  for (const path of Object.keys(files)) chmodSync(project.path(path), 0o755);
  return project;
}

function commit(project, files) {
  const { status, stderr } = spawnSync('git', ['commit', '-m', 'Try'], {
    cwd: project.stage(files).root,
    encoding: 'utf8',
  });
  return { passed: status === 0, stderr };
}

test('stops a bad commit, changes nothing, and lets a good one through', async () => {
  const project = createRepository({ 'a.txt': 'a\n' });
  await setUp(project);
  expect((await setUp(project)).status).toBe('NO_CHANGES');
  expect(commit(project, UNTIDY)).toEqual({ passed: false, stderr: expect.stringContaining('rules format') });
  expect(project.git('status', '--porcelain')).toBe('A  CLAUDE.md\n');
  expect(commit(project, TIDY).passed).toBe(true);
  await setUp(project, true);
  expect(project.exists(HOOK)).toBe(false);
});

test.each([
  ['a shell script that ends in exec', '#!/usr/bin/env bash\nset -eu\nexec echo theirs ran\n'],
  ['a script with no first line', 'echo theirs ran\nexit 0'],
  ['a Node script', '#!/usr/bin/env node\nconsole.log("theirs ran");\n'],
])('lives alongside %s', async (_, script) => {
  const project = withPrograms(createRepository({ 'a.txt': 'a\n' }), { [HOOK]: script });
  await setUp(project);
  expect((await setUp(project)).status).toBe('NO_CHANGES');
  expect(commit(project, UNTIDY).passed).toBe(false);
  expect(commit(project, TIDY)).toEqual({ passed: true, stderr: expect.stringContaining('theirs ran') });
  await setUp(project, true);
  expect(project.read(HOOK)).toBe(script);
  expect(project.exists(`${HOOK}.before-wellkept`)).toBe(false);
});

test("the other hook's refusal still counts", async () => {
  const project = withPrograms(createRepository(), { [HOOK]: '#!/usr/bin/env node\nprocess.exit(1);\n' });
  await setUp(project);
  expect(commit(project, TIDY).passed).toBe(false);
});

test('a crash of ours does not stop the commit', async () => {
  const project = withPrograms(createRepository(), { 'node_modules/.bin/wellkept': '#!/bin/sh\nexit 70\n' });
  await setUp(project);
  expect(commit(project, UNTIDY).passed).toBe(true);
});

test("under husky it goes into the project's own file", async () => {
  const project = withPrograms(createRepository({ '.husky/pre-commit': 'echo theirs ran\n' }), {
    '.husky/_/h': 'sh -e "$(dirname "$(dirname "$0")")/$(basename "$0")"\n',
    '.husky/_/pre-commit': '#!/usr/bin/env sh\n. "$(dirname "$0")/h"\n',
  });
  project.git('config', 'core.hooksPath', '.husky/_');
  expect((await setUp(project)).files.map(({ path }) => path)).toEqual(['.husky/pre-commit']);
  expect(commit(project, UNTIDY).passed).toBe(false);
  expect(commit(project, TIDY).stderr).toContain('theirs ran');
});

test('husky gets the check before it is installed in this clone, and git gets it meanwhile', async () => {
  const project = createRepository({ '.husky/pre-commit': 'npm test\n' });
  expect((await setUp(project)).files.map(({ path }) => path)).toEqual(['.husky/pre-commit', HOOK]);
  expect(commit(project, UNTIDY).passed).toBe(false);
  await setUp(project, true);
  expect([project.read('.husky/pre-commit'), project.exists(HOOK)]).toEqual(['npm test\n', false]);
});

test.each(['\n', '\r\n'])('lefthook gets a command in its settings (%j)', async (ending) => {
  const settings = '# Ours\npre-push:\n  commands:\n    test:\n      run: npm test\n'.replaceAll(
    '\n',
    ending,
  );
  const project = withPrograms(createRepository({ 'lefthook.yml': settings }), {
    [HOOK]: '#!/bin/sh\nlefthook run pre-commit\n',
  });
  expect(await setUp(project)).toMatchObject({ files: [{ path: 'lefthook.yml' }] });
  expect(parse(project.read('lefthook.yml'))['pre-commit'].commands.wellkept.run).toContain('check --staged');
  expect((await setUp(project)).status).toBe('NO_CHANGES');
  await setUp(project, true);
  expect(project.read('lefthook.yml')).toBe(settings);
});

test('a manager that rewrites its hook is named', async () => {
  const project = withPrograms(createRepository(), { [HOOK]: '#!/bin/sh\nlefthook run pre-commit\n' });
  expect((await setUp(project)).notes[0]).toContain('lefthook may write its hook anew');
});

test('from a linked worktree it goes where git looks', async () => {
  const project = createRepository({ 'a.txt': 'a\n' });
  const linked = new Project();
  project.git('worktree', 'add', '--quiet', linked.root);
  await setUp(linked);
  expect(project.exists(HOOK)).toBe(true);
  expect(commit(linked, UNTIDY).passed).toBe(false);
});

test('leaves alone a hook that other repositories share, or that is switched off', async () => {
  const shared = withPrograms(new Project(), { 'pre-commit': '#!/bin/sh\ntrue\n' });
  const [byPath, byLink, off] = [createRepository(), createRepository(), createRepository()];
  byPath.git('config', 'core.hooksPath', shared.root);
  mkdirSync(byLink.path('.git/hooks'));
  symlinkSync(shared.path('pre-commit'), byLink.path(HOOK));
  await expect(setUp(byPath)).rejects.toThrow('outside this repository');
  await expect(setUp(byLink)).rejects.toThrow('outside this repository');
  await expect(setUp(off.write({ [HOOK]: '#!/bin/sh\nfalse\n' }))).rejects.toThrow('not executable');
  expect(shared.read('pre-commit')).toBe('#!/bin/sh\ntrue\n');
});

test('a script that serves several hooks is left alone', async () => {
  const project = withPrograms(createRepository(), { '.git/hooks/all': '#!/bin/sh\n' });
  for (const hook of [HOOK, '.git/hooks/post-checkout']) symlinkSync('all', project.path(hook));
  await expect(setUp(project)).rejects.toThrow('post-checkout');
  expect(project.read(HOOK)).toBe('#!/bin/sh\n');
});

test('a merge is not stopped for what the other branch had committed', async () => {
  const project = createRepository(TIDY);
  project.git('checkout', '--quiet', '-b', 'other');
  project.commit(UNTIDY).git('checkout', '--quiet', 'main');
  await setUp(project.commit({ 'a.txt': 'a\n' }));
  project.git('merge', '--quiet', '--no-commit', 'other');
  expect(commit(project, { 'AGENTS.md': UNTIDY['CLAUDE.md'] }).passed).toBe(false);
  expect(commit(project, { 'AGENTS.md': TIDY['CLAUDE.md'] }).passed).toBe(true);
});
