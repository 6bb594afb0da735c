import { execFileSync } from 'node:child_process';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { findCoveringTest } from '../../src/runners/index.ts';
import { createRepository, Project, type Files } from '../support/project.ts';
import { requireTool } from '../support/toolchains.ts';
import { expectOutcome, replaceIn } from './support.ts';

async function expectCovered(project: Project, path: string, display: string) {
  expect((await expectOutcome(project, path, 'passed')).display).toBe(display);
  replaceIn(project, path, '* 2', '* 3');
  await expectOutcome(project, path, 'failed');
}

async function isCovered(files: Files, path: string) {
  const { root } = new Project().write(files);
  const search = await findCoveringTest(
    { root, env: process.env, files: async () => Object.keys(files) },
    path,
  );
  return search.kind === 'found';
}

describe('a test that starts the file as a program', () => {
  const script = (lines: string) => ({
    'lib/double.js': 'exports.double = (n) => n * 2;\n',
    'bin/cli.js': "console.log(require('../lib/double.js').double(2));\n",
    'cli.js': '',
    'test/run.test.js': `const { test } = require('node:test');\nconst { join } = require('node:path');\n${lines}\n`,
  });
  const STARTS = `const { execFileSync } = require('node:child_process');
test('prints', () => {
  const output = execFileSync(process.execPath, [join(__dirname, '..', 'bin', 'cli.js')]);
  require('node:assert').equal(String(output), '4\\n');
});`;

  test('covers a script and what it loads', async () => {
    await expectCovered(createRepository(script(STARTS)), 'lib/double.js', 'node --test test/run.test.js');
  });

  test('does not cover a namesake in another folder, or a file that it only reads', async () => {
    expect(await isCovered(script(STARTS), 'bin/cli.js')).toBe(true);
    expect(await isCovered(script(STARTS), 'cli.js')).toBe(false);
    expect(await isCovered(script("test('a', () => read('bin/cli.js'));"), 'bin/cli.js')).toBe(false);
  });

  test.for([
    ['tools/double.py', 'str(Path(__file__).parent / "double.py")'],
    ['shop/__main__.py', '"-m", "shop"'],
  ])('covers %s', async ([path, argument], context) => {
    requireTool(context, 'pytest');
    const project = createRepository({
      [path]: 'print(2 * 2)\n',
      'tools/test_output.py': `import subprocess, sys\nfrom pathlib import Path\n
def test_output():
    assert subprocess.check_output([sys.executable, ${argument}]) == b"4\\n"\n`,
    });
    await expectCovered(project, path, 'pytest tools/test_output.py');
  });
});

describe("a package's own test script", () => {
  const files = (scripts: object) => ({
    'package.json': '{"devDependencies": {"vitest": "4"}}',
    'tool/package.json': JSON.stringify({ scripts }),
    'tool/double.js': 'exports.double = (n) => n * 2;\n',
    'tool/unused.js': '',
    'tool/double.test.js': `const test = (name, run) => run();
test('doubles', () => require('node:assert').equal(require('./double').double(2), 4));\n`,
  });

  test('runs when it starts a program that loads the file', async () => {
    const project = createRepository(files({ test: 'npm run unit', unit: 'node double.test.js' }));
    await expectCovered(project, 'tool/double.js', 'cd tool && npm test');
  });

  test.for([
    ['tape "*.test.js"', 'tool/double.js', true],
    ['ava', 'tool/double.js', true],
    ['ava other/', 'tool/double.js', false],
    ['node double.test.js', 'tool/unused.js', false],
    ['node double.test.js || true', 'tool/double.js', false],
    ['node double.test.js | tee log', 'tool/double.js', false],
    ['node --check double.js', 'tool/double.js', false],
    ['echo "no tests"', 'tool/double.js', false],
  ] as const)('`%s` covers %s: %s', async ([script, path, expected]) => {
    expect(await isCovered(files({ test: script }), path)).toBe(expected);
  });
});

describe('an environment outside the project', () => {
  // The test passes only in the environment that the tool made.
  const create = () =>
    createRepository({
      'pyproject.toml':
        '[project]\nname = "My_Shop"\nversion = "1"\nrequires-python = ">=3.8"\ndependencies = []\n[tool.poetry]\npackage-mode = false\n',
      'cart.py': 'def total(n):\n    return n * 2\n',
      'test_cart.py': `import sys, unittest\nfrom cart import total\n
class CartTest(unittest.TestCase):
    def test_total(self):
        self.assertIn("elsewhere", sys.prefix)
        self.assertEqual(total(2), 4)\n`,
    });

  test.for([
    ['uv', 'UV_PROJECT_ENVIRONMENT', ['sync', '--offline', '--no-cache', '--no-install-project']],
    ['poetry', 'POETRY_CACHE_DIR', ['run', 'python', '-c', 'pass']],
  ] as const)('is found where %s put it', async ([tool, variable, args], context) => {
    requireTool(context, tool);
    const project = create();
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv(variable, new Project().path('elsewhere'));
    vi.stubEnv('POETRY_VIRTUALENVS_OPTIONS_NO_PIP', 'true');
    vi.stubEnv('VIRTUAL_ENV', undefined);
    execFileSync(tool, args, { cwd: project.root, stdio: 'pipe' });
    await expectOutcome(project, 'cart.py', 'passed');
    replaceIn(project, 'cart.py', '* 2', '* 3');
    await expectOutcome(project, 'cart.py', 'failed');
  });
});
