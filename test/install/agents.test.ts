import { spawnSync } from 'node:child_process';
import { chmodSync, readdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import fc from 'fast-check';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { encodeText } from '../../src/core/text.ts';
import { install } from '../../src/install/index.ts';
import { JsonFile } from '../../src/install/json-file.ts';
import { createRepository, EXECUTABLE, PACKAGE_ROOT, Project } from '../support/project.ts';

const SKILLS = readdirSync(join(PACKAGE_ROOT, 'skills'));
const SERVER = { command: 'wellkept', args: ['mcp'] };

/** As after a global install. */
function run(project, target, options = {}) {
  const bin = new Project().write({ wellkept: '' }).root;
  const env = { ...process.env, PATH: `${bin}${delimiter}${process.env.PATH}` };
  return install({ cwd: project.root, env }, { target, ...options });
}

test.each([
  ['claude', '.claude/skills', '.mcp.json', (text) => JSON.parse(text).mcpServers],
  ['codex', '.agents/skills', '.codex/config.toml', (text) => parseToml(text).mcp_servers],
  ['cursor', '.cursor/skills', '.cursor/mcp.json', (text) => JSON.parse(text).mcpServers],
  ['gemini', '.gemini/skills', '.gemini/settings.json', (text) => JSON.parse(text).mcpServers],
  ['copilot', '.github/skills', '.vscode/mcp.json', (text) => JSON.parse(text).servers],
])('%s: set up, set up again, remove', async (target, folder, settings, serversOf) => {
  const project = createRepository({ 'a.txt': 'a\n' });
  expect(await run(project, target)).toMatchObject({ status: 'SUCCESS', notes: [] });
  expect(serversOf(project.read(settings)).wellkept).toMatchObject(SERVER);
  for (const name of SKILLS) {
    const head = parseYaml(project.read(`${folder}/${name}/SKILL.md`).split('---\n')[1]);
    expect(head.name).toBe(name);
    expect(head.description.length).toBeLessThanOrEqual(1024);
    expect('allowed-tools' in head || 'argument-hint' in head).toBe(target === 'claude');
  }
  expect((await run(project, target)).status).toBe('NO_CHANGES');
  await run(project, target, { remove: true });
  expect(project.exists(folder.split('/')[0])).toBe(false);
  expect(project.git('status', '--porcelain')).toBe('');
  expect((await run(project, target, { remove: true })).status).toBe('NO_CHANGES');
});

test('opencode: set up, set up again, remove', async () => {
  const project = createRepository({ 'opencode.jsonc': '// Mine.\n{ "model": "m" }\n' });
  await run(project, 'opencode');
  expect(parseJsonc(project.read('opencode.jsonc')).mcp.wellkept).toMatchObject({
    type: 'local',
    command: ['wellkept', 'mcp'],
  });
  expect(project.read('.opencode/plugins/wellkept.js')).toContain('const COMMAND = ["wellkept"];');
  expect((await run(project, 'opencode')).status).toBe('NO_CHANGES');
  await run(project, 'opencode', { remove: true });
  expect(project.git('status', '--porcelain')).toBe('');
});

test.each([
  ['claude', '.claude/settings.json'],
  ['codex', '.codex/hooks.json'],
  ['cursor', '.cursor/hooks.json'],
  ['gemini', '.gemini/settings.json'],
  ['copilot', '.github/hooks/wellkept.json'],
])('%s: a hook whose wellkept is missing or broken still succeeds', async (target, path) => {
  const project = createRepository({ 'a.txt': 'a\n' });
  await run(project, target);
  const commands = project.read(path).match(/wellkept hook[^"]*/g);
  const broken = new Project().write({ wellkept: '#!/bin/sh\nexit 2\n' });
  chmodSync(broken.path('wellkept'), 0o755);
  for (const PATH of [project.root, broken.root]) {
    const statuses = commands.map((command) => spawnSync(command, { shell: true, env: { PATH } }).status);
    expect(new Set(statuses)).toEqual(new Set([0]));
  }
});

test('hooks that the first release wrote are brought up to date in place', async () => {
  const old = { matcher: 'Bash', hooks: [{ type: 'command', command: 'wellkept hook', timeout: 30 }] };
  const project = createRepository({
    '.claude/settings.json': JSON.stringify({ hooks: { PreToolUse: [old] } }),
  });
  await run(project, 'claude');
  const { hooks } = JSON.parse(project.read('.claude/settings.json'));
  expect(hooks.PreToolUse).toMatchObject([
    { matcher: 'Bash|PowerShell', hooks: [{ command: 'wellkept hook; exit 0' }] },
  ]);
  expect(hooks.Stop).toHaveLength(1);
});

describe('existing settings', () => {
  const commented = `// Mine.\n{\n\t"theme": "dark", // why\n\t"mcpServers": { /* first */\n\t\t"other": {"command": "x"}, // last\n\t},\n}\n`;

  test.each([
    ['comments, tabs and trailing commas', Buffer.from(commented)],
    ['CRLF and a BOM', encodeText(commented.replaceAll('\n', '\r\n'), 'utf-8-bom')],
    ['UTF-16', encodeText(commented, 'utf-16le')],
    ['one line', Buffer.from('{"theme":"dark","mcpServers":{"other":{"command":"x"}}}')],
    ['no servers', Buffer.from('{\n    "theme": "dark" // why\n}')],
  ])('JSON with %s comes back byte for byte', async (_, bytes) => {
    const project = createRepository({ '.gemini/settings.json': bytes });
    const { files } = await run(project, 'gemini');
    expect(files.at(-1).diff).toContain('"wellkept": {');
    await run(project, 'gemini', { remove: true });
    expect(project.bytes('.gemini/settings.json')).toEqual(bytes);
  });

  test('a member can be removed from any place, and every comment and other key stays', () => {
    const gap = fc.constantFrom('', ' ', '\n', ' /* c */ ', ' // c\n', '\r\n\t// c\r\n');
    const gaps = fc.array(gap, { minLength: 9, maxLength: 9 });
    const property = (spaces, key, comma) => {
      const parts = ['{', '"a": 1', ',', '"b": {"c": 2}', ',', '"d": []', comma ? ',' : '', '}', ''];
      const text = parts.map((part, at) => spaces[at] + part).join('');
      const file = new JsonFile('f', text);
      file.remove([key]);
      file.add(['e', 0], 3);
      const errors = [];
      const expected = { a: 1, b: { c: 2 }, d: [], e: [3], [key]: undefined };
      expect(parseJsonc(file.text, errors, { allowTrailingComma: comma })).toEqual(expected);
      expect(errors).toEqual([]);
      expect(file.text.match(/ c\b/g)).toEqual(text.match(/ c\b/g));
    };
    fc.assert(fc.property(gaps, fc.constantFrom('a', 'b', 'd'), fc.boolean(), property), {
      seed: 1,
      numRuns: 500,
    });
  });

  test("the user's hooks stay beside ours", async () => {
    const theirs = { matcher: 'Bash', hooks: [{ type: 'command', command: 'audit' }] };
    const settings = `${JSON.stringify({ hooks: { PreToolUse: [theirs] } }, undefined, 2)}\n`;
    const project = createRepository({ '.claude/settings.json': settings });
    await run(project, 'claude');
    const { hooks } = JSON.parse(project.read('.claude/settings.json'));
    expect(hooks.PreToolUse).toEqual([expect.objectContaining({ matcher: 'Bash|PowerShell' }), theirs]);
    expect(hooks.PostToolUse[0].hooks[0]).toMatchObject({ command: 'wellkept hook; exit 0' });
    await run(project, 'claude', { remove: true });
    expect(project.read('.claude/settings.json')).toBe(settings);
  });

  test('TOML keeps its comments and other tables', async () => {
    const before = '# Mine.\r\nmodel = "m" # why\r\n\r\n[mcp_servers.other]\r\ncommand = "x"\r\n';
    const after = '\r\n# Later.\r\n[mcp_servers.wellkept2]\r\ncommand = "y"\r\n';
    const project = createRepository({ '.codex/config.toml': before });
    await run(project, 'codex');
    project.write({ '.codex/config.toml': project.read('.codex/config.toml') + after });
    await run(project, 'codex', { remove: true });
    expect(project.read('.codex/config.toml')).toBe(before + after);
  });

  test.each([
    ['cursor', '.cursor/mcp.json', '{"mcpServers": {', 'not valid JSON'],
    ['cursor', '.cursor/mcp.json', '{"mcpServers": []}', 'is not an object'],
    ['cursor', '.cursor/mcp.json', '[]', 'is not an object'],
    ['cursor', '.cursor/mcp.json', Buffer.of(0xe9), 'not UTF-8'],
    ['claude', '.claude/settings.json', '{"hooks": {"PreToolUse": {}}}', 'is not a list'],
    ['codex', '.codex/config.toml', 'a = ', 'not valid TOML'],
    ['codex', '.codex/config.toml', 'mcp_servers = { a = { command = "x" } }', 'cannot be edited safely'],
  ])('%s: an unusable %s changes nothing (%#)', async (target, path, content, cause) => {
    const project = createRepository({ [path]: content });
    await expect(run(project, target)).rejects.toThrow(cause);
    expect(project.git('status', '--porcelain')).toBe('');
  });

  test("the user's own skill and server of the same name are left alone", async () => {
    const mine = { '.cursor/mcp.json': '{"mcpServers": {"wellkept": {"command": "mine"}}}' };
    const project = createRepository({ ...mine, '.cursor/skills/deslop/SKILL.md': 'Mine.\n' });
    expect((await run(project, 'cursor')).notes).toHaveLength(2);
    const edited = '.cursor/skills/format-rules/SKILL.md';
    project.write({ [edited]: project.read(edited).replace('Cancel', 'Stop') });
    await run(project, 'cursor', { remove: true });
    expect(project.git('status', '--porcelain', '-uall')).toBe(`?? ${edited}\n`);
  });

  test('nothing is written through a link that leaves the repository, or to a read-only file', async () => {
    const project = createRepository({ '.mcp.json': '{}' });
    symlinkSync(new Project().root, project.path('.cursor'));
    chmodSync(project.path('.mcp.json'), 0o444);
    await expect(run(project, 'cursor')).rejects.toThrow('outside the working tree');
    await expect(run(project, 'claude')).rejects.toThrow('read-only');
    expect(project.exists('.claude')).toBe(false);
  });
});

test('the files start wellkept the way it is installed, and follow when that changes', () => {
  const project = createRepository({ 'src/a.txt': 'a\n' });
  expect(project.run(['install', 'claude'], { cwd: 'src' }).stderr).toContain(
    'name its path on this machine',
  );
  expect(project.read('.claude/skills/deslop/SKILL.md')).toContain(`node ${EXECUTABLE} deslop plan`);

  project.write({ 'node_modules/wellkept/dist/wellkept.cjs': '' });
  project.write({
    '.mcp.json': project.read('.mcp.json').replace('"command"', '"env": {"A": "1"}, "command"'),
  });
  expect(project.run(['install', 'claude']).stdout).toContain('+++ b/.mcp.json');
  expect(JSON.parse(project.read('.mcp.json')).mcpServers.wellkept).toEqual({
    env: { A: '1' },
    command: 'npx',
    args: ['--no-install', 'wellkept', 'mcp'],
  });
  expect(project.read('.claude/skills/deslop/SKILL.md')).toContain('npx --no-install wellkept deslop plan');
  expect(JSON.parse(project.read('.claude/settings.json')).hooks.PreToolUse).toHaveLength(1);
});

test('--diff writes nothing, undo takes an installation back, and a target must be named', () => {
  const project = createRepository({ 'a.txt': 'a\n' });
  expect(project.run(['install', 'gemini', '--diff']).stdout).toContain('+++ b/.gemini/settings.json');
  expect(project.exists('.gemini')).toBe(false);
  expect(project.run(['install', 'gemini', '--json']).json.files).toHaveLength(SKILLS.length + 1);
  project.run(['undo']);
  expect(project.exists('.gemini')).toBe(false);
  expect(project.run(['install'])).toMatchObject({ status: 2, stderr: expect.stringContaining('git-hook') });
});
