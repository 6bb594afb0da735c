import { execFileSync } from 'node:child_process';
import { statSync, utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { findTypeChecker } from '../../src/runners/index.ts';
import { createRepository } from '../support/project.ts';
import { requireTool } from '../support/toolchains.ts';
import { FIXTURES, JAVA_FILES, POM } from './fixtures.ts';
import { expectOutcome, replaceIn, scriptProject } from './support.ts';

test.for(Object.keys(FIXTURES))(
  '%s runs the covering test alone, and tells passed, failed and skipped apart',
  async (name, context) => {
    const { tool, create, path, test: testPath, skip, display } = FIXTURES[name];
    if (tool) requireTool(context, ...tool);
    const project = create();
    expect((await expectOutcome(project, path, 'passed')).display).toBe(display);
    replaceIn(project, path, 'n * 2', 'n * 3');
    await expectOutcome(project, path, 'failed');
    replaceIn(project, testPath, ...skip);
    await expectOutcome(project, path, 'no-test');
  },
);

test('node:test passes a file that defines no test, which is no test', async () => {
  const project = FIXTURES['node:test'].create();
  replaceIn(project, 'test/cart.test.js', "it('", "if (process.env.SLOW) it('");
  await expectOutcome(project, 'src/cart.js', 'no-test');
});

test('a test that the settings exclude is no test', async () => {
  const project = FIXTURES.Vitest.create().write({
    'vitest.config.mjs': "export default { test: { include: ['spec/*'] } };",
  });
  await expectOutcome(project, 'src/cart.js', 'no-test');
});

test.for(['Vitest', 'Jest', 'Mocha', 'node:test', 'Bun'])(
  '%s takes a hostile file name for a file name',
  async (name, context) => {
    const { tool, create } = FIXTURES[name];
    if (tool) requireTool(context, ...tool);
    const project = create();
    const text = project.read('test/cart.test.js').replace('../', './');
    project.git('rm', '--quiet', 'test/cart.test.js');
    project.write({ '--watch $(touch ran); [id] é.test.js': text });
    await expectOutcome(project, 'src/cart.js', 'passed');
  },
);

test('a compiled Python file of the same second and size does not hide an edit', async (context) => {
  requireTool(context, 'pytest');
  const { create, path } = FIXTURES.pytest;
  const project = create();
  execFileSync('python3', ['-m', 'compileall', '-q', 'src'], { cwd: project.root });
  const { atime, mtime } = statSync(project.path(path));
  replaceIn(project, path, 'n * 2', 'n * 3');
  utimesSync(project.path(path), atime, mtime);
  await expectOutcome(project, path, 'failed');
});

test('pytest comes from the virtual environment, whose copy of the package does not hide an edit', async (context) => {
  requireTool(context, 'python3', '-m', 'pytest', '--version');
  const { create, path } = FIXTURES.pytest;
  const project = create().commit({ '.gitignore': '.venv\n' });
  execFileSync('python3', ['-m', 'venv', '--without-pip', '--system-site-packages', project.path('.venv')]);
  const copy = 'import shutil, site; shutil.copytree("src/shop", site.getsitepackages()[0] + "/shop")';
  execFileSync(project.path('.venv/bin/python'), ['-c', copy], { cwd: project.root });
  replaceIn(project, path, 'n * 2', 'n * 3');
  const { display, output } = await expectOutcome(project, path, 'failed');
  expect(display).toBe('.venv/bin/python -m pytest tests/test_cart.py');
  expect(output).toContain('assert 6 == 4');
});

test('a source folder that is a package does not shadow the standard library', async (context) => {
  requireTool(context, 'pytest');
  const project = createRepository({
    'src/typing.py': 'LIMIT = 1\n',
    'tests/test_limit.py': 'from src.typing import LIMIT\n\ndef test_limit():\n    assert LIMIT == 1\n',
  });
  await expectOutcome(project, 'src/typing.py', 'passed');
});

test('Maven builds one module of a reactor, and a failure that the project ignores still fails', async (context) => {
  requireTool(context, 'mvn');
  const ignoring =
    '<build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><configuration><testFailureIgnore>true</testFailureIgnore></configuration></plugin></plugins></build>';
  const project = createRepository({
    'pom.xml': POM.replace(
      'shop</artifactId>',
      'all</artifactId><packaging>pom</packaging><modules><module>core</module></modules>',
    ),
    'core/pom.xml': POM.replace('</project>', `${ignoring}</project>`),
    ...Object.fromEntries(
      Object.entries(JAVA_FILES).map(([path, text]) => [`core/${path}`, text.replace('n * 2', 'n * 3')]),
    ),
  });
  const { display, output } = await expectOutcome(project, `core/${FIXTURES.Maven.path}`, 'failed');
  expect(display).toBe('mvn test -pl core -am -Dtest=shop.CartTest');
  expect(output).toContain('BUILD SUCCESS');
});

describe('type checkers', () => {
  const python = { path: 'a.py', files: { 'a.py': 'count: int = 1\n' } };
  const CHECKERS = {
    tsc: {
      path: 'src/a.ts',
      packages: ['typescript'],
      files: {
        'tsconfig.json':
          '{"compilerOptions": {"composite": true, "emitDeclarationOnly": true, "lib": ["es5"]}}',
        'src/a.ts': 'export const count: number = 1;\n',
      },
    },
    mypy: { ...python, files: { ...python.files, 'pyproject.toml': '[tool.mypy]\n' } },
    pyright: { ...python, packages: ['pyright'], files: { ...python.files, 'pyrightconfig.json': '{}' } },
  };

  test.for(Object.keys(CHECKERS))('%s passes sound code and fails a type error', async (name, context) => {
    if (name !== 'tsc') requireTool(context, name);
    const { path, files, packages = [] } = CHECKERS[name];
    const project = scriptProject(files, ...packages);
    await expectOutcome(project, path, 'passed', findTypeChecker);
    replaceIn(project, path, '= 1', '= ""');
    await expectOutcome(project, path, 'failed', findTypeChecker);
  });
});
