import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { WellkeptError } from '../../src/core/errors.ts';
import { checkDeslop, checkWrittenFile, deslop } from '../../src/deslop/index.ts';
import { resolveScope } from '../../src/deslop/scope/request.ts';
import { createRepository, EXECUTABLE } from '../support/project.ts';
import { bloated, COMMENT, noisy, PASS, stateOf, tidy } from './fixtures.ts';

describe('scope words', () => {
  test.for([
    ['', { name: 'staged' }],
    ['clean up my changes', { name: 'staged' }],
    ['Unstaged', { name: 'unstaged' }],
    ['the working tree, please', { name: 'unstaged' }],
    ['worktree unstaged', { name: 'unstaged' }],
    ['against origin/main', { name: 'base', branch: 'origin/main' }],
    ['everything since the release-1.2 branch.', { name: 'base', branch: 'release-1.2' }],
    ['against staged', { name: 'base', branch: 'staged' }],
    ['staged and unstaged', { blocked: { code: 'scope-conflict' } }],
    ['against main since dev', { blocked: { code: 'scope-conflict' } }],
    ['not staged', { blocked: { code: 'scope-conflict' } }],
    ['against', { blocked: { code: 'missing-base' } }],
  ])('"%s"', ([words, expected]) => {
    expect(resolveScope('.', { cwd: '.' }, { words })).toMatchObject(expected);
  });

  test.for(['unstagd', 'src/a.ts', 'staged src/a.ts'])('"%s" is refused, not read as staged', (words) => {
    expect(() => resolveScope('.', { cwd: '.' }, { words })).toThrow(WellkeptError);
  });

  test('any sentence gives one scope that it names, a block or a usage error', () => {
    const word = fc.oneof(
      fc.constantFrom('staged', 'unstaged', 'against', 'since', 'the', 'not'),
      fc.string(),
    );
    const holds = (words: string[]) => {
      try {
        const scope = resolveScope('.', { cwd: '.' }, { words: words.join(' ') });
        return 'blocked' in scope || scope.name !== 'base' || words.join(' ').includes(scope.branch);
      } catch (error) {
        return error instanceof WellkeptError;
      }
    };
    fc.assert(fc.property(fc.array(word), holds), { seed: 1, numRuns: 2000 });
  });

  test.for([
    [['--staged', '--unstaged'], 'scope-conflict'],
    [['unstaged', '--base', 'main'], 'scope-conflict'],
    [['--base', 'main', '--base', 'HEAD'], 'scope-conflict'],
    [['--base', 'nowhere'], 'missing-base'],
    [['--base=--output=x'], 'missing-base'],
    [['--base'], 'missing-base'],
  ])('%j is blocked and changes nothing', ([args, code]) => {
    const project = createRepository({}).stage({ 'a.js': noisy('a') });
    const before = stateOf(project);
    const { status, json } = project.run(['deslop', '--json', ...args]);
    expect([status, json.status, json.blocked.code]).toEqual([3, 'BLOCKED', code]);
    expect(stateOf(project)).toEqual(before);
  });
});

describe('each scope', () => {
  test('staged edits the file and the index, from any folder', () => {
    const project = createRepository({ 'sub/other.js': tidy('other') }).stage({
      'a.js': noisy('a'),
      'b.js': tidy('b'),
    });
    project.write({ 'sub/other.js': noisy('other') });
    const { status, json } = project.run(['deslop', '--json'], { cwd: 'sub' });
    expect(status).toBe(0);
    expect(json).toMatchObject({
      status: 'SUCCESS',
      scope: 'staged',
      files: ['a.js', 'b.js'],
      findings: [{ path: 'a.js', line: 4, endLine: 4, rule: 'restating-comment', outcome: 'fixed' }],
      counts: { 'commentary-noise': 1 },
      tests: [],
      otherScopes: ['unstaged'],
      staged: ['a.js'],
      audit: { instancesGone: true, layersKept: true, noNewSlop: true },
    });
    expect(project.git('show', ':a.js')).toBe(tidy('a'));
    expect(project.git('status', '--short')).toBe('A  a.js\nA  b.js\n M sub/other.js\n');
    expect(project.run(['deslop']).stdout).toContain('CLEAN');
  });

  test('unstaged edits only unstaged lines, and never the index', async () => {
    const project = createRepository({}).stage({ 'a.js': noisy('a') });
    project.write({ 'a.js': `${noisy('a')}\n${noisy('b')}` });
    const index = project.bytes('.git/index');
    expect(await deslop(project.context, { words: 'worktree' })).toMatchObject({
      status: 'SUCCESS',
      staged: [],
    });
    expect(project.read('a.js')).toBe(`${noisy('a')}\n${tidy('b')}`);
    expect(project.bytes('.git/index')).toEqual(index);
  });

  test("base edits the branch's own lines in the worktree alone", async () => {
    const project = createRepository({ 'a.js': noisy('a') });
    project.git('switch', '--quiet', '--create', 'topic');
    project.commit({ 'a.js': `${noisy('a')}\n${noisy('b')}` });
    project.git('switch', '--quiet', 'main');
    project.commit({ 'a.js': tidy('a') }).git('switch', '--quiet', 'topic');
    const report = await deslop(project.context, { words: 'since main' });
    expect(report).toMatchObject({ status: 'SUCCESS', scope: 'base', audit: { instancesGone: true } });
    expect(project.read('a.js')).toBe(`${noisy('a')}\n${tidy('b')}`);
    expect(project.git('status', '--short')).toBe(' M a.js\n');

    expect((await deslop(project.context, { base: 'main' })).blocked?.code).toBe('dirty-target');
    expect((await checkDeslop(project.context, { base: 'main' })).status).toBe('FINDINGS');
  });

  test('an empty scope names the others and the untracked files', () => {
    const project = createRepository({ 'a.js': tidy('a') }).write({
      'a.js': noisy('a'),
      'new.js': noisy('n'),
    });
    const before = stateOf(project);
    expect(project.run(['deslop', '--json']).json).toMatchObject({
      status: 'NO_CHANGES',
      otherScopes: ['unstaged'],
      untracked: ['new.js'],
    });
    expect(project.run(['deslop']).stdout).toMatch(/--unstaged[^]*new\.js/);
    expect(stateOf(project)).toEqual(before);
  });

  test('the unstaged scope names the untracked files, until they are added with intent', () => {
    const project = createRepository({ 'a.js': tidy('a') }).write({
      'a.js': noisy('a'),
      'new.js': noisy('n'),
    });
    expect(project.run(['deslop', 'unstaged', '--check']).stdout).toMatch(/Untracked.*new\.js/);
    expect(project.run(['deslop', 'unstaged', '--json']).json).toMatchObject({
      edited: ['a.js'],
      untracked: ['new.js'],
    });
    project.git('add', '-N', 'new.js');
    expect(project.run(['deslop', 'unstaged', '--json']).json).toMatchObject({
      edited: ['new.js'],
      untracked: [],
    });
  });

  test('the fingerprint follows the scope and the content', async () => {
    const project = createRepository({ 'a.js': tidy('a') }).write({ 'a.js': noisy('a') });
    const fingerprint = async (words: string) => (await checkDeslop(project.context, { words })).fingerprint;
    const seen = [await fingerprint('unstaged')];
    project.write({ 'a.js': noisy('b') });
    seen.push(await fingerprint('unstaged'));
    project.git('add', 'a.js');
    seen.push(await fingerprint('staged'), await fingerprint('staged'));
    expect(new Set(seen).size).toBe(3);
    expect(seen[0]).toHaveLength(createHash('sha256').digest('hex').length);
  });
});

describe('what is not new', () => {
  test.for([
    ['a renamed file', { 'moved.js': noisy('a') + noisy('b') }],
    ['functions that swap places', { 'a.js': noisy('b') + noisy('a') }],
    [
      'a function moved to another file',
      { 'a.js': noisy('a'), 'other.js': `export const unrelated = 1;\n${noisy('b')}` },
    ],
    ['code indented anew', { 'a.js': (noisy('a') + noisy('b')).replaceAll('  ', '    ') }],
    ['other line endings', { 'a.js': (noisy('a') + noisy('b')).replaceAll('\n', '\r\n') }],
  ])('%s', async ([, files]) => {
    const project = createRepository({ 'a.js': noisy('a') + noisy('b') });
    project.git('rm', '--quiet', 'a.js');
    const report = await deslop(project.stage(files).context, { commentsOnly: true });
    expect(report).toMatchObject({ status: 'CLEAN', edited: [] });
  });

  test('a code edit that needs an old line is only reported', async () => {
    const project = createRepository({ 'a.js': bloated('a').replace('a + b', 'a') }).stage({
      'a.js': bloated('a'),
    });
    expect((await deslop(project.context, { test: PASS })).edited).toEqual([]);
    expect(project.read('a.js')).toBe(bloated('a'));
  });
});

describe('skipped files', () => {
  test('are named with their reason, and the rest of the run goes on', async () => {
    const project = createRepository({
      '.gitattributes': 'marked.js linguist-generated\n',
      '.wellkept.json': '\uFEFF{ // ours\n "deslop": { "exclude": ["legacy/"], }, }',
    }).stage({
      'a.js': noisy('a'),
      'a.zig': '// Return the total\n',
      'broken.js': `${noisy('a')}}`,
      'deep.js': `x = ${'['.repeat(5000)}\n${']\n'.repeat(5000)};`,
      'header.js': `// Code generated by a tool. DO NOT EDIT.\n${noisy('a')}`,
      'huge.js': noisy('a') + '// filler\n'.repeat(600_000),
      'latin.js': Buffer.from(`// caf\xe9\n${noisy('a')}`, 'latin1'),
      'legacy/a.js': noisy('a'),
      'mac.js': noisy('a').replaceAll('\n', '\r'),
      'marked.js': noisy('a'),
      'packed.js': `${'a();'.repeat(2000)}\n`,
      'reset.css': '/*! reset.css v8.0.1 | MIT */\n\n/* Card header */\n.card-header { top: 0 }\n',
      'vendor/a.js': noisy('a'),
      'wide.js': Buffer.from(`\uFEFF${noisy('a')}`, 'utf16le'),
    });
    for (const report of [await checkDeslop(project.context), await deslop(project.context)]) {
      expect(report.findings.map(({ path }) => path)).toEqual(['a.js']);
      expect(report.skipped.map(({ path, reason }) => `${path}: ${reason}`)).toEqual([
        'a.zig: unsupported language',
        expect.stringMatching(/^broken.js: does not parse/),
        expect.stringMatching(/^deep.js: nested more than/),
        'header.js: generated',
        'huge.js: larger than 5 MB',
        'latin.js: not UTF-8 text',
        'legacy/a.js: excluded in the settings',
        expect.stringMatching(/^mac.js: its lines end in CR/),
        'marked.js: generated (linguist-generated)',
        'packed.js: minified',
        'reset.css: vendored',
        'vendor/a.js: vendored',
        expect.stringMatching(/^wide.js: UTF-16/),
      ]);
    }
  });
});

test.runIf(process.platform === 'linux')('a cap on address space is named, and the remedy works', () => {
  const { root } = createRepository().stage({ 'a.py': 'def f(a):\n    # Return a\n    return a\n' });
  const checkUnderCap = (NODE_OPTIONS: string) =>
    spawnSync(
      'sh',
      ['-c', 'ulimit -v 6000000; exec "$@"', 'sh', process.execPath, EXECUTABLE, 'deslop', '--check'],
      {
        cwd: root,
        env: { ...process.env, NODE_OPTIONS },
        encoding: 'utf8',
      },
    );
  const { status, stderr } = checkUnderCap('');
  expect(status).toBe(2);
  expect(checkUnderCap(/NODE_OPTIONS=([\w-]+)/.exec(stderr)[1]).stdout).toContain('1 fixable');
});

describe('previews', () => {
  test('--check reads the index, exits 1 and writes nothing', () => {
    const project = createRepository({})
      .stage({ 'a.js': noisy('a') })
      .write({ 'a.js': 'other work\n' });
    const index = project.bytes('.git/index');
    const { status, stdout } = project.run(['deslop', '--check']);
    expect(status).toBe(1);
    expect(stdout).toMatch(/a\.js\n +4 +fixable .*restating-comment\n +│ \/\/ Return the total/);
    expect([project.read('a.js'), project.bytes('.git/index')]).toEqual(['other work\n', index]);
  });

  test('--check names in every file what deslop then fixes', async () => {
    const source = (name: string) => noisy(name) + bloated(`${name}Sum`);
    const project = createRepository({}).stage({ 'a.js': source('a'), 'b.js': source('b') });
    const { findings } = await checkDeslop(project.context, { test: PASS });
    expect(findings.map(({ outcome }) => outcome)).toEqual(Array(4).fill('fixable'));
    const fixed = findings.map((finding) => ({
      ...finding,
      outcome: 'fixed',
      verification: finding.rule === 'returned-temporary' ? 'proved' : 'tree',
    }));
    expect((await deslop(project.context, { test: PASS })).findings).toEqual(fixed);
  });

  test('review findings fail only --strict', () => {
    const project = createRepository({}).stage({ 'a.js': bloated('a') });
    expect(project.run(['deslop', '--check', '--json'])).toMatchObject({
      status: 0,
      json: { status: 'CLEAN', findings: [{ rule: 'returned-temporary', outcome: 'review' }] },
    });
    expect(project.run(['deslop', '--check', '--strict']).status).toBe(1);
    expect(project.run(['deslop', '--check', '--test', 'exit 1']).status).toBe(1);
  });

  test('--diff prints a patch that git applies', () => {
    const files = {
      'a b.js': noisy('a').replaceAll('\n', '\r\n'),
      'é.js': `\uFEFF${noisy('b').trimEnd()}`,
    };
    const project = createRepository({}).stage(files);
    const { status, stdout } = project.run(['deslop', '--diff']);
    expect(status).toBe(0);
    project.write({ 'edits.patch': stdout }).git('apply', '--index', 'edits.patch');
    expect(project.read('a b.js')).toBe(tidy('a').replaceAll('\n', '\r\n'));
    expect(project.read('é.js')).toBe(`\uFEFF${tidy('b').trimEnd()}`);
  });

  test('control characters never reach the terminal', () => {
    const project = createRepository({}).stage({
      'a\x1b[2J.js': noisy('a').replace('the total', 'the total\x07'),
    });
    const { stdout } = project.run(['deslop', '--check']);
    expect(stdout).toContain('a\\u001b[2J.js');
    expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  });

  test('a file just written is judged against HEAD, tracked or not', async () => {
    const project = createRepository({ 'old.js': noisy('a'), '.gitignore': 'ignored.js\n' });
    project.write({ 'old.js': noisy('a') + noisy('b'), 'new.js': noisy('c'), 'ignored.js': noisy('a') });
    const linesIn = async (path: string) =>
      (await checkWrittenFile(project.context, path)).map(({ line }) => line);
    expect([await linesIn('old.js'), await linesIn('new.js'), await linesIn('ignored.js')]).toEqual([
      [10],
      [4],
      [],
    ]);
  });
});

describe('control', () => {
  const above = (directive: string) => noisy('a').replace(COMMENT, `  // ${directive}\n${COMMENT}`);

  test.for([
    ['wellkept-ignore: quoted in the tutorial'],
    ['wellkept-ignore restating-comment: quoted in the tutorial'],
    ['wellkept-ignore-file commentary-noise: teaching material'],
  ])('"%s" keeps the comment', async ([directive]) => {
    const project = createRepository({}).stage({ 'a.js': above(directive) });
    expect(await deslop(project.context)).toMatchObject({ status: 'CLEAN', findings: [] });
  });

  test('a suppression covers its own line and rule alone', async () => {
    const mark = (source: string, directive: string) =>
      source.replace('  const', `  // ${directive}\n  const`);
    const project = createRepository({}).stage({
      'a.js': mark(bloated('a'), 'wellkept-ignore returned-temporary: a breakpoint goes here') + bloated('b'),
      'b.js': `// wellkept-ignore-file restating-comment: another rule\n${bloated('c')}`,
    });
    const { findings } = await checkDeslop(project.context);
    expect(findings.map(({ path, line }) => `${path}:${line}`)).toEqual(['a.js:7', 'b.js:3']);
  });

  test('a suppression with no reason is pointed out', () => {
    const project = createRepository({}).stage({ 'a.js': above('wellkept-ignore') });
    expect(project.run(['deslop']).stderr).toContain('a.js:4: give the suppression a reason');
  });

  test.for([
    [{ 'restating-comment': 'off' }, []],
    [{ 'commentary-noise': 'review' }, ['review']],
    [{ 'commentary-noise': 'off', 'restating-comment': 'on' }, ['fixed']],
  ])('the setting %j', async ([rules, outcomes]) => {
    const project = createRepository({ '.wellkept.json': JSON.stringify({ deslop: { rules } }) });
    const { findings } = await deslop(project.stage({ 'a.js': noisy('a') }).context);
    expect(findings.map(({ outcome }) => outcome)).toEqual(outcomes);
  });

  test.for([
    ['{ "deslop": ', 'not valid JSON'],
    ['[]', 'is a list'],
    ['{ "deslop": { "exclude": "a" } }', 'deslop.exclude'],
    ['{ "deslop": { "exlcude": [] } }', 'not a known key'],
    ['{ "deslop": { "rules": { "no-such": "off" } } }', 'no-such'],
  ])('the broken settings %s are exit 2', ([settings, cause]) => {
    const project = createRepository({ '.wellkept.json': settings }).stage({ 'a.js': noisy('a') });
    const { status, stderr } = project.run(['deslop']);
    expect([status, stderr.trim().split('\n').length]).toEqual([2, 2]);
    expect(stderr).toContain(cause);
    expect(project.read('a.js')).toBe(noisy('a'));
  });
});
