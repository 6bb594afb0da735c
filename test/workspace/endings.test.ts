import { chmodSync, linkSync, statSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { deslop } from '../../src/deslop/index.ts';
import { undo } from '../../src/workspace/undo.ts';
import { bloated, lean, noisy, stateOf } from '../deslop/fixtures.ts';
import { createRepository, Project } from '../support/project.ts';
import { shellIn } from '../support/remedies.ts';
import { requireTool } from '../support/toolchains.ts';
import { FAULTS } from '../support/faults.ts';

const WRAPPED = '- Run the unit tests before opening\n  any pull request.\n';
const FORMAT = ['rules', 'format', '--write'];
const REFUTE = 'grep -q "const result" a.js';

const staged = () => createRepository({}).stage({ 'a.js': bloated('a') });

describe('an edit that escapes while its test runs', () => {
  test.for(['--staged', '--uncommitted'])('into the index is taken out after Ctrl-C, under %s', (scope) => {
    const project = staged();
    const before = stateOf(project);
    const flags = scope === '--staged' ? [] : [scope];
    const { json } = project.run([
      'deslop',
      ...flags,
      '--json',
      '--test',
      'git add -A; kill $PPID; sleep 30',
    ]);
    expect(json.blocked).toMatchObject({
      code: 'interrupted',
      message: expect.stringContaining('Every edit was taken back'),
    });
    expect(stateOf(project)).toEqual(before);
  });

  test('into the index is recognised through a conversion of line endings', async () => {
    const project = createRepository({ '.gitattributes': '* text eol=crlf\n' });
    project.stage({ 'a.js': bloated('a').replaceAll('\n', '\r\n') });
    const before = stateOf(project);
    await deslop(project.context, { test: 'git add a.js' });
    expect(stateOf(project)).toEqual(before);
  });

  test('is not confused with an index that held the same text all along', async () => {
    const project = createRepository({})
      .stage({ 'a.js': lean('a') })
      .write({ 'a.js': bloated('a') });
    project.run(['deslop', '--uncommitted', '--test', 'kill -9 $PPID']);
    await undo(project.context);
    expect([project.read('a.js'), project.git('show', ':a.js')]).toEqual([bloated('a'), lean('a')]);
  });

  test.for([`${REFUTE} || { git commit -qam work; false; }`, 'git commit -qam work; kill $PPID; sleep 30'])(
    'into a commit is named in the report, whose remedy removes it: %s',
    (command) => {
      const project = staged();
      const { blocked } = project.run(['deslop', '--json', '--test', command]).json;
      expect(blocked.message).toContain(
        `Commit ${project.git('rev-parse', '--short=7', 'HEAD').trim()} holds`,
      );
      expect(blocked.message).not.toContain('taken back');
      shellIn(project).follow(blocked.remedy);
      expect([project.read('a.js'), project.git('show', ':a.js')]).toEqual([bloated('a'), bloated('a')]);
    },
  );

  test.for([
    ['CRLF', '* -text', bloated('a').replaceAll('\n', '\r\n')],
    ['CRLF that git converts', '* text eol=crlf', bloated('a').replaceAll('\n', '\r\n')],
    ['a byte order mark', '', `\uFEFF${bloated('a')}`],
    ['no final line break', '', bloated('a').trimEnd()],
  ])('into a commit is removed byte for byte from a file with %s', ([, attributes, text]) => {
    const path = "größe/[id] it's.js";
    const project = createRepository({ '.gitattributes': `${attributes}\n` }).stage({ [path]: text });
    const before = stateOf(project);
    const { blocked } = project.run(['deslop', '--json', '--test', 'git commit -qam work']).json;
    expect(project.read(path)).not.toBe(text);
    shellIn(project).follow(blocked.remedy);
    expect(stateOf(project)).toEqual(before);
  });

  test('into a file that was saved is removed by the remedy, which spares the new work', async () => {
    const rest = '\n\n\n\n\n// é\n';
    const project = createRepository({}).stage({ 'a.js': bloated('a') + rest });
    const { blocked } = await deslop(project.context, { test: 'echo "mine();" >> a.js' });
    shellIn(project).follow(blocked.remedy);
    expect(project.read('a.js')).toBe(`${bloated('a')}${rest}mine();\n`);
  });
});

test('a full disk that stops the rollback says where the edits remain', async () => {
  for (let write = 1; ; write++) {
    const project = staged();
    const env = { NODE_OPTIONS: FAULTS, FULL_AT_STEP: String(write) };
    const { stderr } = project.run(['deslop', '--test', 'false'], { env });
    expect(stderr).toContain('the disk is full');
    if (project.read('a.js') === bloated('a')) continue;
    expect(stderr).toMatch(/Unverified edits of `deslop` remain in a\.js.*\n.*`wellkept undo`/);
    await undo(project.context);
    return expect(project.read('a.js')).toBe(bloated('a'));
  }
});

test.for(['rules format --write', 'filetree init --wire', 'install claude', 'init --yes'])(
  'a signal takes back `%s`',
  (line) => {
    const project = createRepository({ 'CLAUDE.md': WRAPPED, 'AGENTS.md': WRAPPED });
    const before = stateOf(project);
    const env = { NODE_OPTIONS: FAULTS, KILL_AT_STEP: 'worktree', KILL_WITH: 'SIGTERM' };
    expect(project.run([...line.split(' '), '--json'], { env }).json.blocked.code).toBe('interrupted');
    expect(stateOf(project)).toEqual(before);
    expect(project.run(['undo']).stdout).toBe('Nothing to undo.\n');
  },
);

test("a killed run's test ends with it, and so do the test's children", async () => {
  const marks = new Project();
  const command = `sleep 600 & echo $$ $! > ${marks.path('ids')}; sleep 0.2; kill -9 $PPID; wait`;
  staged().run(['deslop', '--test', command]);
  const running = () => shellIn(marks).run(`ps -o stat= -p "${marks.read('ids').trim()}" | grep -v Z`).output;
  await vi.waitFor(() => expect(running()).toBe(''), { timeout: 20_000 });
});

test('what a test run leaves is named, and never deleted', async (context) => {
  requireTool(context, 'cargo');
  const saves = '#[test]\nfn saves() {\n    std::fs::write("target/notes.md", "mine").unwrap();\n}\n';
  const project = createRepository({
    'Cargo.toml': '[package]\nname = "p"\nversion = "0.1.0"\nedition = "2021"\n',
    'src/lib.rs': saves,
  }).stage({
    'src/lib.rs': `${saves}\npub fn total(n: u32) -> u32 {\n    let result = n * 2;\n    result\n}\n`,
  });
  expect(project.run(['deslop']).stderr).toMatch(/The test left .*target.*Cargo\.lock/);
  expect([project.read('target/notes.md'), project.exists('Cargo.lock')]).toEqual(['mine', true]);
});

describe('output', () => {
  test('a closed stderr does not stop the rollback', async () => {
    const project = staged();
    const { child, finished } = project.start(['deslop', '--test', REFUTE]);
    child.stderr.destroy();
    expect((await finished).status).toBe(3);
    expect(project.read('a.js')).toBe(bloated('a'));
  });

  test('that could not be written, or only in part, is exit 2, but a reader may leave early', () => {
    const { run } = shellIn(createRepository({ 'CLAUDE.md': WRAPPED.repeat(50) }));
    for (const line of [
      'wellkept rules format --diff > /dev/full',
      'ulimit -f 1; wellkept rules format --diff > out',
    ])
      expect(run(line), line).toMatchObject({
        status: 2,
        output: expect.stringContaining('Cannot write the output'),
      });
    expect(run('{ wellkept rules format --diff; echo "exit $?" >&2; } | true').output).toMatch(/exit 0\n$/);
  });
});

describe('undo', () => {
  test('keeps a mode that was staged since', async () => {
    const project = createRepository({}).stage({ 'a.js': noisy('a') });
    await deslop(project.context);
    chmodSync(project.path('a.js'), 0o755);
    project.git('add', 'a.js');
    await undo(project.context);
    expect([project.git('show', ':a.js'), project.git('status', '--short')]).toEqual([
      noisy('a'),
      'A  a.js\n',
    ]);
    expect(project.git('ls-files', '--stage')).toMatch(/^100755/);
  });

  test.for(['.', 'CLAUDE.md'])('is not used up for files that are stashed: %s', async (path) => {
    const project = createRepository({ 'CLAUDE.md': WRAPPED, 'AGENTS.md': WRAPPED });
    project.run(FORMAT);
    project.git('stash', 'push', '--quiet', '--', path);
    expect(project.run(['undo']).stderr).toContain('If you stashed them');
    project.git('stash', 'pop', '--quiet');
    await undo(project.context);
    expect(project.git('status', '--short')).toBe('');
  });

  test('leaves what the user staged since, and says so', () => {
    const project = createRepository({ 'CLAUDE.md': WRAPPED });
    project.run(FORMAT);
    project.git('add', '.');
    const { stderr } = project.run(['undo']);
    expect(project.git('status', '--short')).toBe('MM CLAUDE.md\n');
    shellIn(project).follow(stderr);
    expect(project.git('status', '--short')).toBe('');
  });

  test('says what it takes back when the write is older than the last commit', () => {
    const project = createRepository({ 'CLAUDE.md': WRAPPED });
    project.run(FORMAT);
    expect(project.commit().run(['undo']).stderr).toMatch(
      /`rules format`, is older than the last commit.*CLAUDE\.md/,
    );
    expect(project.git('status', '--short')).toBe(' M CLAUDE.md\n');
  });
});

describe('hard links', () => {
  test('stay linked through a write and its undo', async () => {
    const project = createRepository({ 'CLAUDE.md': WRAPPED });
    linkSync(project.path('CLAUDE.md'), project.path('AGENTS.md'));
    expect(project.run(FORMAT).status).toBe(0);
    expect(project.read('AGENTS.md')).not.toBe(WRAPPED);
    await undo(project.context);
    expect([project.read('AGENTS.md'), statSync(project.path('AGENTS.md')).nlink]).toEqual([WRAPPED, 2]);
  });

  test('to a file outside the write are named and skipped, as a read-only file is', async () => {
    const project = createRepository({}).stage({
      'a.js': noisy('a'),
      'b.js': noisy('b'),
      'c.js': noisy('c'),
    });
    linkSync(project.path('a.js'), new Project().path('a.js'));
    chmodSync(project.path('b.js'), 0o444);
    expect(await deslop(project.context)).toMatchObject({
      edited: ['c.js'],
      skipped: [
        { path: 'a.js', reason: expect.stringContaining('hard link') },
        { path: 'b.js', reason: 'it is read-only' },
      ],
    });
  });
});
