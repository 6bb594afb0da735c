import { describe, expect, test } from 'vitest';
import { checkDeslop, deslop } from '../../src/deslop/index.ts';
import { createRepository } from '../support/project.ts';
import { inTerminal } from '../support/terminal.ts';
import { bloated, COMMENT, lean, noisy, PASS, stateOf, tidy } from './fixtures.ts';

const three = () =>
  createRepository({}).stage({ 'a.js': noisy('a'), 'b.js': noisy('b'), 'c.js': noisy('c') });

describe('--review', () => {
  test.skipIf(process.platform === 'win32')(
    'takes one key for each finding, and remembers "keep"',
    async () => {
      const project = three();
      const terminal = inTerminal(project, ['deslop', '--review']);
      await terminal.answer('1/3', 'y');
      await terminal.answer('2/3', 'xn');
      await terminal.answer('3/3', 's');
      const { status, screen } = await terminal.end();
      expect([status, screen]).toEqual([0, expect.stringContaining(`- ${COMMENT}`)]);
      expect([...'abc'].map((name) => project.git('show', `:${name}.js`))).toEqual([
        tidy('a'),
        noisy('b'),
        noisy('c'),
      ]);
      expect((await checkDeslop(project.context)).findings).toMatchObject([{ path: 'c.js' }]);
    },
  );

  test('changes nothing when it is cancelled, and refuses to start with no terminal', async () => {
    const project = three();
    const before = stateOf(project);
    const report = await deslop(project.context, {
      review: ({ position }) => (position < 3 ? 'fix' : 'cancel'),
    });
    expect(report.blocked?.code).toBe('interrupted');
    expect(project.run(['deslop', '--review'])).toMatchObject({ status: 2, stderr: /needs a terminal/ });
    expect(stateOf(project)).toEqual(before);
  });

  test('offers to delete a doubtful comment', async () => {
    const dead = Array.from({ length: 8 }, (_, at) => `// const old${at} = compute(${at});\n`).join('');
    const project = createRepository({}).stage({ 'a.js': dead + tidy('a') });
    expect((await checkDeslop(project.context)).findings).toMatchObject([{ outcome: 'review' }]);
    await deslop(project.context, { review: () => 'fix' });
    expect(project.read('a.js')).toBe(tidy('a'));
  });

  test('a code edit that is chosen still needs its test or proof', async () => {
    const project = createRepository({}).stage({ 'a.js': bloated('add') });
    const report = await deslop(project.context, { review: () => 'fix' });
    expect(report).toMatchObject({ blocked: { code: 'no-test' }, provable: 1 });
    await deslop(project.context, { review: () => 'fix', verify: 'proof' });
    expect(project.read('a.js')).toBe(lean('add'));
  });
});

describe('--only', () => {
  test.for([
    ['returned-temporary', noisy('a') + lean('add')],
    ['commentary-noise', tidy('a') + bloated('add')],
    ['returned-temporary, commentary-noise', tidy('a') + lean('add')],
  ])('%s makes those edits alone', ([names, expected]) => {
    const project = createRepository({}).stage({ 'a.js': noisy('a') + bloated('add') });
    expect(project.run(['deslop', '--only', names, '--test', PASS]).status).toBe(0);
    expect(project.read('a.js')).toBe(expected);
  });

  test('is part of the command that a check advises', () => {
    const { stdout } = three().run(['deslop', '--check', '--only', 'commentary-noise']);
    expect(stdout).toContain('`wellkept deslop --only commentary-noise`');
  });

  test.for(['restating', ''])('%j is bad input', (name) => {
    expect(three().run(['deslop', '--only', name]).status).toBe(2);
  });
});

describe('the fixes that a check prints give the cleaned file', () => {
  const TEXT = noisy('a') + bloated('add') + noisy('b');
  const FORMATS = {
    json: (json) => (json.findings ?? json.diagnostics).map(({ fix }) => fix),
    sarif: ({ runs }) =>
      runs[0].results.map(({ fixes }) => {
        const [{ deletedRegion, insertedContent }] = fixes[0].artifactChanges[0].replacements;
        return {
          line: deletedRegion.startLine,
          endLine: deletedRegion.endLine - 1,
          text: insertedContent?.text ?? '',
        };
      }),
    rdjson: ({ diagnostics }) =>
      diagnostics.map(({ suggestions: [{ range, text }] }) => ({
        line: range.start.line,
        endLine: range.end.line,
        text: text && `${text}\n`,
      })),
  };

  test.for(
    Object.keys(FORMATS).flatMap((format) => [
      [format, 'deslop --check'],
      [format, 'check --staged'],
    ]),
  )('as %s from `%s`', ([format, command]) => {
    const project = createRepository({
      '.wellkept.json': JSON.stringify({ deslop: { verify: 'proof', rules: { 'duplicate-code': 'off' } } }),
    });
    project.stage({ 'a.js': TEXT, 'b.js': TEXT });
    const { status, json } = project.run([...command.split(' '), '--format', format]);
    const lines = TEXT.split(/(?<=\n)/);
    // The second file's, since a quick check tries only the first one's fixes.
    for (const { line, endLine, text } of FORMATS[format](json).slice(3).toReversed())
      lines.splice(line - 1, endLine - line + 1, text);
    expect([status, lines.join('')]).toEqual([1, tidy('a') + lean('add') + tidy('b')]);
  });
});

test('a nested settings file is named', () => {
  const project = createRepository({ 'api/.wellkept.json': '{}' }).stage({ 'api/a.js': tidy('a') });
  for (const args of [['deslop'], ['deslop', 'plan'], ['check', '--staged']])
    expect(project.run(args).stderr).toContain('api/.wellkept.json');
});
