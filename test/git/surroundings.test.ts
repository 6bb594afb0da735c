import { chmodSync } from 'node:fs';
import { delimiter } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { locateProgram } from '../../src/core/programs.ts';
import { bloated, noisy, tidy } from '../deslop/fixtures.ts';
import { createRepository, Project } from '../support/project.ts';
import { shellIn } from '../support/remedies.ts';
import { requireTool } from '../support/toolchains.ts';

const WRAPPED = '- Run the unit tests before opening\n  any pull request.\n';

function withPrograms(project: Project, ...names: string[]) {
  for (const name of names) chmodSync(project.write({ [name]: '#!/bin/sh\n: > ran\n' }).path(name), 0o755);
  return project;
}

test.for(['.', ''])(
  'a program in the working folder is not run, although the PATH starts with "%s"',
  (entry) => {
    const project = withPrograms(
      createRepository({}).stage({ 'a.js': bloated('a') }),
      'git',
      'flock',
      'pgrep',
    );
    const env = { PATH: entry + delimiter + process.env.PATH };
    expect(project.run(['deslop', '--json', '--test', 'exit 0'], { env }).json.status).toBe('SUCCESS');
    expect(project.exists('ran')).toBe(false);
  },
);

test('on Windows a name becomes the absolute path of a program on the PATH, or nothing', () => {
  const tools = withPrograms(new Project(), 'git.exe', 'git');
  const env = { Path: `.;;"${tools.root}"`, PATHEXT: '.COM;.EXE' };
  expect(['git', 'git.exe', 'taskkill'].map((name) => locateProgram(name, env, 'win32'))).toEqual([
    tools.path('git.exe'),
    tools.path('git.exe'),
    undefined,
  ]);
});

test.for(['blob:none', 'tree:0'])(
  'a partial clone (%s) is named, and the remedy makes --base work',
  (filter) => {
    const origin = createRepository({ 'a.js': tidy('a') });
    origin.git('config', 'uploadpack.allowFilter', 'true');
    origin.git('switch', '--quiet', '--create', 'work');
    origin.commit({ 'a.js': noisy('a') });
    const clone = new Project();
    clone.git(
      'clone',
      '--quiet',
      `--filter=${filter}`,
      '--config=gc.autoDetach=false',
      pathToFileURL(origin.root).href,
      '.',
    );
    const check = () => clone.run(['check', '--base', 'origin/main']);
    const { status, stderr } = check();
    expect([status, stderr]).toEqual([2, expect.stringContaining('partial clone')]);
    shellIn(clone).follow(stderr);
    expect(check().status).toBe(1);
  },
);

test('files that cannot be read are named and skipped, tracked or not', (context) => {
  // Root reads any file unless it gives up that right.
  const limited = process.getuid() === 0 ? 'setpriv --bounding-set=-dac_override,-dac_read_search ' : '';
  if (limited) requireTool(context, 'sh', '-c', `${limited}true`);
  const project = createRepository({ 'AGENTS.md': WRAPPED, 'CLAUDE.md': WRAPPED, 'old.js': tidy('old') });
  project.write({ 'listed.js': tidy('listed') }).run(['filetree', 'init']);
  project
    .stage({ 'a.js': noisy('a'), 'b.js': noisy('b') })
    .write({ 'old.js': noisy('old'), 'app.log': 'x\n' });
  for (const path of ['AGENTS.md', 'old.js', 'listed.js', 'app.log', 'b.js'])
    chmodSync(project.path(path), 0);

  const shell = shellIn(project);
  const run = (line: string) => {
    const { status, output } = shell.run(`${limited}wellkept ${line} --json 2> /dev/null`);
    expect(status, `${line}: ${output}`).toBeLessThan(2);
    return JSON.parse(output);
  };
  const unread = (line: string) =>
    run(line).skipped.flatMap(({ path, reason }) => (reason === 'it cannot be read' ? path : []));
  expect(unread('deslop')).toEqual(['b.js']);
  expect(project.read('a.js')).toBe(tidy('a'));
  expect(unread('deslop --uncommitted')).toEqual(['b.js', 'listed.js', 'old.js']);
  expect(unread('rules format --write')).toEqual(['AGENTS.md']);
  expect(unread('filetree update --wire')).toEqual(['AGENTS.md', 'app.log', 'b.js', 'listed.js', 'old.js']);
  expect(project.read('FILETREE.md')).toContain('listed.js');
  for (const line of [
    'check',
    'check --staged',
    'rules check',
    'rules assess',
    'filetree find prices',
    'filetree show',
  ])
    run(line);
});
