import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { Project } from '../support/project.ts';
import { CLEAN, exec, shellEnvironment, SLOP, succeed, untidyRepository } from './support.ts';

test('the pre-commit framework installs the hook from a git URL, and it stops a bad commit', async () => {
  const env = shellEnvironment({ PRE_COMMIT_HOME: new Project().root });
  const rev = (await succeed(inject('source'), ['git', 'rev-parse', 'HEAD'])).trim();
  // The system's Node, so that the framework downloads none.
  const hooks = [{ id: 'wellkept', language_version: 'system' }];
  const project = untidyRepository().stage({
    '.pre-commit-config.yaml': JSON.stringify({ repos: [{ repo: inject('source'), rev, hooks }] }),
  });
  await succeed(project.root, ['pre-commit', 'install'], env);

  const refused = await exec(project.root, ['git', 'commit', '-m', 'Bad'], env);
  expect(refused).toEqual({ status: 1, output: expect.stringContaining('wellkept deslop') });
  expect(project.git('show', ':total.py')).toBe(SLOP);

  await succeed(project.stage({ 'total.py': CLEAN }).root, ['git', 'commit', '-m', 'Good'], env);
});

test("our own git hook lives alongside the framework's, and outlasts its next installation", async () => {
  const env = shellEnvironment({ PRE_COMMIT_HOME: new Project().root });
  const hooks = [{ id: 'theirs', name: 'their hook', entry: 'true', language: 'system', always_run: true }];
  const project = untidyRepository().stage({
    '.pre-commit-config.yaml': JSON.stringify({ repos: [{ repo: 'local', hooks }] }),
  });
  await succeed(project.root, ['pre-commit', 'install'], env);
  await succeed(project.root, [join(inject('installed').bin, 'wellkept'), 'install', 'git-hook'], env);
  await succeed(project.root, ['pre-commit', 'install'], env);

  const { status, output } = await exec(project.root, ['git', 'commit', '-m', 'Bad'], env);
  expect(status).toBe(1);
  expect(output).toMatch(/wellkept deslop[^]*their hook/);
});
