import { execFileSync } from 'node:child_process';
import { chmodSync, lstatSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../src/core/limits.ts';
import { encodeText } from '../../src/core/text.ts';
import { formatRules } from '../../src/instructions/index.ts';
import { createRepository, Project } from '../support/project.ts';
import { DOUBTFUL, SPACED, TIGHT } from './support.ts';

const untidy = (...paths: string[]) => Object.fromEntries(paths.map((path) => [path, TIGHT]));

async function found(project: Project, options = {}) {
  return (await formatRules(project.context, options)).files.map(({ path }) => path);
}

describe('discovery', () => {
  const RULE_FILES = [
    '.claude/CLAUDE.md',
    '.claude/rules/deep/a.md',
    '.clinerules/a.txt',
    '.cursor/rules/a.mdc',
    '.cursorrules',
    '.github/copilot-instructions.md',
    '.github/instructions/a.instructions.md',
    '.windsurf/rules/a.md',
    '.windsurfrules',
    'AGENTS.md',
    'CLAUDE.local.md',
    'CLAUDE.md',
    'GEMINI.md',
    'a b/é/.claude/rules/a.md',
    'api/.clinerules',
    'api/AGENTS.override.md',
  ];
  const OTHERS = [
    'README.md',
    '.claude/commands/a.md',
    'MYCLAUDE.md',
    'node_modules/a/CLAUDE.md',
    'vendor/AGENTS.md',
    'inner/CLAUDE.md',
  ];

  test.for([true, false])('finds each agent’s files and no others (repository: %s)', async (inRepository) => {
    const project = (inRepository ? createRepository() : new Project()).write(
      untidy(...RULE_FILES, ...OTHERS),
    );
    project.git('init', '--quiet', 'inner');
    expect(await found(project)).toEqual(RULE_FILES);
  });

  test('finds ignored rule files, and stays out of other ignored folders unless they are named', async () => {
    const project = createRepository({ '.gitignore': 'CLAUDE.local.md\n.claude/\ndist/\n' });
    project.write(
      untidy(
        'CLAUDE.local.md',
        'new/CLAUDE.local.md',
        '.claude/rules/a.md',
        'new2/.claude/rules/a.md',
        'dist/CLAUDE.md',
      ),
    );
    expect(await found(project)).toEqual([
      '.claude/rules/a.md',
      'CLAUDE.local.md',
      'new/CLAUDE.local.md',
      'new2/.claude/rules/a.md',
    ]);
    expect(await found(project, { paths: ['dist'] })).toEqual(['dist/CLAUDE.md']);
  });

  test('a scope is a folder or a file of any name, from the working folder', async () => {
    const project = createRepository(untidy('api/CLAUDE.md', 'api-v2/CLAUDE.md', 'api/notes.txt'));
    expect(await found(project, { paths: ['api/'] })).toEqual(['api/CLAUDE.md']);
    const { json } = project.run(['rules', 'format', '--json', 'notes.txt', '.', 'CLAUDE.md'], {
      cwd: 'api',
    });
    expect(json.files.map(({ path }) => path)).toEqual(['api/CLAUDE.md', 'api/notes.txt']);
  });

  test('settings add and exclude patterns, and choose the style', async () => {
    const rules = { include: ['docs/*.md'], exclude: ['old/'], only: ['space'] };
    const project = createRepository({
      ...untidy('docs/a.md', 'old/CLAUDE.md'),
      'CLAUDE.md': '- a\n  b\n',
      '.wellkept.json': JSON.stringify({ rules }),
    });
    expect(await found(project)).toEqual(['docs/a.md']);
    expect(await found(project, { paths: ['old/CLAUDE.md'] })).toEqual([]);
    expect(await found(project, { only: ['unwrap'] })).toEqual(['CLAUDE.md']);
  });

  test('a file that git attributes mark as generated is skipped', async () => {
    const project = createRepository({
      ...untidy('AGENTS.md', 'CLAUDE.md'),
      '.gitattributes': 'AGENTS.md linguist-generated\n',
    });
    expect(await found(project)).toEqual(['CLAUDE.md']);
  });

  test('a linked file is formatted once, at its target', async () => {
    const project = createRepository({ ...untidy('docs/rules.md', 'team/a.md'), '.claude/keep': '' });
    for (const name of ['CLAUDE.md', 'AGENTS.md']) symlinkSync('docs/rules.md', project.path(name));
    symlinkSync('../team', project.path('.claude/rules'));
    symlinkSync('.', project.path('team/loop'));
    symlinkSync('nowhere', project.path('GEMINI.md'));
    expect(await found(project, { write: true })).toEqual(['docs/rules.md', 'team/a.md']);
    expect(lstatSync(project.path('CLAUDE.md')).isSymbolicLink()).toBe(true);
    expect(project.read('CLAUDE.md')).toBe(SPACED);
  });

  test('a file outside is written only when the user names it', async () => {
    const outside = new Project().write(untidy('a.md'));
    const project = createRepository();
    symlinkSync(outside.path('a.md'), project.path('CLAUDE.md'));
    const { skipped } = await formatRules(project.context, { write: true });
    expect(skipped).toEqual([{ path: 'CLAUDE.md', reason: expect.stringContaining('outside') }]);
    for (const path of ['CLAUDE.md', outside.root, '.git/config']) {
      await expect(
        formatRules(project.context, { paths: [path], confined: true, write: true }),
      ).rejects.toThrow('outside');
    }
    expect(outside.read('a.md')).toBe(TIGHT);
    await formatRules(project.context, { paths: [outside.path('a.md')], write: true });
    expect(outside.read('a.md')).toBe(SPACED);
  });
});

describe('ordinary and bad files', () => {
  test.for(['utf-8-bom', 'utf-16le', 'utf-16be'])('%s is kept', async (encoding) => {
    const project = new Project().write({ 'CLAUDE.md': encodeText(TIGHT, encoding) });
    await formatRules(project.context, { write: true });
    expect(project.bytes('CLAUDE.md')).toEqual(encodeText(SPACED, encoding));
  });

  test('what cannot be read is named and skipped, and the run goes on', async () => {
    const latin1 = Buffer.from('- café\n- b\n', 'latin1');
    const project = new Project().write({
      'AGENTS.md': latin1,
      'CLAUDE.md': TIGHT,
      'GEMINI.md': 'a'.repeat(LIMITS.ruleFileBytes + 1),
    });
    expect(await formatRules(project.context, { write: true })).toMatchObject({
      files: [{ path: 'CLAUDE.md' }],
      skipped: [
        { path: 'AGENTS.md', reason: expect.stringContaining('UTF-8') },
        { path: 'GEMINI.md', reason: expect.stringContaining('4 MB') },
      ],
    });
    expect(project.bytes('AGENTS.md')).toEqual(latin1);
  });

  test('a read-only file is named and skipped, and is an error once nothing else is left to write', () => {
    const project = createRepository(untidy('AGENTS.md', 'CLAUDE.md'));
    chmodSync(project.path('CLAUDE.md'), 0o444);
    expect(project.run(['rules', 'format', '--write', '--json']).json).toMatchObject({
      files: [{ path: 'AGENTS.md' }],
      skipped: [{ path: 'CLAUDE.md', reason: 'it is read-only' }],
    });
    expect(project.run(['rules', 'format', '--write'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('read-only'),
    });
    expect(project.read('CLAUDE.md')).toBe(TIGHT);
  });

  test('control characters never reach the terminal raw', () => {
    const project = createRepository({ 'a\x1b[2J/CLAUDE.md': TIGHT + DOUBTFUL.replace('clock', '\x1b[2J') });
    for (const mode of ['--check', '--write'])
      expect(project.run(['rules', 'format', mode]).stdout).toMatch(/^[^\p{Cc}]*\\u001b[\n\P{Cc}]*$/u);
  });
});

test.for([
  ['CLAUDE.md', '- a\n'.repeat(150), "Claude Code's advised limit of 200"],
  ['.windsurf/rules/a.md', '- a\n'.repeat(2900), "Windsurf's limit of 12,000"],
  ['api/AGENTS.md', '- a\n'.repeat(180), "together with AGENTS.md, over Codex's limit of 32,768"],
])('warns when formatting takes %s over a limit', async ([path, text, message]) => {
  const project = new Project().write({ 'AGENTS.md': 'a'.repeat(32_000), [path]: text });
  const { notes } = await formatRules(project.context, { paths: [path], write: true });
  expect(notes).toMatchObject([{ path, rule: 'size-limit', message: expect.stringContaining(message) }]);
});

describe('the command', () => {
  test('checks, writes, keeps the mode, and can be undone', () => {
    const project = createRepository({ 'CLAUDE.md': '- a\n  b\n- c\n', 'AGENTS.md': DOUBTFUL });
    chmodSync(project.path('CLAUDE.md'), 0o640);
    expect(project.run(['rules', 'format', '--check'])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('Next: Run `wellkept rules format --write`.'),
    });
    expect(project.run(['rules', 'format', '--check', '--json'])).toMatchObject({
      status: 1,
      json: { status: 'FINDINGS' },
    });
    expect(project.run(['rules', 'format', '--check', '--format', 'github']).stdout).toContain(
      '::error file=CLAUDE.md,line=1',
    );
    expect(project.run(['rules', 'format', '--write']).stdout).toContain(
      'Formatted 1 file(s):\n- CLAUDE.md — 2 bullets reformatted\n',
    );
    expect(statSync(project.path('CLAUDE.md')).mode & 0o777).toBe(0o640);
    expect(project.run(['rules', 'format', '--check'])).toMatchObject({
      status: 0,
      stdout: 'All rule files are already formatted correctly. Nothing to change.\n',
    });
    project.run(['undo']);
    expect(project.git('status', '--porcelain')).toBe('');
  });

  test('with no terminal it prints a patch that git applies', () => {
    const project = createRepository({ 'a b/CLAUDE.md': '\uFEFF- a\r\n  b\r\n- c', 'AGENTS.md': TIGHT });
    const { status, stdout } = project.run(['rules', 'format']);
    expect([status, project.git('status', '--porcelain')]).toEqual([0, '']);
    execFileSync('git', ['apply'], { cwd: project.root, input: stdout, stdio: 'pipe' });
    expect([project.read('a b/CLAUDE.md'), project.read('AGENTS.md')]).toEqual([
      '\uFEFF- a b\r\n\r\n- c',
      SPACED,
    ]);
  });

  test('needs no git, and says when there is nothing', () => {
    const project = new Project().write(untidy('CLAUDE.md'));
    expect(project.run(['rules', 'format', '--write'], { env: { PATH: '' } }).status).toBe(0);
    expect(project.read('CLAUDE.md')).toBe(SPACED);
    rmSync(project.path('CLAUDE.md'));
    expect(project.run(['rules', 'format'])).toMatchObject({
      status: 0,
      stdout: 'No rule files found in scope.\n',
    });
  });

  test.for([
    [['missing'], 'missing does not exist'],
    [['--check', '--write'], 'cannot be used with'],
    [['--check', '--model', 'a/b'], 'cannot be used with'],
    [['--only', 'sort'], 'Choose from'],
    [['--min-words', '0'], 'above 0'],
  ])('refuses %s', ([args, message]) => {
    const { status, json } = new Project().run(['rules', 'format', '--json', ...args]);
    expect([status, json.error.message]).toEqual([2, expect.stringContaining(message)]);
  });
});
