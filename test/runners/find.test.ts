import { chmodSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { findCoveringTest, findTypeChecker } from '../../src/runners/index.ts';
import { Project, type Files } from '../support/project.ts';

const PROGRAMS = ['pytest', 'mypy', 'go', 'cargo', 'mvn', 'gradle'];
const PACKAGES = { vitest: 'vitest', jest: 'jest', mocha: 'mocha', tsx: 'tsx', typescript: 'tsc' };

/** Searching runs nothing, so empty files stand in for the tools. */
async function search(files: Files, path: string, find = findCoveringTest, packages = PACKAGES) {
  const project = new Project().write(files);
  for (const name of PROGRAMS) chmodSync(project.write({ [`bin/${name}`]: '' }).path(`bin/${name}`), 0o755);
  for (const [name, bin] of Object.entries(packages)) {
    const manifest = JSON.stringify({ version: '5.0.0', bin: { [bin]: 'cli.js' } });
    project.write({ [`node_modules/${name}/package.json`]: manifest, [`node_modules/${name}/cli.js`]: '' });
  }
  const paths = [...new Set([...Object.keys(files), path])];
  const env = { PATH: project.path('bin'), HOME: project.root };
  const result = await find({ root: project.root, env, files: async () => paths }, path);
  return result.kind === 'found' ? result.command.display : result.reason;
}

function table(
  path: string,
  base: Files,
  rows: [name: string, files: Files, expected: string, path?: string][],
  find?,
) {
  test.for(rows)('%s', async ([, files, expected, target = path]) => {
    expect(await search({ ...base, ...files }, target, find)).toBe(expected);
  });
}

describe('scripts', () => {
  const spec = (...lines: string[]) => `${lines.join('\n')}\ntest('works', () => {});\n`;
  const run = (files: string) => `npx vitest run ${files}`;
  const NONE = 'no test imports it';
  const DIRECT = spec("import { total } from '../src/cart.js';");

  table(
    'src/cart.ts',
    { 'package.json': '{"scripts": {"test": "vitest"}}', 'src/cart.ts': 'export function total() {}' },
    [
      [
        'a namesake alone',
        { 'test/cart.test.ts': DIRECT, 'test/all.test.ts': DIRECT },
        run('test/cart.test.ts'),
      ],
      [
        'else every importer',
        { 'test/b.test.ts': DIRECT, 'test/a.test.ts': DIRECT },
        run('test/a.test.ts test/b.test.ts'),
      ],
      ['a name is not enough', { 'src/cart.test.ts': spec() }, NONE],
      [
        'the nearest indirect test',
        {
          'src/order.ts': "export * from './cart';",
          'src/app.ts': "require('./order');",
          'test/order.test.ts': spec("await import('../src/order');"),
          'test/app.test.ts': spec("import '../src/app';"),
        },
        run('test/order.test.ts'),
      ],
      [
        'behind an index, the tests that use its names',
        {
          'src/index.ts': "export * from './cart';",
          ...Object.fromEntries(
            ['a', 'b', 'c', 'total'].map((name) => [
              `test/${name}.test.ts`,
              spec(`import { ${name} } from '../src';`),
            ]),
          ),
        },
        run('test/total.test.ts'),
      ],
      [
        'an import cycle',
        { 'src/a.ts': "import './b';", 'src/b.ts': "import './a';", 'a.test.ts': spec("import './src/a';") },
        NONE,
      ],
      ['a test covers itself', { 'a.test.ts': spec() }, run('a.test.ts'), 'a.test.ts'],
      ['a helper is no test', { 'test/helper.ts': "import '../src/cart';" }, NONE],
      [
        'types load nothing',
        { 'a.test.ts': spec("import type { A } from './src/cart';", "import { type B } from './src/cart';") },
        NONE,
      ],
      [
        'nor do comments and strings',
        { 'a.test.ts': spec("// import './src/cart';", "`import './src/cart'`;") },
        NONE,
      ],
      [
        'a byte order mark, CRLF and a comment in the list',
        { 'a.test.ts': `\uFEFFimport {\r\n  total, // it's one\r\n} from "./src/cart"\r\n${spec()}` },
        run('a.test.ts'),
      ],
      ['a mock', { 'test/cart.test.ts': `${DIRECT}vi.mock('../src/cart');` }, NONE],
      [
        'a mock on the way',
        {
          'src/order.ts': "import './cart';",
          'a.test.ts': spec("import './src/order';", "jest.mock('./src/order');"),
        },
        NONE,
      ],
      [
        'a mock in a setup file',
        { 'test/cart.test.ts': DIRECT, 'vitest.setup.ts': "vi.mock('./src/cart');" },
        NONE,
      ],
      [
        'mocks for everything',
        { 'test/cart.test.ts': DIRECT, 'package.json': '{"jest": {"automock": true}}' },
        'Jest is set to mock every module',
      ],
      ['a build is not its source', { 'a.test.ts': spec("import './dist/cart.js';") }, NONE],
      ['a browser test', { 'test/cart.spec.ts': `import '@playwright/test';\n${DIRECT}` }, NONE],
      [
        'a path alias',
        {
          'tsconfig.json': '{"extends": "./config/base", /* lenient */}',
          'config/base.json': '{"compilerOptions": {"paths": {"$lib/*": ["../src/*"]}}}',
          'a.test.ts': spec("import '$lib/cart';"),
        },
        run('a.test.ts'),
      ],
      [
        "the package's own name",
        {
          'package.json':
            '{"name": "shop", "exports": {"./*": "./src/*.ts"}, "devDependencies": {"vitest": "4"}}',
          'a.test.ts': spec("import 'shop/cart';"),
        },
        run('a.test.ts'),
      ],
      [
        'an export whose types alone are the source',
        {
          'package.json':
            '{"name": "shop", "exports": {"types": "./src/cart.ts", "default": "./dist/cart.js"}}',
          'a.test.ts': spec("import 'shop';"),
        },
        NONE,
      ],
      [
        'the runner of the package in a monorepo',
        {
          'packages/a b/package.json':
            '{"scripts": {"test": "tsc && jest --config \'jest unit.json\' --coverage"}}',
          'packages/a b/__tests__/a.js': spec("require('../cart');"),
          'test/cart.test.ts': DIRECT,
        },
        "cd 'packages/a b' && npx jest --config 'jest unit.json' --runTestsByPath __tests__/a.js",
        'packages/a b/cart.js',
      ],
      [
        'a runner that only the root sets up',
        { 'packages/a/package.json': '{}', 'packages/a/a.test.js': spec("import './a';") },
        run('packages/a/a.test.js'),
        'packages/a/a.js',
      ],
      [
        "Mocha's own options",
        {
          'package.json': '{"scripts": {"test": "nyc -r lcov mocha -r tsx --bail test/"}}',
          'test/cart.ts': DIRECT,
        },
        'npx mocha -r tsx test/cart.ts',
      ],
      [
        'an import outranks the script',
        { 'test/cart.test.ts': `import 'node:test';\n${DIRECT}` },
        'node --import tsx --test test/cart.test.ts',
      ],
      ['a name like an option', { '-u.test.ts': spec("import './src/cart';") }, run('./-u.test.ts')],
    ],
  );

  test('a runner that is not installed', async () => {
    const files = { 'a.test.js': spec("import 'vitest';", "import './a';") };
    expect(await search(files, 'a.js', findCoveringTest, {})).toBe('Vitest is not installed in the project');
  });
});

describe('Python', () => {
  const spec = (text: string) => `${text}\n\ndef test_it():\n    pass\n`;
  const NONE = 'no test imports it';
  table('shop/cart.py', { 'shop/__init__.py': '', 'shop/cart.py': '' }, [
    [
      'a module from its package',
      { 'tests/test_a.py': spec('from shop import (\n    order,  # first\n    cart as c,\n)') },
      'pytest tests/test_a.py',
    ],
    [
      'through __init__',
      { 'shop/__init__.py': 'from .cart import total', 'a_test.py': spec('import os, shop') },
      'pytest a_test.py',
    ],
    [
      'a relative import',
      { 'shop/tests/test_a.py': spec('from .. import cart') },
      'pytest shop/tests/test_a.py',
    ],
    [
      'through a fixture',
      { 'tests/conftest.py': 'import shop.cart', 'tests/test_a.py': spec('') },
      'pytest tests/test_a.py',
    ],
    [
      'a folder put on the path',
      { 'tests/test_a.py': spec('sys.path.insert(0, str(ROOT / "tools"))\nimport sync') },
      'pytest tests/test_a.py',
      'tools/sync.py',
    ],
    ['a sibling module', { 'shop/order.py': '', 'test_cart.py': spec('from shop.order import cart') }, NONE],
    [
      'only for types',
      { 'test_a.py': spec('if TYPE_CHECKING:\n    import os\n\n    import shop.cart') },
      NONE,
    ],
    ['in a docstring', { 'test_a.py': spec('"""\nimport shop.cart\n"""') }, NONE],
    ['a replaced module', { 'test_a.py': spec('sys.modules["shop.cart"] = Mock()\nimport shop.cart') }, NONE],
    [
      'a module of the same name elsewhere',
      { 'b/util.py': '', 'b/test_util.py': spec('import util') },
      NONE,
      'a/util.py',
    ],
    [
      'a project of a monorepo',
      { 'api/pyproject.toml': '', 'api/tests/test_a.py': spec('import app') },
      'cd api && pytest tests/test_a.py',
      'api/src/app.py',
    ],
    ['a name like a file of arguments', { '@a_test.py': spec('import shop.cart') }, 'pytest ./@a_test.py'],
  ]);
});

describe('Go', () => {
  const spec = (head = '') => `package a\n${head}\nfunc TestA(t *testing.T) {}\n`;
  const EXCLUDED = 'a build constraint excludes it on this machine';
  table('cart/cart.go', { 'go.mod': 'module example.test/shop\n', 'cart/cart.go': 'package cart\n' }, [
    ['the root package', { 'a_test.go': spec() }, 'go test .', 'a.go'],
    [
      'a package that imports it',
      {
        'api/api.go': 'import (\n\tc "example.test/shop/cart"\n)',
        'api/a_test.go': spec(),
        'b/b_test.go': spec(),
      },
      'go test ./api',
    ],
    [
      'a nested module',
      { 'cart/go.mod': 'module example.test/cart\n', 'cart/a_test.go': spec() },
      'cd cart && go test .',
    ],
    ['another system', { 'cart/a_test.go': spec() }, EXCLUDED, 'cart/cart_plan9.go'],
    [
      'a tag',
      { 'cart/cart.go': '//go:build go1.20 && (slow || plan9)\n\npackage cart\n', 'cart/a_test.go': spec() },
      EXCLUDED,
    ],
    [
      'a negated tag',
      { 'cart/cart.go': '//go:build !(slow || plan9)\n\npackage cart\n', 'cart/a_test.go': spec() },
      'go test ./cart',
    ],
    [
      'a tagged test',
      { 'cart/a_test.go': `//go:build integration\n\n${spec()}` },
      'no test imports its package',
    ],
  ]);
});

describe('Rust', () => {
  const TESTS = '#[cfg(test)]\nmod tests {\n    #[test]\n    fn works() {}\n}\n';
  const EXCLUDED = 'the default build of its crate does not include it';
  const manifest = '[package]\nname = "my-shop"\n[features]\ndefault = ["a"]\na = ["b"]\n';
  table(
    'src/cart.rs',
    {
      'Cargo.toml': manifest,
      'src/lib.rs': 'pub mod cart;\nmod order;\n',
      'src/cart.rs': '',
      'src/order.rs': TESTS,
    },
    [
      ['its own tests', { 'src/cart.rs': TESTS }, 'cargo test --lib -- cart::'],
      [
        'the root alone',
        { 'src/lib.rs': `mod order;\n${TESTS}` },
        'cargo test --lib -- --skip order::',
        'src/lib.rs',
      ],
      [
        'a module that uses it',
        { 'src/order.rs': `use crate::cart::total;\n${TESTS}` },
        'cargo test --lib -- order::',
      ],
      [
        'an integration test',
        { 'tests/api.rs': `use my_shop::{cart, other};\n${TESTS}`, 'tests/b.rs': TESTS },
        'cargo test --test api',
      ],
      [
        'through a re-export',
        {
          'src/lib.rs': 'mod cart;\npub use cart::total;\n',
          'tests/api.rs': `use my_shop::total;\n${TESTS}`,
        },
        'cargo test --test api',
      ],
      ['a binary', { 'src/main.rs': TESTS }, 'cargo test --bin my-shop', 'src/main.rs'],
      [
        'a doc test',
        { 'src/cart.rs': '/// ```\n/// my_shop::cart::total();\n/// ```\n' },
        'cargo test --doc -- src/cart.rs',
      ],
      ['no user', {}, 'no test uses its module'],
      ['no mod declaration', { 'src/stray.rs': TESTS }, EXCLUDED, 'src/stray.rs'],
      [
        'a feature that is off',
        { 'src/lib.rs': '#[cfg(any(feature = "c", not(test)))]\nmod cart;\n', 'src/cart.rs': TESTS },
        EXCLUDED,
      ],
      [
        'a feature that is on',
        { 'src/lib.rs': '#[cfg(all(feature = "b", test))]\nmod cart;\n', 'src/cart.rs': TESTS },
        'cargo test --lib -- cart::',
      ],
    ],
  );
});

describe('Java', () => {
  const CART = 'src/main/java/shop/Cart.java';
  const spec = (head: string, body: string) => `${head}\nclass A { ${body} @Test void works() {} }\n`;
  const USER = { 'src/test/java/shop/CartTest.java': spec('package shop;', 'Cart cart;') };
  const NONE = 'no test uses its class';
  table(CART, { [CART]: 'package shop;\nclass Cart {}\n' }, [
    [
      'an import',
      { 'pom.xml': '', 'src/test/java/api/ApiTest.java': spec('package api;\nimport shop.*;', 'Cart cart;') },
      'mvn test -Dtest=api.ApiTest',
    ],
    [
      'a class of the same name',
      {
        'pom.xml': '',
        'src/test/java/shop/CartTest.java': spec('package shop;\nimport other.Cart;', 'Cart cart;'),
      },
      NONE,
    ],
    [
      'a mock',
      {
        'pom.xml': '',
        'src/test/java/shop/CartTest.java': spec('package shop;', '@Mock private Cart cart;'),
      },
      NONE,
    ],
    ['a wrapper', { 'build.gradle.kts': '', gradlew: '', ...USER }, './gradlew test --tests shop.CartTest'],
    [
      'a wrapper that would download',
      {
        'build.gradle': '',
        gradlew: '',
        'gradle/wrapper/gradle-wrapper.properties':
          'distributionUrl=https\\://example.test/gradle-8.1-bin.zip',
        ...USER,
      },
      'gradle test --tests shop.CartTest',
    ],
    [
      'outside the source folders',
      { 'pom.xml': '', ...USER },
      'it is in neither src/main/java nor src/test/java',
      'docs/Cart.java',
    ],
  ]);
});

describe('type checkers', () => {
  const tsc = (config: string) => `npx tsc --project ${config} --noEmit`;
  const NONE = 'no tsconfig.json includes it';
  table(
    'src/a.ts',
    {},
    [
      ['everything by default', { 'tsconfig.json': '{}' }, tsc('tsconfig.json')],
      ['not included', { 'tsconfig.json': '{"include": ["lib"]}' }, NONE],
      [
        'excluded by a base',
        { 'tsconfig.json': '{"extends": "./src/base.json"}', 'src/base.json': '{"exclude": ["**/a.ts"]}' },
        NONE,
      ],
      [
        'a solution file',
        {
          'tsconfig.json': '{"files": [], "references": [{"path": "./tsconfig.app.json"}]}',
          'tsconfig.app.json': '{"include": ["src/**/*"]}',
        },
        tsc('tsconfig.app.json'),
      ],
      ['the nearest one', { 'tsconfig.json': '{}', 'src/tsconfig.json': '{}' }, tsc('src/tsconfig.json')],
      ['settings that extend themselves', { 'tsconfig.json': '{"extends": "./tsconfig.json"}' }, NONE],
      [
        'JavaScript that is not checked',
        { 'tsconfig.json': '{"compilerOptions": {"allowJs": true}}' },
        NONE,
        'a.js',
      ],
      [
        'a file that opts out',
        { 'tsconfig.json': '{}', 'src/a.ts': '// @ts-nocheck' },
        'it switches type checking off',
      ],
      ['mypy', { 'api/setup.cfg': '[mypy]\n' }, 'cd api && mypy a.py', 'api/a.py'],
      ['mypy that the project does not use', {}, 'neither mypy nor pyright is set up and installed', 'a.py'],
    ],
    findTypeChecker,
  );
});
