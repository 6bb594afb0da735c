import { chmodSync, lstatSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { checkDeslop, deslop } from '../../src/deslop/index.ts';
import { undo } from '../../src/workspace/undo.ts';
import { createRepository, EXECUTABLE, Project } from '../support/project.ts';
import { bloated, noisy, stateOf, tidy } from './fixtures.ts';

const crlf = (text: string) => text.replaceAll('\n', '\r\n');
const onWindows = process.platform === 'win32';

function installHook(project: Project, script = '') {
  project.write({
    '.git/hooks/pre-commit': `#!/bin/sh\n${script}\n"${process.execPath}" "${EXECUTABLE}" deslop\n`,
  });
  chmodSync(project.path('.git/hooks/pre-commit'), 0o755);
}

async function expectBlocked(project: Project, code: string, options = {}) {
  const before = stateOf(project);
  const report = await deslop(project.context, options);
  expect(report.blocked?.code).toBe(code);
  expect(stateOf(project)).toEqual(before);
  return report.blocked;
}

test('interrupted while work is hidden: unstaged work is in place while the tests run', async () => {
  const project = createRepository({ 'notes.txt': 'old\n' }).stage({ 'a.js': bloated('a') });
  project.write({ 'notes.txt': 'unstaged work\n' });
  const report = await deslop(project.context, { test: 'git grep --quiet "unstaged work"' });
  expect(report.status).toBe('SUCCESS');
  expect(project.git('stash', 'list')).toBe('');
});

test('partial staging blocks the whole run, even for a file with no slop', async () => {
  const project = createRepository({}).stage({ 'a.js': noisy('a'), 'notes.txt': 'one\n' });
  const block = await expectBlocked(project.write({ 'notes.txt': 'one\ntwo\n' }), 'dirty-target');
  expect(block?.message).toContain('notes.txt');
});

test('restoring more than was edited: a rollback leaves other files alone', async () => {
  const project = createRepository({ 'other.js': tidy('other') }).stage({ 'a.js': bloated('a') });
  await expectBlocked(project.write({ 'other.js': noisy('other') }), 'test-failed', { test: 'exit 1' });
});

test('intent-to-add counts as unstaged', async () => {
  const project = createRepository({}).write({ 'a.js': noisy('a') });
  project.git('add', '--intent-to-add', 'a.js');
  expect(await deslop(project.context)).toMatchObject({ status: 'NO_CHANGES', otherScopes: ['unstaged'] });
  expect((await deslop(project.context, { unstaged: true })).status).toBe('SUCCESS');
  expect([project.read('a.js'), project.git('status', '--short')]).toEqual([tidy('a'), ' A a.js\n']);
});

test.skipIf(onWindows).for([['-a'], ['a.js']])(
  'git commit %s: the hook sees the temporary index and only checks',
  ([argument]) => {
    const project = createRepository({ 'a.js': tidy('a') }).write({ 'a.js': noisy('a') });
    installHook(project);
    const before = stateOf(project);
    expect(() => project.git('commit', '-m', 'Noise', argument)).toThrow(/restating-comment/);
    expect(stateOf(project)).toEqual(before);
  },
);

test('index.lock: reading works, writing stops, and the lock stays', async () => {
  const project = createRepository({})
    .stage({ 'a.js': noisy('a') })
    .write({ '.git/index.lock': '' });
  expect((await checkDeslop(project.context)).status).toBe('FINDINGS');
  await expectBlocked(project, 'locked');
  expect(project.exists('.git/index.lock')).toBe(true);
});

test('a file that was only touched is no unstaged change, and reading does not refresh the index', async () => {
  const project = createRepository({ 'b.js': tidy('b') }).stage({ 'a.js': noisy('a') });
  for (const path of ['a.js', 'b.js']) utimesSync(project.path(path), 1, 1);
  const index = project.bytes('.git/index');
  expect((await checkDeslop(project.context, { unstaged: true })).status).toBe('NO_CHANGES');
  expect(project.bytes('.git/index')).toEqual(index);
  expect(await deslop(project.context)).toMatchObject({ status: 'SUCCESS', otherScopes: [] });
});

function addWorktree(main: Project) {
  const linked = new Project();
  main.git('worktree', 'add', '--quiet', '--detach', linked.root);
  return linked;
}

test('worktrees: each has its own journal', async () => {
  const main = createRepository({});
  const linked = addWorktree(main).stage({ 'b.js': noisy('b') });
  await deslop(main.stage({ 'a.js': noisy('a') }).context);
  await deslop(linked.context);
  await undo(main.context);
  expect([main.read('a.js'), linked.read('b.js')]).toEqual([noisy('a'), tidy('b')]);
  await undo(linked.context);
  expect(linked.git('show', ':b.js')).toBe(noisy('b'));
});

test.skipIf(onWindows)('worktrees: GIT_DIR in a hook that changes folder', () => {
  const main = createRepository({ 'sub/keep.txt': '\n' });
  const linked = addWorktree(main).stage({ 'a.js': noisy('a') });
  installHook(main, 'cd sub');
  expect(() => linked.git('commit', '-m', 'Noise')).toThrow(/^a\.js\n.*restating-comment/m);
});

test.for(['sha1', 'sha256'])('unborn HEAD under %s', async (format) => {
  const project = createRepository(undefined, `--object-format=${format}`).stage({ 'a.js': noisy('a') });
  expect((await deslop(project.context)).status).toBe('SUCCESS');
  expect(project.git('show', ':a.js')).toBe(tidy('a'));
});

function diverged(ours, theirs) {
  const project = createRepository({ 'a.js': tidy('a') });
  project.git('switch', '--quiet', '--create', 'topic');
  project.commit(theirs).git('switch', '--quiet', 'main');
  return project.commit(ours);
}

test('merge in progress: conflicts block', async () => {
  const project = diverged({ 'a.js': noisy('ours') }, { 'a.js': noisy('theirs') });
  expect(() => project.git('merge', 'topic')).toThrow('git merge');
  for (const words of ['staged', 'unstaged']) await expectBlocked(project, 'unmerged', { words });
});

test("merge in progress: incoming lines are not the user's", async () => {
  const project = diverged({ 'ours.js': tidy('ours') }, { 'theirs.js': noisy('theirs') });
  project.git('merge', '--no-commit', 'topic');
  await deslop(project.stage({ 'theirs.js': `${noisy('theirs')}\n${noisy('mine')}` }).context);
  expect(project.read('theirs.js')).toBe(`${noisy('theirs')}\n${tidy('mine')}`);
  expect(project.exists('.git/MERGE_HEAD')).toBe(true);
});

test('diff configuration changes neither the fingerprint nor the findings', () => {
  const project = createRepository({
    'sub/a.js': `${tidy('a')}\n${tidy('b')}`,
    'old.js': tidy('old') + tidy('older'),
  });
  project.git('mv', 'old.js', 'né.js');
  project.stage({ 'sub/a.js': `${noisy('a')}\n${noisy('b')}`, 'né.js': noisy('old') + tidy('older') });
  const check = (env = {}) => project.run(['deslop', '--check', '--json'], { cwd: 'sub', env }).json;
  const plain = check();
  expect(plain.findings).toHaveLength(3);

  project.write({
    '.git/order': 'sub/*\n',
    '.git/info/attributes': 'sub/*.js -diff\nné.js diff=odd\n',
    '.git/config': `${project.read('.git/config')}
[diff]
  noprefix = true
  mnemonicPrefix = true
  external = false
  relative = true
  context = 9
  interHunkContext = 9
  renames = false
  renameLimit = 1
  algorithm = histogram
  orderFile = .git/order
  suppressBlankEmpty = true
  submodule = diff
[diff "odd"]
  textconv = false
  xfuncname = ^.*$
[color]
  ui = always
[core]
  abbrev = 4
  quotePath = false
  bigFileThreshold = 1
`,
  });
  expect(check({ GIT_DIFF_OPTS: '-u7', GIT_EXTERNAL_DIFF: 'false', GIT_GLOB_PATHSPECS: '1' })).toEqual(plain);
});

test('autocrlf: the disk keeps CRLF and the index LF', async () => {
  const project = createRepository({});
  project.git('config', 'core.autocrlf', 'true');
  await deslop(project.stage({ 'a.js': crlf(noisy('a')) }).context);
  expect([project.read('a.js'), project.git('show', ':a.js')]).toEqual([crlf(tidy('a')), tidy('a')]);
  await undo(project.context);
  expect([project.read('a.js'), project.git('show', ':a.js')]).toEqual([crlf(noisy('a')), noisy('a')]);
});

test('autocrlf: a blob that was committed with CRLF keeps it', async () => {
  const project = createRepository({ 'a.js': crlf(tidy('a')) });
  project.git('config', 'core.autocrlf', 'true');
  expect((await deslop(project.stage({ 'a.js': crlf(tidy('a') + noisy('b')) }).context)).status).toBe(
    'SUCCESS',
  );
  expect(project.git('show', ':a.js')).toBe(crlf(tidy('a') + tidy('b')));
});

test.skipIf(onWindows)('clean filters: a filtered file is skipped', async () => {
  const project = createRepository({ '.gitattributes': '*.js filter=rot\n' });
  for (const direction of ['clean', 'smudge'])
    project.git('config', `filter.rot.${direction}`, 'tr a-z n-za-m');
  const report = await deslop(project.stage({ 'a.js': noisy('a') }).context);
  expect(report.skipped).toEqual([{ path: 'a.js', reason: 'a git filter rewrites it' }]);
  expect(project.read('a.js')).toBe(noisy('a'));
});

test.for(['assume-unchanged', 'skip-worktree'])('%s: hidden local edits are safe', async (flag) => {
  const project = createRepository({}).stage({ 'a.js': noisy('a') });
  project.git('update-index', `--${flag}`, 'a.js');
  const block = await expectBlocked(project.write({ 'a.js': `${noisy('a')}hidden();\n` }), 'dirty-target');
  expect(block?.remedy).toContain(`--no-${flag}`);
});

test.skipIf(onWindows)('file names: brackets, spaces, quotes, newlines, colons and dashes', async () => {
  const names = [
    '[id].js',
    'a b.js',
    '"q".js',
    'new\nline.js',
    '1:x.js',
    '-rf.js',
    '中文 b/a.js',
    'back\\slash.js',
  ];
  const project = createRepository({ 'i.js': tidy('i') }).write({ 'i.js': noisy('i') });
  const report = await deslop(
    project.stage(Object.fromEntries(names.map((name) => [name, noisy('a')]))).context,
  );
  expect(report.staged.toSorted()).toEqual(names.toSorted());
  for (const name of names) expect(project.read(name)).toBe(tidy('a'));
  expect(project.git('diff', '--name-only')).toBe('i.js\n');
});

test.skipIf(onWindows)(
  'file modes: the executable bit and the BOM stay; links and submodules are skipped',
  async () => {
    const project = createRepository({ 'target.js': noisy('t'), 'mode.js': noisy('m') });
    project.write({ 'run.js': `\uFEFF${noisy('a')}` });
    for (const path of ['run.js', 'mode.js']) chmodSync(project.path(path), 0o755);
    symlinkSync('target.js', project.path('link.js'));
    project.git('init', '--quiet', 'module');
    project.git('-C', 'module', 'commit', '--quiet', '--allow-empty', '-m', 'Start');
    project.git('add', '--all');

    const report = await deslop(project.context);
    expect(report).toMatchObject({ edited: ['run.js'], skipped: [{ path: 'link.js' }, { path: 'module' }] });
    expect(project.read('run.js')).toBe(`\uFEFF${tidy('a')}`);
    expect(statSync(project.path('run.js')).mode & 0o777).toBe(0o755);
    expect(project.git('ls-files', '--stage', 'run.js')).toMatch(/^100755/);
    expect(lstatSync(project.path('link.js')).isSymbolicLink()).toBe(true);
  },
);

test('shallow clone: no merge base is a block that names fetch-depth', async () => {
  const origin = diverged({ 'b.js': tidy('b') }, { 'c.js': noisy('c') });
  const clone = new Project();
  clone.git(
    'clone',
    '--quiet',
    '--depth=1',
    '--no-single-branch',
    '--branch=topic',
    pathToFileURL(origin.root).href,
    '.',
  );
  expect((await expectBlocked(clone, 'no-merge-base', { base: 'origin/main' }))?.remedy).toContain(
    'fetch-depth: 0',
  );
  expect((await expectBlocked(clone, 'missing-base', { base: 'main' }))?.remedy).toContain(
    '--base origin/main',
  );
});

test('content that looks like a diff header is counted from the hunk header', async () => {
  const literal = (lines: string) => `export const patch = \`\n${lines}\`;\n`;
  const project = createRepository({ 'a.js': literal('-- x\n') });
  const tricky = literal('++ y\ndiff --git a/b.js b/b.js\n@@ -1 +1 @@\n');
  await deslop(project.stage({ 'a.js': tricky + noisy('a') }).context);
  expect(project.read('a.js')).toBe(tricky + tidy('a'));
});
