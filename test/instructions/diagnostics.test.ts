import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { baseChange, stagedChange } from '../../src/git/change.ts';
import { openRepository } from '../../src/git/repository.ts';
import { rulesDiagnostics } from '../../src/instructions/diagnostics.ts';
import { createRepository, type Project } from '../support/project.ts';
import { DOUBTFUL, SPACED, TIGHT } from './support.ts';

async function diagnose(project: Project, scope: 'all' | 'staged' | 'base', cwd = '.') {
  const context = { cwd: project.path(cwd) };
  const repository = await openRepository(context);
  const change = scope === 'base' ? await baseChange(repository, 'main') : stagedChange(repository);
  return rulesDiagnostics(repository, context, scope === 'all' ? undefined : change);
}

async function summary(project: Project, scope: 'all' | 'staged' | 'base') {
  return (await diagnose(project, scope)).map(({ severity, rule, path }) => `${severity} ${rule} ${path}`);
}

test('with no rule file the job is not set up', async () => {
  expect(await diagnose(createRepository(), 'staged')).toMatchObject([
    { severity: 'note', rule: 'not-set-up' },
  ]);
});

test('only formatting that the change spoils is an error', async () => {
  const project = createRepository({
    'a/CLAUDE.md': TIGHT,
    'b/CLAUDE.md': TIGHT,
    'c/CLAUDE.md': SPACED,
    'old/CLAUDE.md': '- x\n- y\n',
  });
  project.git('switch', '--quiet', '--create', 'work');
  project.git('mv', 'old', 'e');
  project.stage({
    'b/CLAUDE.md': `${TIGHT}- Three\n`,
    'c/CLAUDE.md': TIGHT,
    'd/CLAUDE.md': TIGHT,
    'f/CLAUDE.md': DOUBTFUL,
  });
  const expected = ['note a', 'note b', 'error c', 'error d', 'note e'].map(
    (each) => `${each.replace(' ', ' unformatted ')}/CLAUDE.md`,
  );
  expect(await summary(project, 'staged')).toEqual(expected);
  expect(await summary(project.commit(), 'base')).toEqual(expected);
  expect(await summary(project, 'all')).toEqual(expected.map((each) => each.replace('note', 'error')));
});

test('a hook reads the index, and its remedy works from the working folder', async () => {
  const project = createRepository().stage({ 'CLAUDE.md': TIGHT, 'src/CLAUDE.md': SPACED });
  project.write({ 'CLAUDE.md': SPACED, 'src/CLAUDE.md': TIGHT });
  expect(await diagnose(project, 'staged', 'src')).toMatchObject([
    {
      path: 'CLAUDE.md',
      remedy: 'Run `wellkept rules format --write ../CLAUDE.md && git add ../CLAUDE.md`.',
    },
  ]);
});

test('a change to code alone makes every finding a note', async () => {
  const project = createRepository({ 'CLAUDE.md': `${TIGHT}\n@gone.md\n` }).stage({ 'a.ts': '' });
  expect(await summary(project, 'staged')).toEqual([
    'note unformatted CLAUDE.md',
    'note broken-import CLAUDE.md',
  ]);
});

test('a linked rule file is judged at its target', async () => {
  const project = createRepository({ 'docs/a.md': SPACED, 'team/b.md': SPACED, '.claude/keep': '' });
  symlinkSync('docs/a.md', project.path('CLAUDE.md'));
  symlinkSync('../team', project.path('.claude/rules'));
  project.commit().stage({ 'docs/a.md': TIGHT, 'team/b.md': TIGHT });
  expect(await summary(project, 'staged')).toEqual([
    'error unformatted docs/a.md',
    'error unformatted team/b.md',
  ]);
});

test('only a stale reference that the change causes is an error', async () => {
  const project = createRepository({
    'CLAUDE.md': '`src/old.ts`\n\n`src/a.ts`\n\n`npm run lint`\n\n@gone.md\n',
    'package.json': '{ "scripts": { "lint": "" } }',
    'src/old.ts': 'old',
    'src/older.ts': 'older',
    'src/a.ts': 'a',
  });
  project.git('rm', '--quiet', 'src/old.ts', 'src/older.ts');
  project.commit().git('switch', '--quiet', '--create', 'work');
  project.git('mv', 'src/a.ts', 'src/b.ts');
  project.stage({ 'package.json': '{}', 'CLAUDE.md': `\`src/older.ts\`\n\n${project.read('CLAUDE.md')}` });
  const expected = [
    'error stale-path',
    'note stale-path',
    'error stale-path',
    'error missing-script',
    'note broken-import',
  ].map((each) => `${each} CLAUDE.md`);
  expect(await summary(project, 'staged')).toEqual(expected);
  expect(await summary(project.commit(), 'base')).toEqual(expected);
});
