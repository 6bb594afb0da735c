import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, inject, test } from 'vitest';
import { serveModel } from '../model/server.ts';
import { PACKAGE_ROOT, Project } from '../support/project.ts';
import { CLEAN, FORMATTED, shellEnvironment, succeed, untidyRepository } from './support.ts';

const gitUrl = () => `git+${pathToFileURL(inject('source'))}`;
const tool = (name: string) => join(PACKAGE_ROOT, 'node_modules', '.bin', name);

async function expectAllJobsRun(executable: string) {
  const project = untidyRepository();
  for (const command of ['deslop', 'rules format --write', 'filetree init --no-wire']) {
    await succeed(project.root, [executable, ...command.split(' ')]);
  }
  expect(project.git('show', ':total.py')).toBe(CLEAN);
  expect(project.read('CLAUDE.md')).toBe(FORMATTED);
  expect(project.read('FILETREE.md')).toContain('`total.py`');
}

test('installs from the packed file, which publint finds clean', async () => {
  await expectAllJobsRun(join(inject('installed').bin, 'wellkept'));
  expect(await succeed(PACKAGE_ROOT, [tool('publint'), '--strict', inject('tarball')])).toContain('All good');
});

test('installs as a dependency from a git URL', async () => {
  const user = new Project().write({ 'package.json': '{"private": true}' });
  await succeed(user.root, ['npm', 'install', '--save-dev', gitUrl()]);
  await expectAllJobsRun(user.path('node_modules/.bin/wellkept'));
});

test('installs globally from a git URL', async () => {
  const prefix = new Project();
  await succeed(prefix.root, [
    'npm',
    'install',
    '--global',
    '--install-links',
    '--prefix',
    prefix.root,
    gitUrl(),
  ]);
  await expectAllJobsRun(prefix.path('bin/wellkept'));
});

test('the examples of docs/library.md type-check and run', async () => {
  const page = readFileSync(join(PACKAGE_ROOT, 'docs', 'library.md'), 'utf8');
  const examples = [...page.matchAll(/^```ts\n(.*?)^```/gms)].map(([, code], at) => [
    `example-${at}.ts`,
    code,
  ]);
  const user = new Project().write({ 'package.json': '{"type": "module"}', ...Object.fromEntries(examples) });
  await succeed(user.root, ['npm', 'install', inject('tarball')]);
  const types = ['--typeRoots', join(PACKAGE_ROOT, 'node_modules', '@types'), '--types', 'node'];
  const names = examples.map(([name]) => name);
  await succeed(user.root, [
    tool('tsc'),
    '--strict',
    '--module',
    'nodenext',
    '--lib',
    'es2023',
    ...types,
    ...names,
  ]);

  // The model example gets a server that has nothing to say.
  const { env, requests } = await serveModel(() => ({ answers: [] }));
  const project = untidyRepository();
  for (const name of names) {
    await succeed(project.root, ['node', user.path(name.replace('.ts', '.js'))], shellEnvironment(env));
  }
  expect(project.read('CLAUDE.md')).toBe(FORMATTED);
  expect(project.git('show', ':total.py')).toBe(CLEAN);
  expect(requests.length).toBeGreaterThan(0);
});
