import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRepository, type Files } from '../support/project.ts';
import { junitJars } from '../support/toolchains.ts';
import { scriptProject } from './support.ts';

export const POM = readFileSync(new URL('maven/pom.xml', import.meta.url), 'utf8');

const GRADLE_BUILD = `apply plugin: 'java'
dependencies {
  testImplementation files(${junitJars()
    .map((jar) => JSON.stringify(jar))
    .join(', ')})
}
`;

function scriptFiles(header: string, load: (name: string) => string, exported: string): Files {
  const test = (body: string) => `${header}\nit('works', () => { ${body} });\n`;
  return {
    'src/cart.js': `${exported} = (n) => n * 2;\n`,
    'test/cart.test.js': `${load('../src/cart.js')}\n${test("if (total(2) !== 4) throw new Error('wrong');")}`,
    'test/unrelated/test/cart.test.js': test("throw new Error('unrelated');"),
  };
}

const esm = (header: string) =>
  scriptFiles(header, (name) => `import { total } from '${name}';`, 'export const total');
const commonJs = scriptFiles('', (name) => `const { total } = require('${name}');`, 'exports.total');

export const JAVA_FILES = {
  'src/main/java/shop/Cart.java':
    'package shop;\npublic class Cart { static int total(int n) { return n * 2; } }\n',
  'src/test/java/shop/CartTest.java': `package shop;
public class CartTest { @org.junit.Test public void works() { org.junit.Assert.assertEquals(4, Cart.total(2)); } }\n`,
  'src/test/java/shop/OtherTest.java':
    'package shop;\npublic class OtherTest { @org.junit.Test public void fails() { org.junit.Assert.fail(); } }\n',
};

const script = { path: 'src/cart.js', test: 'test/cart.test.js', skip: ["it('", "it.skip('"] };
const java = {
  path: 'src/main/java/shop/Cart.java',
  test: 'src/test/java/shop/CartTest.java',
  skip: ['@org.junit.Test', '@org.junit.Ignore @org.junit.Test'],
};

/** Each has a function that doubles, a test of it, and an unrelated test that fails. */
export const FIXTURES = {
  Vitest: {
    ...script,
    display: 'npx vitest run test/cart.test.js',
    create: () => scriptProject(esm("import { it } from 'vitest';"), 'vitest'),
  },
  Jest: {
    ...script,
    tool: ['jest'],
    display: 'npx jest --runTestsByPath test/cart.test.js',
    create: () =>
      scriptProject(
        {
          ...commonJs,
          'package.json':
            '{"jest": {"collectCoverage": true, "coverageThreshold": {"global": {"lines": 101}}}}',
        },
        'jest',
      ),
  },
  Mocha: {
    ...script,
    tool: ['mocha'],
    display: 'npx mocha test/cart.test.js',
    create: () =>
      scriptProject(
        { ...commonJs, 'package.json': '{}', '.mocharc.json': '{"spec": "test/**/*.js"}' },
        'mocha',
      ),
  },
  'node:test': {
    ...script,
    display: 'node --test test/cart.test.js',
    create: () =>
      createRepository({ ...esm("import { it } from 'node:test';"), 'package.json': '{"type": "module"}' }),
  },
  Bun: {
    ...script,
    tool: ['bun'],
    display: 'bun test ./test/cart.test.js',
    create: () => createRepository(esm("import { it } from 'bun:test';")),
  },
  pytest: {
    tool: ['pytest'],
    path: 'src/shop/cart.py',
    test: 'tests/test_cart.py',
    skip: ['def test', 'import pytest\n@pytest.mark.skip\ndef test'],
    display: 'pytest tests/test_cart.py',
    create: () =>
      createRepository({
        'pyproject.toml': '[tool.pytest.ini_options]\naddopts = "-qq"\n',
        'src/shop/__init__.py': '',
        'src/shop/cart.py': 'def total(n):\n    return n * 2\n',
        'tests/test_cart.py': 'from shop.cart import total\n\ndef test_total():\n    assert total(2) == 4\n',
        'tests/test_other.py': 'def test_other():\n    assert False\n',
      }),
  },
  unittest: {
    tool: ['python3'],
    path: 'src/cart.py',
    test: 'test/test_cart.py',
    skip: ['    def test', '    @unittest.skip("later")\n    def test'],
    display: 'env PYTHONPATH=src:test .venv/bin/python -m unittest test_cart',
    create: () => {
      const project = createRepository({
        '.gitignore': '.venv\n',
        'src/cart.py': 'def total(n):\n    return n * 2\n',
        'test/test_cart.py': `import unittest\nfrom cart import total\n
class CartTest(unittest.TestCase):
    def test_total(self):
        self.assertEqual(total(2), 4)\n`,
        'test/test_other.py': 'raise SystemExit(1)\n',
      });
      execFileSync('python3', ['-m', 'venv', '--without-pip', project.path('.venv')]);
      return project;
    },
  },
  'go test': {
    tool: ['go', 'version'],
    path: 'cart/cart.go',
    test: 'cart/cart_test.go',
    skip: ['if Total', 't.Skip(); if Total'],
    display: 'go test ./cart',
    create: () =>
      createRepository({
        'go.mod': 'module example.test/shop\n\ngo 1.20\n',
        'cart/cart.go': 'package cart\n\nfunc Total(n int) int { return n * 2 }\n',
        'cart/cart_test.go':
          'package cart\n\nimport "testing"\n\nfunc TestTotal(t *testing.T) { if Total(2) != 4 { t.Fail() } }\n',
        'other_test.go': 'package shop\n\nimport "testing"\n\nfunc TestOther(t *testing.T) { t.Fail() }\n',
      }),
  },
  'cargo test': {
    tool: ['cargo'],
    path: 'src/cart.rs',
    test: 'src/cart/tests.rs',
    skip: ['#[test]', '#[test]\n#[ignore]'],
    display: 'cargo test --lib -- cart::tests::',
    create: () =>
      createRepository({
        'Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
        'src/lib.rs': 'pub mod cart;\n\n#[test]\nfn other() { panic!() }\n',
        'src/cart.rs': 'pub fn total(n: i32) -> i32 { n * 2 }\n\n#[cfg(test)]\nmod tests;\n',
        'src/cart/tests.rs': '#[test]\nfn works() { assert_eq!(super::total(2), 4); }\n',
      }),
  },
  Maven: {
    ...java,
    tool: ['mvn'],
    display: 'mvn test -Dtest=shop.CartTest',
    create: () => createRepository({ ...JAVA_FILES, 'pom.xml': POM }),
  },
  Gradle: {
    ...java,
    tool: ['gradle'],
    display: 'gradle test --tests shop.CartTest',
    create: () => createRepository({ ...JAVA_FILES, 'build.gradle': GRADLE_BUILD }),
  },
};
