import { basename } from 'node:path';
import { describe, expect, test } from 'vitest';
import { encodeText } from '../../src/core/text.ts';
import { favourShortRuns } from '../../src/core/engine.ts';
import { initFiletree, updateFiletree } from '../../src/filetree/index.ts';
import { guardCommit } from '../../src/hooks/guard.ts';
import { createRepository, Project } from '../support/project.ts';

// As the hook does, since optimising the Bash grammar takes longer than all these tests.
await favourShortRuns();

const NEW_FILE = { 'src/new.ts': '/** Prices a basket. */\nexport const price = 1;\n' };
const STALE = expect.stringContaining('would leave FILETREE.md out of date');
const SEPARATE = expect.stringContaining('as a command of its own');

async function guarded(settings: string | Buffer = '{"commit_guard": true}') {
  const project = createRepository({ '.filetree.json': settings, 'src/a.ts': 'export const a = 1;\n' });
  await initFiletree(project.context, { wire: false });
  return project.commit();
}

/** Each line's verdict, so that a failure names the line. */
async function expectVerdicts(project, lines: string[], wanted?) {
  const verdicts = {};
  for (const line of lines) verdicts[line] = await guardCommit(project.context, line);
  expect(verdicts).toStrictEqual(Object.fromEntries(lines.map((line) => [line, wanted])));
}

describe('with a stale index', () => {
  test('a commit is denied however it is written', async () => {
    const project = (await guarded()).stage(NEW_FILE);
    await expectVerdicts(
      project,
      [
        'git commit -m x',
        'git commit --no-verify --amend -m --dry-run',
        '(git commit -m x)',
        'if true; then git commit -m x; fi',
        `bash -lc 'git commit -m "x"'`,
        'eval "git commit -m x"',
        'npm test && env A=1 /usr/bin/git -c a=b -C src commit -m x | tail -1',
        '(cd /) ; cd src && git commit -m x',
        `git commit -m "$(cat <<'END'\nSay what (and why).\nEND\n)"`,
        `git commit -F - <<END\nA message.\nEND`,
      ],
      STALE,
    );
  });

  test('what makes no commit here is let through', async () => {
    const project = (await guarded()).stage(NEW_FILE);
    const other = createRepository().stage(NEW_FILE);
    await expectVerdicts(project, [
      'git commit --dry-run',
      'git commit -h',
      'echo git commit',
      'echo "a && git commit -m x" # ; git commit',
      'git log --grep commit',
      'cat <<END\ngit commit -m x\nEND',
      `git -C ${other.root} commit -m x`,
      `cd ${other.root} && git commit -m x`,
      `git --git-dir=${other.root}/.git commit -m x`,
      'cd "$ELSEWHERE" && git commit -m x',
      'git commit -m "unclosed',
      'git rm -f src/new.ts && git commit --allow-empty -m x',
      'git commit --allow-empty -m x src/a.ts',
      'wellkept filetree update && git add -A && git commit -m x',
    ]);
  });

  test('a commit made from elsewhere meets the guard of its own repository', async () => {
    const project = (await guarded()).stage(NEW_FILE);
    const command = `cd '${project.root}/..' && git -C "${basename(project.root)}"/src commit -m x`;
    expect(
      new Project().run(['hook'], { input: JSON.stringify({ tool_input: { command } }) }).stdout,
    ).toEqual(STALE);
  });
});

test('what the same line stages is foreseen, and the repository is not touched', async () => {
  const project = (await guarded()).write({ ...NEW_FILE, 'src/a.ts': 'export function refund() {}\n' });
  const state = () => [project.bytes('.git/index'), project.git('count-objects')];
  const before = state();
  await expectVerdicts(project, ['git commit -m x', 'git checkout -b topic && git commit -m x']);
  await expectVerdicts(
    project,
    [
      'git add -A && git commit -m x',
      'cd src; git add *.ts; git commit -m x',
      'git commit -amx',
      'git commit -m x -- src/a.ts',
    ],
    STALE,
  );
  expect(state()).toEqual(before);
});

test('an updated manifest counts only once it is staged', async () => {
  const project = (await guarded()).stage(NEW_FILE);
  await updateFiletree(project.context, {});
  await expectVerdicts(project, ['git commit -m x'], STALE);
  await expectVerdicts(project, ['git commit -am x', 'git add FILETREE.* && git commit -m x']);
});

test('an edit that the same line makes and stages must be run apart', async () => {
  const project = await guarded();
  await expectVerdicts(
    project,
    [
      'echo more >> src/a.ts && git add src/a.ts && git commit -m x',
      'sed -i s/1/2/ src/a.ts; git commit -am x',
      'git mv src/a.ts src/b.ts && git commit -m x',
      'git add $FILES && git commit -m x',
    ],
    SEPARATE,
  );
  await expectVerdicts(project, [
    'npm test >/dev/null 2>&1 && git add -A && git commit -m x',
    'echo x > .git/message && git commit -a -F .git/message',
    'echo more >> src/a.ts && git commit -m x',
    'git commit -am x && rm src/a.ts',
  ]);
});

describe('as a hook', () => {
  const hook = (project, command = 'git commit -m x') =>
    project.run(['hook'], { cwd: 'src', input: JSON.stringify({ tool_input: { command } }) });

  test.each(['utf-8', 'utf-8-bom', 'utf-16le'])(
    'denies with a remedy, with settings in %s',
    async (encoding) => {
      const project = await guarded(encodeText('{ "commit_guard": true, /* on */ }', encoding));
      expect(hook(project)).toMatchObject({ status: 0, stdout: '', stderr: '' });
      const { status, json } = hook(project.stage(NEW_FILE));
      expect(status).toBe(0);
      expect(json.hookSpecificOutput).toEqual({
        hookEventName: 'PreToolUse',
        permissionDecision: 'deny',
        permissionDecisionReason: expect.stringMatching(/src\/new\.ts[^]*wellkept filetree update/),
      });
    },
  );

  test('is silent when switched off, and never stops work over a fault', async () => {
    const project = (await guarded('{"commit_guard": false}')).stage(NEW_FILE);
    expect(hook(project)).toMatchObject({ status: 0, stdout: '', stderr: '' });
    expect(hook(project.write({ '.filetree.json': '{"commit_guard": tru' }))).toMatchObject({
      status: 0,
      stdout: '',
    });
    for (const input of ['', 'null', '[1', '{"tool_input": 3}']) {
      expect(project.run(['hook'], { input })).toMatchObject({ status: 0, stdout: '' });
    }
  });
});
