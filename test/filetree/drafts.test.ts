import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { initFiletree, planFiletree, showFiletree, updateFiletree } from '../../src/filetree/index.ts';
import { parseManifest } from '../../src/filetree/manifest/parse.ts';
import { draftSummary } from '../../src/filetree/summaries/draft.ts';
import { createRepository, type Project } from '../support/project.ts';
import {
  apply,
  draftedRepository,
  entriesOf,
  expectClean,
  pathsOf,
  reviewedRepository,
  source,
  summariesOf,
} from './support.ts';

const foldersOf = (project: Project) =>
  Object.fromEntries(parseManifest(project.read('FILETREE.md')).folders);

test.for([
  [
    'cmd/sync.go',
    'var c = &cobra.Command{\n\tUse:   "sync [dir]",\n\tShort: "Copy new orders to the shop",\n}',
    'The `sync` command: Copy new orders to the shop',
  ],
  [
    'tool.py',
    'p = argparse.ArgumentParser(description="Copy new orders to the shop")',
    'Copy new orders to the shop',
  ],
  [
    'tests/cart.rs',
    '#[tokio::test]\n#[ignore]\nasync fn rejects_empty_cart() {}\n',
    'Tests for `cart`: rejects empty cart',
  ],
  ['cart_spec.rb', "RSpec.describe Cart do\n  it 'adds tax' do\n  end\nend", 'Tests for Cart: adds tax'],
  ['CartTest.java', 'class CartTest {\n  @Test\n  void addsTax() {}\n}', 'Tests for `Cart`: adds tax'],
  ['test/cart.js', "test('adds tax', () => {});", 'Tests for `cart`: adds tax'],
  ['test_cart.py', 'class TestCart:\n    def test_adds_tax(self): pass', 'Tests for `cart`: adds tax'],
  ['man/shop.1', '.SH NAME\nshop \\- sell things\n', 'Manual page: shop - sell things'],
  [
    'web.py',
    'def web_date(day):\n    """Formats a day for a header."""\n\ndef parse(text):\n    one()\n    two()\n',
    '`web_date`: Formats a day for a header; + `parse`',
  ],
  [
    'Till.java',
    '/** Adds up a sale at the counter. */\n@Service(\n  name = "a"\n)\nclass Till {}',
    'Adds up a sale at the counter',
  ],
  [
    'scripts/install',
    '#!/bin/sh\n# Sets up the tools for development.\n',
    'Sets up the tools for development',
  ],
  [
    'header.rs',
    'impl Machine {\n    pub fn handle_header() {}\n}\n',
    'Methods of `Machine`: `handle_header`',
  ],
  [
    'scripts/check',
    '#!/bin/sh\nset -e\nsay() {\n  echo "$1"\n}\nsay lint\nruff check .\ncat <<END\nall done\nEND\nmypy $FILES\n',
    'Shell script that runs `ruff check`, `mypy`',
  ],
  ['prices.csv', '"item","unit price"\nhat,3\n', 'Table with the columns `item`, `unit price`'],
  ['rows.csv', 'hat,3\n', '`rows.csv`'],
  ['docs/cart.rst', '.. automodule:: shop.cart\n', 'API reference of `shop.cart`'],
  [
    'docs/tls.md',
    '<h1 align="center">Shop</h1>\n\n## TLS\n\nWhen you start, read on.\n\n### Overview\n\n### Certificates\n\n### Ciphers\n',
    'TLS: Certificates, Ciphers',
  ],
  [
    'src/remote.rs',
    'pub struct Url;\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn parses_ssh_urls() {}\n}\n',
    '`Url`; its own tests cover parses ssh urls',
  ],
  ['src/skipped-test.ts', 'export const skippedTest = {};', '`skippedTest`'],
  ['src/ask.ts', '/** Undefined when the user backs out. */\nexport function ask() {}', '`ask`'],
  [
    'src/names.ts',
    '/** One word fits every style. */\nexport function fitsStyle() {}',
    '`fitsStyle`: One word fits every style',
  ],
  [
    'lib/test.js',
    "/** Module dependencies. */\n\nconst a = require('a');\nexports.Case = class {};",
    '`Case`',
  ],
  [
    'cli.py',
    'import os\n# Set when the manual is built.\nIS_MANUAL = False\nparser.add(1)\nparser.add(2)\n\ndef usage(): pass\n',
    '`IS_MANUAL`, `usage`',
  ],
  ['hooks.py', 'def setup(): pass\ndef teardown(): pass', '`hooks.py`'],
  ['retry.ts', '// Inspired by: the retry package.\n\nexport function retry() {}', '`retry`'],
  ['lock_windows.go', 'package a\n\nfunc Lock() {}', 'Windows version of `lock`: `Lock`'],
  ['app.yml', '# Raise this on a busy day\nworkers: 3\n', '`workers`'],
  [
    '.github/workflows/ci.yml',
    'name: CI\non: [push]\njobs:\n  lint:\n    steps: []\n  test:\n',
    'GitHub Actions workflow: CI; runs `lint`, `test` on push',
  ],
])('the draft of %s', async ([path, text, expected]) => {
  expect(await draftSummary(path, { kind: 'text', text }, { code: 'en', name: 'English' })).toBe(expected);
});

test("a Go package's documentation describes its folder, and not the file that carries it", async () => {
  const project = await draftedRepository({
    'pay/card.go':
      '// Package pay takes payments from customers.\npackage pay\n\n// Card is a saved way to pay.\ntype Card struct{}\n',
  });
  expect(summariesOf(project)['pay/card.go']).toBe('Card is a saved way to pay');
  expect(foldersOf(project).pay.summary).toBe('Package pay takes payments from customers');
});

test('a draft uses what other files say of its own', async () => {
  const project = await draftedRepository({
    'README.md':
      '# Shop\n\n- `tools/seed.py`: Fills the database with sample orders\n- `tools/`: Scripts for the people who run the shop\n',
    'tools/seed.py': 'def run(): pass\n',
    'src/lib.rs': '/// Rounds prices to whole cents.\r\n#[cfg(unix)]\r\npub mod round;\r\npub mod other;\r\n',
    'src/round.rs': 'pub fn up() {}\n',
    'src/other.rs': 'pub fn down() {}\n',
    'cli/main.js':
      "import { pad } from './text.js';\nprogram.command('sync').description('Copy new orders to the shop');\n",
    'cli/commands/sync.js': 'export function run() {}\n',
    'cli/text.js': 'export function pad() {}\n',
  });
  expect(summariesOf(project)).toMatchObject({
    'tools/seed.py': 'Fills the database with sample orders',
    'src/round.rs': 'Rounds prices to whole cents',
    'src/other.rs': '`down`',
    'cli/commands/sync.js': 'Copy new orders to the shop',
    'cli/text.js': '`pad`; used by `main.js`',
  });
  expect(foldersOf(project).tools).toEqual({
    summary: 'Scripts for the people who run the shop',
    draft: true,
  });
});

describe('test data', () => {
  const DATA = {
    'parser/testdata/a.go': 'package a\n',
    'src/__snapshots__/cart.test.ts.snap': 'exports[`a`] = 1;\n',
    'test/orders/big.json': '{}\n',
  };

  test('gets a line by rule, and is never asked about or stopped for a change', async () => {
    const project = createRepository({ ...DATA, 'src/fixtures/light.ts': source('light') });
    expect(pathsOf((await planFiletree(project.context)).added)).toEqual(['src/fixtures/light.ts']);
    await apply(project, { 'src/fixtures/light.ts': 'Describes a light fixture' });
    await expectClean(project, { strict: true });
    expect(Object.keys(DATA).map((path) => summariesOf(project)[path])).toEqual([
      'Test data for `parser`',
      'Expected test output for `cart.test.ts`',
      'Test data for `orders`',
    ]);

    await expectClean(project.commit().stage({ 'test/orders/big.json': '[1, 2]\n' }), {
      staged: true,
      strict: true,
    });
    expect((await planFiletree(project.context)).changed).toEqual([]);
    await apply(project, {});
    await expectClean(project, { strict: true });
  });

  test('loses that line when it moves out', async () => {
    const project = await reviewedRepository(DATA);
    project.git('mv', 'test/orders/big.json', 'big.json');
    await updateFiletree(project.context);
    expect(entriesOf(project)['big.json']).toMatchObject({ summary: '`big.json`', draft: true });
  });
});

describe('a folder', () => {
  const FILES = {
    'pay/__init__.py': '"""Takes payments from customers."""\n',
    'pay/card.py': 'def charge(): pass\n',
    'web/a.ts': source('one'),
    'web/b.ts': source('two'),
  };

  test('is drafted, reviewed, shown, and followed when it moves or goes', async () => {
    const project = await draftedRepository(FILES);
    expect(project.read('FILETREE.md')).toContain(
      '## pay/\n\n`pay/`: Takes payments from customers <!--draft-->\n\n- ',
    );
    expect((await planFiletree(project.context)).folders).toMatchObject([
      { path: 'pay/', draft: true },
      { path: 'web/', holds: ['a.ts: Works out the one of an order', 'b.ts: Works out the two of an order'] },
    ]);
    expect(pathsOf((await apply(project, { 'pay/': 'UNCHANGED', 'web/': 'UNCHANGED' })).rejected)).toEqual([
      'web/',
    ]);
    await apply(project, { 'web/': 'Pages of the storefront' });
    expect((await planFiletree(project.context)).folders).toEqual([]);
    expect((await showFiletree(project.context)).text).toContain(
      '## web/\n`web/`: Pages of the storefront\n',
    );

    project.commit().git('mv', 'web', 'site');
    project.git('rm', '-rq', 'pay');
    expect((await updateFiletree(project.context)).dropped).toContainEqual({
      path: 'pay/',
      summary: 'Takes payments from customers',
    });
    expect(foldersOf(project)).toEqual({ site: { summary: 'Pages of the storefront', draft: false } });
  });

  test('gets its line from a model too', async () => {
    const project = createRepository(FILES);
    const judge = async ({ questions, save }) => {
      await save(questions.map(({ path }) => ({ path, summary: `Serves the part of the shop in ${path}` })));
      return { model: 'scripted', unanswered: [], tokens: { input: 0, output: 0 } };
    };
    await initFiletree(project.context, { judge });
    expect(foldersOf(project).web).toEqual({ summary: 'Serves the part of the shop in web/', draft: false });
  });
});

test('the most used files come first, in a plan and in a small budget', async () => {
  const users = Array.from({ length: 30 }, (_, at) => [
    `src/page${at}.ts`,
    `import { z } from './util/zones.js';\n${source(`page${at}`)}`,
  ]);
  const project = await draftedRepository({
    ...Object.fromEntries(users),
    '.gitignore': '*.log\n',
    'a.test.ts': 'test("adds", () => {});\n',
    'src/util/zones.ts': source('zones'),
  });
  expect((await planFiletree(project.context)).drafts[0].path).toBe('src/util/zones.ts');
  const { batches } = await planFiletree(project.context, { split: true });
  const order = pathsOf(batches.flatMap(({ file }) => JSON.parse(readFileSync(file, 'utf8'))));
  expect([order[0], ...order.slice(-2)]).toEqual(['src/util/zones.ts', 'a.test.ts', '.gitignore']);
  const { text } = await showFiletree(project.context, { budget: 120 });
  expect(text).toContain('zones.ts');
  expect(text).not.toContain('.gitignore');
});

test("a long file's excerpt is its outline, without its imports", async () => {
  const imports = Array.from(
    { length: 90 },
    (_, at) => `import {\n  thing${at},\n} from './thing${at}';\n`,
  ).join('');
  const text = `${imports}${'const filler = 1;\n'.repeat(200)}/** Sends the parcel. */\nexport function ship(order) {}\n`;
  const [{ content }] = (await planFiletree(createRepository({ 'a.ts': text }).context)).added;
  expect(content).toContain('export function ship(order) {}\n  Sends the parcel.');
  expect(content).not.toContain('thing');
});
