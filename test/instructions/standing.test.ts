import { rmSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { stagedChange } from '../../src/git/change.ts';
import { openRepository } from '../../src/git/repository.ts';
import { rulesDiagnostics } from '../../src/instructions/diagnostics.ts';
import { createRepository, type Project } from '../support/project.ts';

const NOTES = '.git/wellkept/ledger/standing/notes.json';

async function diagnose({ context }: Project) {
  const repository = await openRepository(context);
  return rulesDiagnostics(repository, context, stagedChange(repository));
}

/** Its instructions have two old faults, and its last commit was checked. */
async function checkedProject() {
  const project = createRepository({
    'CLAUDE.md':
      'Call `resetLedger`, then `npm run lint`.\n\nRead `docs/guide.md` and `src/b.ts`.\n\n@gone.md\n',
    '.claude/rules/api.md': '---\npaths: api/*.go\n---\n\nBe brief.\n',
    'docs/guide.md': 'Nothing yet.\n',
    'package.json': '{ "scripts": { "lint": "" } }',
    'src/a.ts': 'export function resetLedger() {}\n',
    'src/b.ts': 'export const b = 1;\n',
  }).stage({ 'src/c.ts': 'export const c = 1;\n' });
  const notes = await diagnose(project);
  expect(notes.map(({ rule }) => rule)).toEqual(['dead-pattern', 'broken-import']);
  return { project: project.commit(), notes };
}

test('a change that the instructions do not depend on gets the saved notes', async () => {
  const { project, notes } = await checkedProject();
  const { ino } = statSync(project.path(NOTES));
  project.stage({ 'src/a.ts': 'export function resetLedger(all) {}\n', 'src/d.ts': '', 'README.md': '' });
  expect(await diagnose(project)).toEqual(notes);
  expect(statSync(project.path(NOTES)).ino).toBe(ino);
});

const CHANGES: Record<string, (project: Project) => unknown> = {
  'a lost symbol': (project) => project.stage({ 'src/a.ts': '' }),
  'a lost script': (project) => project.stage({ 'package.json': '{}' }),
  'a removed file': (project) => project.git('rm', '--quiet', 'src/b.ts'),
  'an edited rule file': (project) => project.stage({ 'CLAUDE.md': '' }),
  'a new rule file': (project) => project.stage({ 'src/CLAUDE.md': '@absent.md\n' }),
  'an edited document': (project) => project.stage({ 'docs/guide.md': '[More](more.md)\n' }),
  'a file that mends an import': (project) => project.stage({ 'gone.md': '' }),
  'a file that mends a pattern': (project) => project.stage({ 'api/a.go': '' }),
  'new settings': (project) => project.write({ '.wellkept.json': '{ "rules": { "exclude": [".claude"] } }' }),
  'a commit that no check saw': (project) => project.commit({ 'package.json': '{}' }).stage({ 'e.ts': '' }),
};

test.for(Object.keys(CHANGES))('%s is examined anew', async (name) => {
  const { project, notes } = await checkedProject();
  CHANGES[name](project);
  const diagnostics = await diagnose(project);
  expect(diagnostics).not.toEqual(notes);
  rmSync(project.path(NOTES));
  expect(await diagnose(project)).toEqual(diagnostics);
});

test('a name in a file that is too large to be read is not lost', async () => {
  const large = `def reset_ledger():\n    pass\n${`# ${'x'.repeat(1000)}\n`.repeat(4300)}`;
  const project = createRepository({ 'CLAUDE.md': 'Call `reset_ledger`.\n', 'a.py': large });
  expect(await diagnose(project.stage({ 'a.py': `${large}pass\n` }))).toEqual([]);
});
