import { renameSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { applyDeslop, checkDeslop, deslop, planDeslop } from '../../src/deslop/index.ts';
import { createRepository } from '../support/project.ts';
import { bloated, lean, NODE_PROJECT, nodeTest, noisy, stateOf, tidy } from './fixtures.ts';

/** Slop in every layer: on main, in a commit of the branch, staged, unstaged and untracked. */
function layered() {
  const project = createRepository({
    'main.js': noisy('main'),
    'lib/both.js': '',
    '.gitignore': 'ignored.js\n',
  });
  project.git('switch', '--quiet', '--create', 'topic');
  project.commit({ 'commit.js': noisy('commit') }).stage({ 'lib/both.js': noisy('staged') });
  return project.write({
    'lib/both.js': noisy('staged') + noisy('unstaged'),
    'library/new.js': noisy('untracked'),
    'ignored.js': noisy('ignored'),
  });
}

describe('the scopes that read the worktree', () => {
  test.for([
    [['--uncommitted'], ['lib/both.js', 'library/new.js']],
    [['uncommitted', '--path', 'lib'], ['lib/both.js']],
    [
      ['--branch', 'main'],
      ['commit.js', 'lib/both.js', 'library/new.js'],
    ],
    [
      ['--whole', '--path', 'main.js', '--path', 'library/'],
      ['library/new.js', 'main.js'],
    ],
  ])('%j edits %j, stages nothing, and can be undone', ([args, edited]) => {
    const project = layered();
    const before = stateOf(project);
    expect(project.run(['deslop', '--json', ...args]).json).toMatchObject({
      status: 'SUCCESS',
      edited,
      staged: [],
      audit: { instancesGone: true, layersKept: true, noNewSlop: true },
    });
    const after = stateOf(project);
    expect(after.index).toBe(before.index);
    expect(
      Object.keys(after.files)
        .filter((path) => after.files[path] !== before.files[path])
        .sort(),
    ).toEqual(edited);
    project.run(['undo']);
    expect(stateOf(project)).toEqual(before);
  });

  test('a code edit to an untracked file is tested, before the first commit too', async () => {
    const project = createRepository().write({
      ...NODE_PROJECT,
      'add.js': bloated('add'),
      'add.test.js': nodeTest('add'),
    });
    expect((await deslop(project.context, { uncommitted: true })).tests).toMatchObject([{ passed: true }]);
    expect([project.read('add.js'), project.git('ls-files')]).toEqual([lean('add'), '']);
  });

  test('a file that was moved or untracked without git is not new', async () => {
    const project = createRepository({ 'a.js': noisy('a'), 'b.js': noisy('another') + tidy('more') });
    renameSync(project.path('a.js'), project.path('moved.js'));
    project.git('rm', '--cached', '--quiet', 'b.js');
    for (const paths of [undefined, ['moved.js']])
      expect(await checkDeslop(project.context, { uncommitted: true, paths })).toMatchObject({
        files: ['moved.js'],
        findings: [],
      });
  });

  test('untracked files that cannot be cleaned are named', async () => {
    const project = createRepository({}).write({
      'big.js': 'x'.repeat(6 << 20),
      'node_modules/a.js': noisy('a'),
    });
    symlinkSync('nowhere', project.path('link.js'));
    expect((await deslop(project.context, { uncommitted: true })).skipped).toEqual([
      { path: 'big.js', reason: 'larger than 5 MB' },
      { path: 'link.js', reason: 'symbolic link' },
      { path: 'node_modules/a.js', reason: 'vendored' },
    ]);
  });

  test('apply keeps the scope of its plan, and notices a changed untracked file', async () => {
    const project = layered();
    const answered = async () => {
      const { fingerprint, questions } = await planDeslop(project.context, {
        branch: 'main',
        paths: ['library'],
      });
      return { answers: [{ fingerprint, answers: questions.map(({ id }) => ({ id, edits: [] })) }] };
    };
    const stale = await answered();
    project.write({ 'library/new.js': noisy('changed') });
    expect((await applyDeslop(project.context, stale)).blocked?.code).toBe('stale-plan');
    expect((await applyDeslop(project.context, await answered())).edited).toEqual(['library/new.js']);
  });
});

describe('--path', () => {
  test('is relative to the current folder, and other files cannot block the run', () => {
    const project = layered().stage({ 'library/new.js': noisy('staged') });
    expect(project.run(['deslop']).status).toBe(3);
    expect(project.run(['deslop', '--path', '.', '--json'], { cwd: 'library' }).json).toMatchObject({
      paths: ['library'],
      staged: ['library/new.js'],
    });
  });

  test.for([['--whole'], ['--path', 'li'], ['--path', '..'], ['--path', '']])('%j is bad input', (args) => {
    expect(layered().run(['deslop', ...args]).status).toBe(2);
  });
});
