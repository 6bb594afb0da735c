import { readdirSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { check } from '../../src/check/index.ts';
import { applyDeslop, checkDeslop, planDeslop } from '../../src/deslop/index.ts';
import { SegmentBuilder } from '../../src/deslop/repository/segment.ts';
import { createRepository, Project } from '../support/project.ts';
import { sandboxFor } from '../support/sandbox.ts';
import { requireTool } from '../support/toolchains.ts';
import { NODE_PROJECT } from './fixtures.ts';

const body = (list: string) => `  let sum = 0;
  for (const item of ${list}) {
    if (item.count > 0) sum += item.price * item.count;
  }
  return Math.round(sum * 100) / 100;
`;
const total = (name: string, list = 'items') => `function ${name}(${list}) {\n${body(list)}}\n`;
const ORIGINAL = { 'lib/cart.js': `export ${total('totalOf')}` };
const COPY = { 'src/order.js': `export ${total('orderSum', 'rows')}` };
const FOUND = ['src/order.js:1 `orderSum` repeats `totalOf` (lib/cart.js:1).'];
const CACHE = '.git/wellkept/ledger/index';

async function found(project: Project, rule = 'duplicate-code', options = {}) {
  const { findings } = await checkDeslop(project.context, { only: [rule], ...options });
  return findings.map(({ path, line, evidence }) => `${path}:${line} ${evidence}`);
}

describe('duplicate-code', () => {
  test('names an original anywhere in the repository, in every scope', async () => {
    const project = createRepository(ORIGINAL).write(COPY);
    expect(await found(project, 'duplicate-code', { uncommitted: true })).toEqual(FOUND);
    expect(await found(project.stage(COPY))).toEqual(FOUND);
    expect(await found(project.commit(), 'duplicate-code', { base: 'HEAD~' })).toEqual(FOUND);
  });

  test('of two new versions, reports the second, also when --path leaves the first out', async () => {
    const project = createRepository({ 'a.txt': '' }).stage({ ...ORIGINAL, ...COPY });
    expect(await found(project)).toEqual(FOUND);
    expect(await found(project, 'duplicate-code', { paths: ['src'] })).toEqual(FOUND);
  });

  test('works before the first commit', async () => {
    expect(await found(createRepository().stage({ ...ORIGINAL, ...COPY }))).toEqual(FOUND);
  });

  test('a function that moved and was renamed is no copy', async () => {
    const project = createRepository(ORIGINAL).stage({ ...COPY, 'lib/cart.js': 'export {};\n' });
    expect(await found(project)).toEqual([]);
    project.write(ORIGINAL).git('rm', '--cached', '--force', 'lib/cart.js');
    expect(await found(project)).toEqual([]);
  });

  test.each([
    ['an attribute', { '.gitattributes': 'lib/* linguist-generated\n' }],
    ['the settings', { '.wellkept.json': '{ "deslop": { "exclude": ["lib/"] } }' }],
  ])('an original that is excluded by %s does not count', async (_, files) => {
    expect(await found(createRepository({ ...ORIGINAL, ...files }).stage(COPY))).toEqual([]);
  });

  test('reads an original with a byte order mark, CRLF and no final newline', async () => {
    const saved = `\uFEFF${ORIGINAL['lib/cart.js'].trimEnd().replaceAll('\n', '\r\n')}`;
    expect(await found(createRepository({ 'lib/cart.js': saved }).stage(COPY))).toEqual(FOUND);
  });
});

describe('an unused export', () => {
  const APP = { 'package.json': '{ "private": true }' };
  const HELPER = 'export function helper() {}\n';
  const PYTHON = 'def helper():\n    pass\n';
  const GO = 'package util\n\n// Helper helps.\nfunc Helper() {}\n';
  const RUST = 'pub fn helper() {}\n';
  const JAVA = 'public class Util {\n    public static void helper() {}\n}\n';
  const CRATE = { 'Cargo.toml': '[package]\nname = "a"\n' };
  const JAVA_MAIN = { 'Main.java': 'class Main { Util util; }\n' };

  test.each([
    ['in an application', 'util.ts', HELPER, APP],
    ['that is a type', 'util.ts', 'export interface Shape {}\n', APP],
    ['beside a program with no manifest', 'util.py', PYTHON, { 'main.py': 'run()\n' }],
    ['in a module that other code imports', 'util.js', HELPER, { 'a.js': "import './util.js';\n" }],
    ['in an internal Go package', 'internal/util/util.go', GO, { 'go.mod': 'module a\n' }],
    ['in a binary crate', 'src/util.rs', RUST, CRATE],
    ['that only its crate can reach', 'src/lib.rs', RUST.replace('pub', 'pub(crate)'), CRATE],
    [
      'in a Java program',
      'Util.java',
      JAVA,
      { ...JAVA_MAIN, 'build.gradle': "plugins { id 'application' }\n" },
    ],
  ])('is reported %s', async (_, path, text, files) => {
    expect(await found(createRepository(files).stage({ [path]: text }), 'dead-code')).toEqual([
      expect.stringContaining('nothing in the repository uses it'),
    ]);
  });

  test.each([
    [
      'in an npm library',
      'util.ts',
      HELPER,
      { 'package.json': '{ "exports": "./a.js" }', 'cli.js': 'run();\n' },
    ],
    ['in a Python library', 'a/util.py', PYTHON, { 'pyproject.toml': '[project]\n', 'a/main.py': 'run()\n' }],
    ['in a Go library', 'util/util.go', GO, { 'go.mod': 'module a\n' }],
    ['in a library crate', 'src/util.rs', RUST, { ...CRATE, 'src/lib.rs': 'pub mod util;\n' }],
    ['in a Java library', 'Util.java', JAVA, { ...JAVA_MAIN, 'pom.xml': '<project/>\n' }],
    ['where nothing shows a program', 'util.js', HELPER, { 'a.js': 'run();\n' }],
    ['in a page', 'app/cart/page.tsx', HELPER, APP],
    ['with a decorator', 'util.py', `@app.route("/")\n${PYTHON}`, { 'main.py': 'run()\n' }],
    ['when a template names it', 'util.js', HELPER, { ...APP, 'a.html': '<a onclick="helper()">\n' }],
    ['when configuration names it', 'util.js', HELPER, { ...APP, 'a.yml': 'handler: util.helper\n' }],
    ['when its own file names it in a string', 'util.js', `${HELPER}register('helper');\n`, APP],
    [
      'when its module is taken whole',
      'util.js',
      HELPER,
      { ...APP, 'a.js': "import * as all from './util.js';\nrun(all);\n" },
    ],
  ])('is not reported %s', async (_, path, text, files) => {
    expect(await found(createRepository(files).stage({ [path]: text }), 'dead-code')).toEqual([]);
  });

  test('is not reported where a partial clone lacks a file that may use it', async () => {
    const origin = createRepository({ ...APP, 'other/a.js': 'helper();\n' });
    origin.git('config', 'uploadpack.allowFilter', 'true');
    const clone = new Project();
    clone.git('clone', '--quiet', '--filter=blob:none', '--sparse', pathToFileURL(origin.root).href, '.');
    const missing = () => clone.git('rev-list', '--objects', '--missing=print', 'HEAD').match(/^\?/gm);
    expect(await found(clone.stage({ 'util.js': HELPER }), 'dead-code')).toEqual([]);
    expect(missing()).toHaveLength(1);
  });

  test('finds its one use in a diff of many files', async () => {
    const many = Object.fromEntries(Array.from({ length: 25 }, (_, at) => [`${at}.yml`, `run: task${at}\n`]));
    const project = createRepository(APP).stage({
      ...many,
      'util.js': HELPER + HELPER.replace('helper', 'task7'),
    });
    expect(await found(project, 'dead-code')).toEqual([expect.stringContaining('`helper`')]);
  });

  test('counts a use that is untracked, staged or left out by a sparse checkout, until it is deleted', async () => {
    const use = { 'other/a.yml': 'run: helper\n' };
    const project = createRepository(APP).stage({ 'util.js': HELPER });
    expect(await found(project.write(use), 'dead-code')).toEqual([]);
    expect(await found(project.stage(use), 'dead-code')).toEqual([]);
    project.git('commit', '--message', 'Use', 'other');
    project.git('sparse-checkout', 'set', 'nothing');
    expect(await found(project, 'dead-code')).toEqual([]);
    project.git('sparse-checkout', 'disable');
    project.git('rm', 'other/a.yml');
    expect(await found(project, 'dead-code')).toHaveLength(1);
    project.git('commit', '--message', 'No use', 'other');
    expect(await found(project, 'dead-code')).toHaveLength(1);
  });
});

describe('the cache', () => {
  test('follows commits, and forgets what they delete', async () => {
    const project = createRepository({ 'a.js': 'run();\n' });
    expect(await found(project.stage(COPY))).toEqual([]);
    project.git('rm', '--force', 'src/order.js');
    expect(await found(project.commit(ORIGINAL).stage(COPY))).toEqual(FOUND);
    project.git('rm', '--force', 'src/order.js', 'lib/cart.js');
    expect(await found(project.commit().stage(COPY))).toEqual([]);
  });

  test('outlives the commit that it was made for', async () => {
    const project = createRepository(ORIGINAL).stage(COPY);
    await found(project);
    project.git('commit', '--amend', '--only', '--message', 'Other');
    project.git('reflog', 'expire', '--expire=now', '--all');
    project.git('prune');
    expect(await found(project)).toEqual(FOUND);
  });

  test.each([
    ['deleted', (file) => rmSync(file)],
    ['cut short', (file) => truncateSync(file, 9)],
    ['filled with zeros', (file) => writeFileSync(file, Buffer.alloc(statSync(file).size))],
    ['replaced', (file) => writeFileSync(file, '{"segments": 1}')],
  ])('is made again when any of its files is %s', async (_, damage) => {
    const project = createRepository(ORIGINAL).stage(COPY);
    await found(project);
    for (const isManifest of [true, false]) {
      const name = readdirSync(project.path(CACHE)).find((one) => one.endsWith('.json') === isManifest);
      damage(join(project.path(CACHE), name));
      expect(await found(project)).toEqual(FOUND);
    }
  });

  test('is not needed where git\u2019s folder is read-only', (context) => {
    const project = createRepository(ORIGINAL).stage(COPY);
    const { findings } = sandboxFor(context, project).inside(['deslop', '--check', '--json']).json;
    expect(findings.map(({ rule }) => rule)).toContain('duplicate-code');
  });

  test('a hook that runs out of time says so, and the command that it names finishes the work', async () => {
    const filler = Object.fromEntries(
      [1, 2, 3, 4].map((at) => [`a/${at}.txt`, `${at} word\n`.repeat(100_000)]),
    );
    const project = createRepository({ ...filler, ...ORIGINAL }).stage(COPY);
    let now = 0;
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 5000));
    onTestFinished(() => clock.mockRestore());
    const rulesFound = async () => (await check(project.context, { staged: true })).findings;

    expect(await rulesFound()).toMatchObject([
      {
        rule: 'unchecked',
        severity: 'note',
        message: expect.stringMatching(/2 of 5 files.*`wellkept deslop --check`/),
      },
    ]);
    project.git('rm', '--force', 'src/order.js');
    expect(project.run(['deslop', '--check']).status).toBe(0);
    expect(JSON.parse(project.read(`${CACHE}/manifest.json`))).toMatchObject({ commit: expect.any(String) });
    project.stage(COPY);
    expect((await rulesFound()).map(({ rule }) => rule)).toContain('duplicate-code');
  });

  test('merged segments list exactly the files that hold a key', () => {
    const file = fc.uniqueArray(fc.oneof(fc.nat(5), fc.nat(2 ** 30 - 1)), { maxLength: 200, size: 'max' });
    const files = fc.array(file, { minLength: 1, maxLength: 12 });
    fc.assert(
      fc.property(files, files, (first, second) => {
        const [one, other] = [first, second].map((part, side) => {
          const builder = new SegmentBuilder();
          part.forEach((keys, at) => builder.add(`é${side * first.length + at}`, new Set(keys)));
          return builder.finish();
        });
        const [merged, all] = [one.mergedWith(other), [...first, ...second]];
        const keys = [0, 6, 2 ** 30 - 1, ...all.flatMap((held) => held.slice(0, 5))];
        expect(merged.find(keys, 100).map((numbers) => merged.entriesAt(numbers))).toEqual(
          keys.map((key) => all.flatMap((held, at) => (held.includes(key) ? `é${at}` : []))),
        );
      }),
      { seed: 1, numRuns: 30 },
    );
  });
});

describe('a judge', () => {
  const caller = (name: string) =>
    `export function describe(rows) {\n  return \`Total: \${${name}(rows)}\`;\n}\n`;
  const TEST = `import assert from 'node:assert';
import { test } from 'node:test';
import { describe } from './order.js';

test('total', () => assert.equal(describe([{ price: 2, count: 3 }]), 'Total: 6'));
`;
  const edit = (old, replacement, more = {}) => ({
    category: 'mechanical-bloat',
    old,
    new: replacement,
    ...more,
  });
  const IMPORT = "import { totalOf } from '../lib/cart.js';";

  test.each([
    [
      'delete the copy and call the original',
      [edit(total('orderSum', 'rows'), ''), edit('orderSum(rows)}', 'totalOf(rows)}', { import: IMPORT })],
    ],
    [
      'make the copy call the original',
      [edit(body('rows'), '  return totalOf(rows);\n', { import: IMPORT })],
    ],
    [
      'import the original under the name of the copy',
      [edit(total('orderSum', 'rows'), `${IMPORT.replace('Of', 'Of as orderSum')}\n`)],
    ],
  ])('may %s', async (_, edits) => {
    const project = createRepository({ ...NODE_PROJECT, ...ORIGINAL, 'src/order.test.js': TEST }).stage({
      'src/order.js': `${total('orderSum', 'rows')}\n${caller('orderSum')}`,
    });
    const { fingerprint, questions } = await planDeslop(project.context);
    const answers = [{ fingerprint, answers: [{ id: questions[0].id, edits }] }];
    expect(await applyDeslop(project.context, { answers })).toMatchObject({
      status: 'SUCCESS',
      rejected: [],
    });
    expect(project.git('show', ':src/order.js')).toMatch(/^import \{ totalOf[^]*\}\n$/);
    expect(project.read('src/order.js')).not.toContain('Math.round');
  });

  test('may replace a copy in Go, though no test runs all of it', async (context) => {
    requireTool(context, 'go', 'version');
    const search = (name) =>
      `func ${name}(all []string, want string) bool {\n\tfor _, one := range all {\n\t\tif one == want {\n\t\t\treturn true\n\t\t}\n\t}\n\treturn false\n}\n`;
    const known = (callee) =>
      `func Known(all []string) string {\n\treturn fmt.Sprint(${callee}(all, "a"))\n}\n`;
    const project = createRepository({
      'go.mod': 'module example.com/app\n\ngo 1.21\n',
      'list/list.go': `package list\n\n${search('Has')}`,
      'a_test.go':
        'package app\n\nimport "testing"\n\nfunc TestKnown(t *testing.T) { Known([]string{"a"}) }\n',
    }).stage({ 'a.go': `package app\n\nimport (\n\t"fmt"\n)\n\n${search('holds')}\n${known('holds')}` });
    const { fingerprint, questions } = await planDeslop(project.context);
    const edits = [
      edit(search('holds'), ''),
      edit('Sprint(holds', 'Sprint(list.Has', { import: 'import "example.com/app/list"' }),
    ];
    const answers = [{ fingerprint, answers: [{ id: questions[0].id, edits }] }];
    expect(await applyDeslop(project.context, { answers })).toMatchObject({
      status: 'SUCCESS',
      rejected: [],
    });
    expect(project.read('a.go')).toBe(
      `package app\n\nimport (\n\t"fmt"\n\n\t"example.com/app/list"\n)\n\n${known('list.Has')}`,
    );
  });

  test('is told of an existing function that does the same job in another way', async () => {
    const project = createRepository({
      ...ORIGINAL,
      'lib/text.js':
        "export function slugify(text) {\n  return text.toLowerCase().replace(/[^a-z0-9]+/g, '-').replace(/^-|-$/g, '');\n}\n",
    }).stage({
      'src/post.js':
        "export function toSlug(title) {\n  const lower = title.trim().toLowerCase();\n  return lower.replace(/[^a-z0-9]+/g, '-');\n}\n",
    });
    expect((await planDeslop(project.context)).questions[0].similar).toEqual([
      {
        to: 'toSlug',
        name: 'slugify',
        path: 'lib/text.js',
        line: 1,
        head: 'export function slugify(text) {',
      },
    ]);
  });
});
