import { chmodSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { bloated, NODE_PROJECT, nodeTest, noisy, tidy } from './deslop/fixtures.ts';
import { createRepository } from './support/project.ts';
import { shellIn } from './support/remedies.ts';

const UNREADY = 'export const unready = 1;\n';

/** The user stands in a subfolder, and the file has a name that the shell would split. */
function hooked() {
  const project = createRepository({ 'my file.js': '', 'other.js': '', 'sub/keep.txt': '' });
  project.write({ '.git/hooks/pre-commit': '#!/bin/sh\nexec wellkept check --staged\n' });
  chmodSync(project.path('.git/hooks/pre-commit'), 0o755);
  return { project, ...shellIn(project, 'sub') };
}

describe.skipIf(process.platform === 'win32')('following a remedy word for word', () => {
  test.for(['git commit -qam x', 'git commit -qm x "../my file.js"'])('clears a refused `%s`', (commit) => {
    const { project, run, follow } = hooked();
    project.write({ 'my file.js': noisy('a') });
    const refused = run(commit);
    expect(refused.status).toBe(1);
    follow(refused.output);
    expect(run(commit)).toEqual({ status: 0, output: 'wellkept check: nothing to fix.\n' });
    expect(project.git('show', 'HEAD:my file.js')).toBe(tidy('a'));
  });

  test.for(['my file.js', 'other.js'])('commits none of the unstaged work in %s', (dirty) => {
    const { project, run, follow } = hooked();
    project.stage({ 'my file.js': noisy('a'), 'other.js': tidy('b') });
    project.write({ [dirty]: project.read(dirty) + UNREADY });
    follow(run('git commit -qm x').output);
    expect(run('git commit -qm x').status).toBe(0);
    expect(project.git('show', 'HEAD:my file.js')).toBe(tidy('a'));
    expect(project.git('diff', '--numstat')).toBe(`1\t0\t${dirty}\n`);
  });

  test.for([
    ['fails anyway', nodeTest('add', 'assert.fail();')],
    ['needs a package that is not installed', `import 'not-installed';\n${nodeTest('add')}`],
    ['is skipped', nodeTest('add').replace("test('", "test.skip('")],
  ])('lets the commit through when the covering test %s', ([, text]) => {
    const { project, run, follow } = hooked();
    project.commit({ ...NODE_PROJECT, 'add.test.js': text }).stage({ 'add.js': bloated('add') });
    const [blocked] = follow(run('git commit -qm x').output);
    expect(blocked).toMatchObject({ status: 3, output: expect.stringContaining('`--comments-only`') });
    expect(run('wellkept deslop --comments-only && git commit -qm x').status).toBe(0);
  });

  test('clears a mark that hides local edits', () => {
    const { project } = hooked();
    project.stage({ 'my file.js': noisy('a') }).git('update-index', '--assume-unchanged', 'my file.js');
    const { run, follow } = shellIn(project);
    expect(follow(run('wellkept deslop').output)).toMatchObject([{ status: 0 }]);
    expect(run('wellkept deslop').output).toContain('SUCCESS');
  });

  test('says when formatting a rule file stages other work', () => {
    const project = createRepository({}).stage({ 'CLAUDE.md': '- Use pnpm.\n- Pin versions.\n' });
    project.write({ 'CLAUDE.md': `${project.read('CLAUDE.md')}\nNot ready.\n` });
    const { run, follow } = shellIn(project);
    const { output } = run('wellkept check --staged');
    expect(output).toContain('also stages the unstaged changes to CLAUDE.md');
    follow(output);
    expect(run('wellkept check --staged').status).toBe(0);
  });

  test.for([
    ['staged', (project) => project.stage({ 'my file.js': noisy('a') })],
    ['against main', (project) => project.commit({ 'my file.js': noisy('a') })],
  ])('gets past other work in the scope "%s"', ([scope, change]) => {
    const { project, run, follow } = hooked();
    project.git('switch', '--quiet', '--create', 'topic');
    change(project).write({ 'my file.js': noisy('a') + UNREADY });
    const blocked = run(`wellkept deslop ${scope}`);
    expect(blocked.status).toBe(3);
    expect(follow(blocked.output)).toMatchObject([{ status: 0 }]);
    expect(project.read('my file.js')).toBe(tidy('a') + UNREADY);
  });

  test('leads from an empty scope to new files and to the commits of a branch', () => {
    const { project, run, follow } = hooked();
    project.git('switch', '--quiet', '--create', 'topic');
    project.commit({ 'my file.js': noisy('a') }).write({ 'new.js': noisy('b') });
    follow(project.run(['deslop', '--json']).json.hints.join('\n'));
    expect([project.read('my file.js'), project.read('new.js')]).toEqual([tidy('a'), tidy('b')]);
    expect(run('wellkept deslop').output).toContain('--uncommitted');
  });

  test('finds a branch that exists only on the remote', () => {
    const { project, run } = hooked();
    project.git('update-ref', 'refs/remotes/origin/trunk', 'HEAD');
    const [, flags] = /Use `(.*)`/.exec(run('wellkept deslop --branch trunk').output);
    expect([flags, run(`wellkept deslop ${flags}`).status]).toEqual(['--branch origin/trunk', 0]);
  });
});
