import { describe, expect, test } from 'vitest';
import { checkDeslop, deslop, planDeslop, applyDeslop } from '../../src/deslop/index.ts';
import { createRepository } from '../support/project.ts';
import { requireTool } from '../support/toolchains.ts';
import { answersFor, judged } from './answers.ts';
import { NODE_PROJECT, nodeTest, noisy, PASS, tidy } from './fixtures.ts';

const reasons = (report) => report.rejected.map(({ reason }) => reason).join('\n');

/** Stages the file as new, and proposes one edit with a test that passes. */
async function attempt(path: string, text: string, old: string, replacement: string) {
  const project = createRepository({}).stage({ [path]: text });
  const report = await judged(project, [{ old, new: replacement }], { test: PASS });
  return reasons(report);
}

describe('"public" means reachable from outside', () => {
  const RUST_TESTS =
    'pub fn one() -> u8 {\n    1\n}\n\n#[cfg(test)]\nmod tests {\n    use super::*;\n    use std::fmt;\n\n    #[test]\n    fn trivial() {}\n}\n';

  test.for([
    [
      'an unexported interface',
      'a.ts',
      'interface Row {\n  id: number;\n  spare?: string;\n}\nexport function id(text: string): number {\n  const row: Row = JSON.parse(text);\n  return row.id;\n}\n',
      '  spare?: string;\n',
      '',
    ],
    [
      'a private field',
      'a.ts',
      'export class A {\n  private spare = 1;\n  #other = 2;\n  id = 3;\n}\n',
      '  private spare = 1;\n  #other = 2;\n',
      '',
    ],
    [
      'a type that only shares its name with a parameter',
      'a.ts',
      'type row = { id: number; spare: 1 };\nexport const id = (row: string) => (JSON.parse(row) as row).id;\n',
      '; spare: 1',
      '',
    ],
    ['a `use` inside `mod tests`', 'src/lib.rs', RUST_TESTS, '    use std::fmt;\n', ''],
    ['a test inside `mod tests`', 'src/lib.rs', RUST_TESTS, '    #[test]\n    fn trivial() {}\n', ''],
    [
      'a private struct',
      'src/lib.rs',
      '#[derive(Debug)]\nstruct Spare;\n\npub fn one() {}\n',
      '#[derive(Debug)]\nstruct Spare;\n',
      '',
    ],
    [
      'a test that the diff added',
      'test_a.py',
      'def test_one():\n    assert one() == 1\n\n\ndef test_true():\n    assert True\n',
      'def test_true():\n    assert True\n',
      '',
    ],
    [
      'a test in a folder of tests',
      'tests/cli.rs',
      '#[test]\nfn one() {}\n\n#[test]\npub fn two() {}\n',
      '#[test]\npub fn two() {}\n',
      '',
    ],
    ['a private constant', 'a.py', '_SPARE = 1\nLIMIT = 2\n', '_SPARE = 1\n', ''],
    [
      'a private class',
      'a.py',
      'class _Spare:\n    def run(self):\n        pass\n\n\nLIMIT = 2\n',
      'class _Spare:\n    def run(self):\n        pass\n',
      '',
    ],
    [
      'an unexported type',
      'a.go',
      'package a\n\ntype spare interface{ Run() }\n\nvar count = 1\n\nfunc One() {}\n',
      'type spare interface{ Run() }\n\nvar count = 1\n',
      '',
    ],
    [
      'a private field',
      'A.java',
      'public class A {\n  private int spare;\n  public int id;\n}\n',
      '  private int spare;\n',
      '',
    ],
  ])('%s in %s is not', async ([, path, text, old, replacement]) => {
    expect(await attempt(path, text, old, replacement)).toBe('');
  });

  test.for([
    [
      'an interface in an exported signature',
      'a.ts',
      'interface Row {\n  id: number;\n  spare?: string;\n}\nexport function id(row: Row) {\n  return row.id;\n}\n',
      '  spare?: string;\n',
    ],
    [
      'an interface that such a one holds',
      'a.ts',
      'interface Cell {\n  spare?: string;\n}\ninterface Row {\n  cell: Cell;\n}\nexport function id(row: Row) {\n  return row.cell;\n}\n',
      '  spare?: string;\n',
    ],
    ['a re-export', 'src/lib.rs', 'pub use std::fmt;\n\npub fn one() {}\n', 'pub use std::fmt;\n'],
    ['a constant', 'a.py', 'SPARE = 1\nLIMIT = 2\n', 'SPARE = 1\n'],
    [
      'an exported field',
      'a.go',
      'package a\n\ntype Row struct {\n\tID    int\n\tSpare int\n}\n',
      '\tSpare int\n',
    ],
    [
      'a field of a type that is returned',
      'a.go',
      'package a\n\ntype row struct {\n\tID    int\n\tSpare int\n}\n\nfunc New() row { return row{} }\n',
      '\tSpare int\n',
    ],
    [
      'a public field',
      'A.java',
      'public class A {\n  public int spare;\n  public int id;\n}\n',
      '  public int spare;\n',
    ],
  ])('%s in %s is', async ([, path, text, old]) => {
    expect(await attempt(path, text, old, '')).toContain('public');
  });
});

test('an edit may drop a name from the import of a package', async () => {
  const text = "import { join, sep } from 'path';\n\nexport const a = join('a');\n";
  expect(
    await attempt('a.js', text, "import { join, sep } from 'path';", "import { join } from 'path';"),
  ).toBe('');
});

test('with the real test runner, a `use` and a trivial test go from `mod tests`', async (context) => {
  requireTool(context, 'cargo');
  const tests = (more = '', last = '') =>
    `pub fn one() -> u8 {\n    1\n}\n\n#[cfg(test)]\nmod tests {\n    use super::*;\n${more}\n    #[test]\n    fn is_one() {\n        assert_eq!(one(), 1);\n    }\n${last}}\n`;
  const [use, trivial] = [
    '    use std::fmt::Write;\n',
    '    #[test]\n    fn trivial() {\n        assert!(true);\n    }\n',
  ];
  const project = createRepository({
    'Cargo.toml': '[package]\nname = "a"\nversion = "0.1.0"\nedition = "2021"\n',
  });
  project.stage({ 'src/lib.rs': tests(use, trivial) });
  const report = await judged(
    project,
    [use, trivial].map((old) => ({ old, new: '' })),
  );
  expect([reasons(report), project.read('src/lib.rs')]).toEqual(['', tests()]);
});

describe('questions', () => {
  test('end at the boundaries of functions, and keep a comment with its code', async () => {
    const step = (at: number) => `  total += rate(\n    items[${at}],\n    ${at},\n  );\n`;
    const body = Array.from({ length: 40 }, (_, at) => step(at)).join('');
    const text = [...'abcdefgh']
      .map((name) => `// Why: ${name}.\nexport function ${name}(items, total) {\n${body}  return total;\n}\n`)
      .join('\n');
    const { questions } = await planDeslop(createRepository({}).stage({ 'a.js': text }).context);
    const lines = text.split('\n');
    expect(questions.length).toBeGreaterThan(1);
    for (const { line, endLine } of questions)
      expect([lines[line - 1].slice(0, 7), lines[endLine - 1]]).toEqual(['// Why:', '}']);
  });

  test('cover a file with no parser, where an edit is code, and a document, where prose is not', async () => {
    const files = {
      'a.ex': 'defmodule A do\n  # Adds them\n  def add(a, b), do: a + b\nend\n',
      'README.md': '# A\n\nIt is blazingly fast. It adds.\n\n```sh\nmix run --quiet\n```\n',
    };
    const edits = ['  # Adds them\n', 'It is blazingly fast. ', ' --quiet'].map((old) => ({ old, new: '' }));
    const project = createRepository({}).stage(files);
    const report = await judged(project, edits);
    expect(report).toMatchObject({ blocked: { code: 'no-test' }, edited: ['README.md'], skipped: [] });
    expect(project.read('README.md')).toBe(files['README.md'].replace(edits[1].old, ''));
    expect(report.unverified).toMatch(/^-mix run --quiet$[^]*^- {2}# Adds them$/m);

    const tested = await judged(createRepository({}).stage(files), edits, { test: PASS });
    expect(tested.findings.map(({ verification }) => verification)).toEqual(['tree', 'tested', 'tested']);
  });

  test('give the rules that govern the changed files, once', async () => {
    const project = createRepository({
      'CLAUDE.md': 'Never log emoji.\n',
      'AGENTS.md': 'Never log emoji.\n',
      'api/CLAUDE.md': 'Throw, and never return null.\n',
      'web/CLAUDE.md': 'Use hooks.\n',
    }).stage({ 'api/a.js': tidy('a') });
    const { projectRules } = await planDeslop(project.context);
    expect(projectRules.map(({ text }) => text)).toEqual([
      'Throw, and never return null.',
      'Never log emoji.',
    ]);
  });
});

test('a run that skipped most of the diff says so in its last line', () => {
  const project = createRepository({}).stage({ 'a.js': 'export {};\n', 'a.ex': 'a\n'.repeat(9) });
  expect(project.run(['deslop']).stdout.trimEnd().split('\n').at(-1)).toContain(
    'Most of the diff was skipped',
  );
});

test('an edit is not refused for a comment that the same run deletes', async () => {
  const text =
    'export function add(a, b) {\n  // Return the sum\n  const out = sum(a, b);\n  return Number(out);\n}\n';
  const project = createRepository({}).stage({ 'a.js': text });
  const edit = { old: 'const out = sum(a, b);\n  return Number(out);', new: 'return sum(a, b);' };
  expect(reasons(await judged(project, [edit], { test: PASS }))).toBe('');
  expect(project.read('a.js')).toBe('export function add(a, b) {\n  return sum(a, b);\n}\n');
});

test('a rejected finding stays rejected until its lines change', async () => {
  const project = createRepository({}).stage({ 'a.js': noisy('a') });
  const { fingerprint, questions } = await planDeslop(project.context);
  const answers = questions.map(({ id, findings }) => ({
    id,
    edits: [],
    reject: findings.map((one) => one.id),
  }));
  await applyDeslop(project.context, { answers: [{ fingerprint, answers }] });
  project.stage({ 'a.js': tidy('above') + noisy('a') });
  expect(project.run(['check', '--staged']).status).toBe(0);
  expect((await deslop(project.context)).status).toBe('CLEAN');
  project.stage({ 'a.js': noisy('a').replace('the total', 'total') });
  expect((await checkDeslop(project.context)).status).toBe('FINDINGS');
});

describe('a copy may give way to a call to the original', () => {
  const COPY = 'export function add(a, b) {\n  return Math.min(Math.max(a + b, 0), 9);\n}\n';
  const call = { old: 'Math.min(Math.max(a + b, 0), 9)', new: 'clamp(a + b)' };
  const create = () =>
    createRepository({
      ...NODE_PROJECT,
      'lib/clamp.js': 'export const clamp = (value) => Math.min(Math.max(value, 0), 9);\n',
      'add.test.js': nodeTest('add'),
    }).stage({ 'add.js': COPY });
  const IMPORT = "import { clamp } from './lib/clamp.js';";

  test.for([
    ['in the field "import"', [{ ...call, import: IMPORT }]],
    [
      'as an edit of its own',
      [{ old: 'export function add', new: `${IMPORT}\n\nexport function add` }, call],
    ],
    ['in the same edit', [{ old: COPY, new: `${IMPORT}\n\n${COPY.replace(call.old, call.new)}` }]],
  ])('with its import %s', async ([, edits]) => {
    const project = create();
    expect(await judged(project, edits)).toMatchObject({ status: 'SUCCESS', rejected: [] });
    expect(project.read('add.js')).toBe(`${IMPORT}\n\n${COPY.replace(call.old, call.new)}`);
  });

  test('but not to a package', async () => {
    const edit = { ...call, import: "import { clamp } from 'lodash';" };
    expect(reasons(await judged(create(), [edit]))).toContain('not in this repository');
  });

  test.for([
    [
      'a.js',
      'lib/text.js',
      'export function slug(text) {\n  return text.trim().toLowerCase();\n}\n',
      'function slug(text) {\n  return text.trim().toLowerCase();\n}\n',
      '\nexport const link = (text) => `/${slug(text)}`;\n',
      "import { slug } from './lib/text.js';",
    ],
    [
      'app/a.py',
      'app/text.py',
      'def slug(text):\n    return text.strip().lower()\n',
      'def slug(text):\n    return text.strip().lower()\n',
      '\n\ndef link(text):\n    return "/" + slug(text)\n',
      'from app.text import slug',
    ],
  ])('a whole function in %s gives way to its import', async ([path, home, original, copy, rest, line]) => {
    const project = createRepository({ [home]: original }).stage({ [path]: copy + rest });
    const report = await judged(project, [{ old: copy, new: `${line}\n` }], { test: PASS });
    expect([reasons(report), project.read(path)]).toEqual(['', `${line}\n${rest}`]);
  });
});

test('answers in which a question is left out are incomplete, and come with the open questions', async () => {
  const project = createRepository({}).stage({ 'a.js': tidy('a'), 'b.js': tidy('b') });
  const { fingerprint, answers } = await answersFor(project, []);
  const report = await applyDeslop(project.context, {
    answers: [{ fingerprint, answers: answers.slice(1) }],
  });
  expect(report).toMatchObject({ blocked: { code: 'incomplete' }, next: { questions: [{ path: 'a.js' }] } });
});
