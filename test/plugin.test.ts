import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { createRepository, PACKAGE_ROOT, Project } from './support/project.ts';
import { requireTool } from './support/toolchains.ts';

const read = (path) => readFileSync(join(PACKAGE_ROOT, path), 'utf8');

test("the plugin has the package's version, or a host would never update it", () => {
  expect(JSON.parse(read('.claude-plugin/plugin.json')).version).toBe(
    JSON.parse(read('package.json')).version,
  );
});

test('a plugin folder that cannot be built says what to do, and its hooks stop nothing', () => {
  const plugin = new Project();
  for (const path of ['bin', 'hooks', 'package.json'])
    cpSync(join(PACKAGE_ROOT, path), plugin.path(path), { recursive: true });
  const run = (...args) => spawnSync(process.execPath, args, { cwd: plugin.root, encoding: 'utf8' });
  const remedy = expect.stringContaining(`Run \`npm ci\` in ${plugin.root}`);
  expect(run('bin/wellkept', 'deslop')).toMatchObject({ status: 2, stderr: remedy });
  expect(JSON.parse(run('hooks/plugin.cjs', 'session-start').stdout)).toEqual({ systemMessage: remedy });
  expect(run('hooks/plugin.cjs', 'hook')).toMatchObject({ status: 0, stdout: '', stderr: '' });
});

test("the GitHub Action's script annotates a branch and writes SARIF", (context) => {
  requireTool(context, 'bash');
  const project = createRepository({ 'a.txt': 'a\n' });
  const BASE = 'main$(touch${IFS}ran)';
  project.git('branch', BASE);
  project.commit({ 'CLAUDE.md': '- One rule.\n- Another rule.\n' });
  const script = parse(read('action.yml')).runs.steps.at(-1).run;
  const env = {
    ...process.env,
    GITHUB_ACTION_PATH: PACKAGE_ROOT,
    BASE,
    STRICT: 'false',
    SARIF_FILE: 'out.sarif',
  };
  const { status, stdout } = spawnSync('bash', ['-eo', 'pipefail', '-c', script], {
    cwd: project.root,
    env,
    encoding: 'utf8',
  });
  expect([status, stdout]).toEqual([1, expect.stringMatching(/^::error file=CLAUDE\.md,/m)]);
  expect(JSON.parse(project.read('out.sarif')).runs[0].results).not.toEqual([]);
  expect(project.exists('ran')).toBe(false);
});
