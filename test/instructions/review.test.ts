import { beforeEach, expect, test } from 'vitest';
import { createRepository, type Project } from '../support/project.ts';
import { inTerminal } from '../support/terminal.ts';
import { requireTool } from '../support/toolchains.ts';
import { DOUBTFUL, NESTED, SPACED, TIGHT } from './support.ts';

const FIRST = '\r';
const SECOND = '\x1b[B\r';
const THIRD = '\x1b[B\x1b[B\r';
const CTRL_C = '\x03';

beforeEach((context) => requireTool(context, 'python3', '-c', 'import pty'));

const review = (project: Project, command = 'format') => inTerminal(project, ['rules', command]);
const twoFiles = () => createRepository({ 'AGENTS.md': TIGHT, 'CLAUDE.md': TIGHT });
const contents = (project: Project) => [project.read('AGENTS.md'), project.read('CLAUDE.md')];

test('Apply all shows before and after, writes, and reports', async () => {
  const project = twoFiles();
  const session = review(project);
  await session.answer('Found formatting changes in 2 file(s). Apply them?', FIRST);
  const { status, screen } = await session.end();
  expect(screen).toContain(`## AGENTS.md\n\nBefore:\n${TIGHT}\nAfter:\n${SPACED}`);
  expect(screen).toContain('Formatted 2 file(s):\n- AGENTS.md — 1 bullets reformatted\n- CLAUDE.md — 1');
  expect([status, ...contents(project)]).toEqual([0, SPACED, SPACED]);
});

test('Review each writes what was accepted and names what was skipped', async () => {
  const project = twoFiles();
  const session = review(project);
  await session.answer('Apply them?', SECOND);
  await session.answer('Apply changes to AGENTS.md?', SECOND);
  await session.answer('Apply changes to CLAUDE.md?', FIRST);
  expect((await session.end()).screen).toMatch(
    /Formatted 1 file\(s\):\n- CLAUDE.md.*\nSkipped 1 file\(s\):\n- AGENTS.md/,
  );
  expect(contents(project)).toEqual([TIGHT, SPACED]);
});

test('suggestions are decided one by one, and a kept one is not made again', async () => {
  const project = createRepository({ 'AGENTS.md': DOUBTFUL, 'CLAUDE.md': DOUBTFUL });
  const session = review(project);
  await session.answer('Review 2 suggestions?', FIRST);
  await session.answer('suggestion for AGENTS.md:1?', THIRD);
  await session.answer('suggestion for CLAUDE.md:1?', FIRST);
  await session.end();
  expect(contents(project)).toEqual([DOUBTFUL, NESTED]);
  expect(await review(project).end()).toEqual({
    status: 0,
    screen: 'All rule files are already formatted correctly. Nothing to change.\n',
  });
});

test.for([
  ['Cancel', THIRD],
  ['Ctrl-C', CTRL_C],
])('%s changes nothing', async ([, keys]) => {
  const project = twoFiles();
  const session = review(project);
  await session.answer('Apply them?', keys);
  expect((await session.end()).screen).toContain('No changes applied.');
  expect(contents(project)).toEqual([TIGHT, TIGHT]);
});

test('Ctrl-C halfway through a review drops the files accepted so far', async () => {
  const project = twoFiles();
  const session = review(project);
  await session.answer('Apply them?', SECOND);
  await session.answer('Apply changes to AGENTS.md?', FIRST);
  await session.answer('Apply changes to CLAUDE.md?', CTRL_C);
  expect((await session.end()).screen).toContain('No changes applied.');
  expect(contents(project)).toEqual([TIGHT, TIGHT]);
});

test('a file edited while the prompt waits is not overwritten', async () => {
  const project = twoFiles();
  const session = review(project);
  await session.waitFor('Apply them?');
  project.write({ 'CLAUDE.md': `${TIGHT}- Three\n` });
  await session.answer('Apply them?', FIRST);
  expect(await session.end()).toEqual({ status: 3, screen: expect.stringContaining('CLAUDE.md changed') });
  expect(contents(project)).toEqual([TIGHT, `${TIGHT}- Three\n`]);
});

test('fix asks in the same way, and writes only the files that are accepted', async () => {
  const project = createRepository({
    'AGENTS.md': '`src/a.ts`\n',
    'GEMINI.md': '`src/a.ts`\n',
    'src/a.ts': 'a',
  });
  project.git('mv', 'src', 'lib');
  const session = review(project, 'fix');
  await session.answer('Found references to rewrite in 2 file(s). Apply them?', SECOND);
  await session.answer('Apply changes to AGENTS.md?', SECOND);
  await session.answer('Apply changes to GEMINI.md?', FIRST);
  expect((await session.end()).screen).toContain('Rewrote 1 reference in 1 file');
  expect([project.read('AGENTS.md'), project.read('GEMINI.md')]).toEqual(['`src/a.ts`\n', '`lib/a.ts`\n']);
});
