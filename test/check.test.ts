import { expect, test } from 'vitest';
import { noisy, stateOf, tidy } from './deslop/fixtures.ts';
import { createRepository, type Project } from './support/project.ts';

const UNFORMATTED = '- Use pnpm.\n- Pin versions.\n';

function check(project: Project, ...args: string[]) {
  const { status, json } = project.run(['check', '--json', ...args]);
  const errors = json.findings.filter(({ severity }) => severity === 'error');
  return { status, errors, jobs: [...new Set(errors.map(({ job }) => job))] };
}

function withManifest(files) {
  const project = createRepository(files);
  project.run(['filetree', 'init', '--no-wire']);
  return project.commit();
}

test('a job that is not set up is a note', () => {
  expect(createRepository({ 'a.js': tidy('a') }).run(['check'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('nothing to fix'),
  });
});

test('it reports all three jobs, changes nothing, and the commands that it names clear it', () => {
  const project = withManifest({ 'a.js': tidy('a') }).stage({ 'CLAUDE.md': UNFORMATTED, 'b.js': noisy('b') });
  const before = stateOf(project);
  const { status, errors, jobs } = check(project, '--staged');
  expect([status, jobs.sort()]).toEqual([1, ['deslop', 'filetree', 'rules']]);
  expect(stateOf(project)).toEqual(before);

  // In the order given, as a person would run them.
  for (const remedy of new Set(errors.map((error) => error.remedy))) {
    for (const [, commands] of remedy.matchAll(/`((?:wellkept|git) [^`]*)`/g)) {
      for (const [program, ...args] of commands.split(' && ').map((command) => command.split(' '))) {
        if (program === 'git') project.git(...args);
        else project.run(args);
      }
    }
  }
  expect(check(project, '--staged').errors).toEqual([]);
});

test('with a change, it fails only on what that change brings', () => {
  const project = withManifest({ 'a.js': noisy('a') }).commit({ 'CLAUDE.md': UNFORMATTED });
  project.git('switch', '--quiet', '--create', 'topic');
  project.commit({ 'logo.png': 'x' });
  expect(check(project).jobs).toEqual(['rules', 'filetree']);
  expect([check(project, '--staged').status, check(project, '--base', 'main').status]).toEqual([0, 0]);

  project.commit({ 'a.js': noisy('a') + noisy('b') });
  expect(check(project, '--base', 'main').jobs.sort()).toEqual(['deslop', 'filetree']);
});

test.for([
  [['--base', 'nowhere'], 'missing-base'],
  [['--staged', '--base', 'main'], 'scope-conflict'],
])('%j is blocked', ([args, code]) => {
  expect(createRepository({}).run(['check', '--json', ...args])).toMatchObject({
    status: 3,
    json: { blocked: { code } },
  });
});
