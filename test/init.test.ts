import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { init } from '../src/index.ts';
import { createRepository, Project } from './support/project.ts';
import { inTerminal } from './support/terminal.ts';
import { requireTool } from './support/toolchains.ts';

const FILES = {
  'CLAUDE.md': '# Rules\n\n- Keep prices in `src/price.js`.\n- Ask first.\n',
  '.gemini/settings.json': '{\n  // Ours\n  "theme": "dark"\n}\n',
  'src/price.js': 'export const price = 1;\n',
};
const HOOK = '.git/hooks/pre-commit';

const settingsOf = (project) => JSON.parse(project.read('.wellkept.json'));
const changesIn = (project) => project.git('status', '--porcelain', '--untracked-files=all');

function commit(project, ...args) {
  const { status, stderr } = spawnSync('git', ['commit', '-m', 'Try', ...args], {
    cwd: project.root,
    encoding: 'utf8',
  });
  return { status, stderr };
}

describe('--yes', () => {
  test('sets up the agents that the repository uses, and names what they still need', () => {
    const project = createRepository(FILES);
    const { status, stdout } = project.run(['init', '--yes'], { cwd: 'src' });
    expect(status).toBe(0);
    expect(stdout).toMatch(/agents +Claude Code, Gemini CLI\n/);
    expect(stdout).toContain('Restart Gemini CLI, and trust this folder');
    expect(project.read('.gemini/settings.json')).toContain('// Ours');
    expect([project.exists('.mcp.json'), project.exists('.codex')]).toEqual([true, false]);
    expect(settingsOf(project)).toEqual({
      jobs: ['rules', 'filetree', 'deslop'],
      rules: { only: ['split', 'sublist', 'unwrap'] },
      deslop: { verify: 'proof' },
      hooks: { stop: true },
    });
  });

  test.each([
    ['everything', ['.']],
    ['only the tracked files', ['--update']],
    ['only the manifest', ['FILETREE.md', 'FILETREE.hash.json']],
  ])('the next commit passes when it holds %s', (_, added) => {
    const project = createRepository(FILES).write({ 'notes.txt': 'Not for git.\n' });
    project.run(['init', '--yes']);
    project.git('add', ...added);
    expect(commit(project)).toMatchObject({ status: 0 });
  });

  test('the hook does not speak of the drafts at every commit, though a check by hand does', () => {
    const project = createRepository(FILES);
    project.run(['init', '--yes']);
    project.commit().stage({ 'src/price.js': 'export const price = 2;\n' });
    expect(project.run(['check', '--staged']).stdout).toContain('draft-summary');
    expect(commit(project)).toEqual({ status: 0, stderr: 'wellkept check: nothing to fix.\n' });
  });

  test('the hook then stops clutter', () => {
    const project = createRepository(FILES);
    project.run(['init', '--yes']);
    project.commit().write({ 'src/price.js': '// ===== Constants =====\nexport const price = 1;\n' });
    expect(commit(project, '--all')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('price.js'),
    });
  });

  test('a second run changes nothing', () => {
    const project = createRepository(FILES);
    project.run(['init', '--yes']);
    expect(project.run(['init', '--yes', '--json']).json).toMatchObject({ status: 'NO_CHANGES', files: [] });
  });

  test('undo takes all of it back', () => {
    const project = createRepository(FILES);
    project.run(['init', '--yes']);
    expect(project.run(['undo']).status).toBe(0);
    expect([changesIn(project), project.exists(HOOK), project.exists('.claude')]).toEqual(['', false, false]);
  });

  test('works before the first commit', () => {
    const project = createRepository().write({ 'AGENTS.md': '- Ask first.\n' });
    expect(project.run(['init', '--yes', '--json']).json.choices.agents).toEqual(['codex']);
    project.git('add', '.');
    expect(commit(project)).toMatchObject({ status: 0 });
  });
});

test('without a terminal or --yes it only says what it would do', () => {
  const project = createRepository(FILES);
  const { stdout, stderr } = project.run(['init']);
  expect(stdout).toMatch(/create +\.wellkept\.json/);
  expect(stderr).toContain('wellkept init --yes');
  expect(project.run(['init', '--diff', '--yes']).stdout).toContain('+++ b/.wellkept.json');
  expect([changesIn(project), project.exists(HOOK)]).toEqual(['', false]);
});

test('--remove leaves only the manifest and the section that names it', () => {
  const project = createRepository({ ...FILES, '.wellkept.json': '{ "deslop": { "test": "make" } }\n' });
  project.run(['init', '--yes']);
  expect(project.run(['init', '--remove', '--yes']).stderr).toContain('FILETREE.md stays');
  expect(changesIn(project)).toBe(' M CLAUDE.md\n?? FILETREE.hash.json\n?? FILETREE.md\n');
  expect(project.exists(HOOK)).toBe(false);
});

test('earlier answers hold, and a job that is off fails no check', async () => {
  const project = createRepository(FILES);
  const choices = {
    jobs: ['deslop'],
    agents: ['gemini'],
    hooks: ['feedback'],
    proofs: false,
    blankLines: true,
  };
  await init(project.context, { choices });
  expect(await init(project.context)).toMatchObject({ status: 'NO_CHANGES', choices });
  expect(project.run(['check']).status).toBe(0);
  await init(project.context, { choices: { jobs: ['rules'], agents: [] } });
  expect(project.run(['check']).status).toBe(1);
  expect(project.read('.gemini/settings.json')).toBe(FILES['.gemini/settings.json']);
});

test('a clone gets its own git hook, and nothing else changes', () => {
  const project = createRepository(FILES);
  project.run(['init', '--yes']);
  const clone = new Project();
  clone.git('clone', '--quiet', project.commit().root, '.');
  expect(clone.run(['init', '--yes', '--json']).json.files).toMatchObject([{ path: HOOK }]);
});

test('reviewed summaries stay', async () => {
  const project = createRepository(FILES);
  project.run(['filetree', 'init']);
  project.write({
    'FILETREE.md': project.read('FILETREE.md').replace(/(`price\.js`).*/, '$1: Holds the one price.'),
  });
  await init(project.context);
  expect(project.read('FILETREE.md')).toContain('Holds the one price.');
  expect(project.run(['filetree', 'lint']).status).toBe(0);
});

test('blank lines follow the habit of the rule files', async () => {
  const project = createRepository({ 'AGENTS.md': '- One rule.\n\n- Another rule.\n' });
  expect((await init(project.context, { preview: true })).choices.blankLines).toBe(true);
});

test('Claude Code is left to the plugin where that is enabled', async () => {
  const project = createRepository({
    '.claude/settings.json': '{"enabledPlugins": {"wellkept@wellkept": true}}',
  });
  expect((await init(project.context, { preview: true })).choices.agents).toEqual([]);
});

test("one agent's broken settings are named, and the rest is set up", async () => {
  const project = createRepository({ ...FILES, '.mcp.json': '{ broken' });
  const { notes } = await init(project.context);
  expect(notes).toContainEqual(expect.stringMatching(/^claude was left out\. .*\.mcp\.json/));
  expect([project.exists('.gemini/skills'), project.exists('.claude')]).toEqual([true, false]);
});

describe('in a terminal', () => {
  const [ENTER, DOWN, CTRL_C] = ['\r', '\x1b[B', '\x03'];

  test('asks, shows the changes, and writes only after a yes', async (context) => {
    requireTool(context, 'python3', '-c', 'import pty');
    const project = createRepository(FILES);
    const session = inTerminal(project, ['init']);
    await session.answer('Which jobs', `${DOWN} ${ENTER}`);
    await session.answer('Which agents', ENTER);
    await session.answer('Which hooks', ENTER);
    await session.answer('may a proof', 'n');
    await session.answer('blank lines', 'y');
    await session.waitFor('Make these changes?');
    expect(changesIn(project)).toBe('');
    await session.answer('Make these changes?', 'y');
    expect(await session.end()).toMatchObject({
      status: 0,
      screen: expect.stringContaining('+  "mcpServers"'),
    });
    expect(settingsOf(project)).toMatchObject({ jobs: ['rules', 'deslop'], deslop: { verify: 'test' } });
    expect(settingsOf(project).rules.only).toContain('space');
    expect(project.exists('FILETREE.md')).toBe(false);
  });

  test('Ctrl-C writes nothing', async (context) => {
    requireTool(context, 'python3', '-c', 'import pty');
    const project = createRepository(FILES);
    const session = inTerminal(project, ['init']);
    await session.answer('Which jobs', CTRL_C);
    expect((await session.end()).screen).toContain('Nothing was written.');
    expect(changesIn(project)).toBe('');
  });
});
