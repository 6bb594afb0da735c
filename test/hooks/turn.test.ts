import { execFileSync } from 'node:child_process';
import { utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createRepository, Project } from '../support/project.ts';

const ON = { '.wellkept.json': '{"hooks": {"stop": true}}' };
const slop = (name) =>
  `export function ${name}(items) {\n  // Return the items length\n  return items.length;\n}\n`;

function send(project, hook_event_name, fields = {}) {
  const input = JSON.stringify({ hook_event_name, cwd: project.root, session_id: 'one', ...fields });
  const { status, stdout, stderr } = project.run(['hook'], { input });
  expect([status, stderr]).toEqual([0, '']);
  return stdout === '' ? undefined : JSON.parse(stdout);
}

test("names the turn's own clutter once, however it was written, and none of the user's", () => {
  const project = createRepository({ ...ON, 'old.js': slop('old') });
  project.write({ 'mine.js': slop('mine') }).stage({ 'staged.js': slop('staged') });
  send(project, 'UserPromptSubmit');
  project.write({
    'new/untracked.js': slop('fresh'),
    'mine.js': `${slop('mine')}\n// Create the cache\nexport const cache = createCache();\n`,
  });
  project.stage({ 'committed.js': slop('committed') }).git('commit', '-m', 'Agent', 'committed.js');
  const before = [project.git('status', '--porcelain'), project.git('count-objects')];

  const { decision, reason } = send(project, 'Stop');
  expect(decision).toBe('block');
  expect(reason.match(/\S+\.js:\d+(?= restating)/g)).toEqual([
    'committed.js:2',
    'mine.js:6',
    'new/untracked.js:2',
  ]);
  expect(reason).not.toMatch(/- (old|staged)\.js/);
  expect([project.git('status', '--porcelain'), project.git('count-objects')]).toEqual(before);
  expect(send(project, 'Stop')).toBeUndefined();
});

test('never sends the agent back twice in one turn', () => {
  const project = createRepository(ON);
  send(project, 'UserPromptSubmit');
  project.write({ 'a.js': slop('a') });
  expect(send(project, 'Stop', { stop_hook_active: true })).toBeUndefined();

  send(project, 'BeforeAgent');
  project.write({ 'b.js': slop('b') });
  send(project, 'BeforeAgent', { prompt: send(project, 'AfterAgent').reason });
  project.write({ 'c.js': slop('c') });
  expect(send(project, 'AfterAgent', { stop_hook_active: false })).toBeUndefined();
});

test('names an instruction that the turn broke, and not one that was broken before', () => {
  const project = createRepository({
    ...ON,
    'CLAUDE.md': '- Rates live in `src/rates.js`.\n\n- Prices live in `src/prices.js`.\n',
    'src/rates.js': 'export const rate = 1;\n',
    'src/prices.js': 'export const price = 2;\n',
    'src/main.js': 'export const main = 3;\n',
  });
  project.git('rm', 'src/prices.js');
  send(project, 'UserPromptSubmit');
  project.git('mv', 'src/rates.js', 'src/tax.js');
  const { reason } = send(project, 'Stop');
  expect(reason).toMatch(/CLAUDE\.md:1 stale-path.*src\/rates\.js/);
  expect(reason).not.toContain('prices');
});

test('names a function that the turn took from under an instruction', () => {
  const project = createRepository({
    ...ON,
    'AGENTS.md': 'Call `resetLedger` first.\n',
    'ledger.js': 'export function resetLedger() {\n  store.clear();\n}\n',
  });
  send(project, 'UserPromptSubmit');
  project.write({ 'ledger.js': 'export function wipeLedger() {\n  store.clear();\n}\n' });
  expect(send(project, 'Stop').reason).toContain(
    'This change removes `resetLedger`, which AGENTS.md:1 names. It is now `wipeLedger`.',
  );
});

test('is silent on older commits that the turn only checked out', () => {
  const project = createRepository(ON);
  project.git('switch', '-c', 'theirs');
  project.stage({ 'theirs.js': slop('theirs') });
  const env = { ...process.env, GIT_COMMITTER_DATE: '2020-01-01T00:00:00Z' };
  execFileSync('git', ['commit', '-qm', 'Theirs'], { cwd: project.root, env });
  project.git('switch', 'main');
  send(project, 'UserPromptSubmit');
  project.git('switch', 'theirs');
  project.write({ 'own.js': '// Create the cache\nexport const cache = createCache();\n' });
  const { reason } = send(project, 'Stop');
  expect(reason).toContain('own.js:1');
  expect(reason).not.toContain('theirs.js');
});

test('sessions keep their own start, and compaction does not move it', () => {
  const project = createRepository(ON);
  send(project, 'UserPromptSubmit');
  project.write({ 'a.js': slop('a') });
  send(project, 'SessionStart', { source: 'compact' });
  send(project, 'UserPromptSubmit', { session_id: '../two' });
  expect(send(project, 'Stop', { session_id: '../two' })).toBeUndefined();
  expect(send(project, 'Stop').reason).toContain('a.js:2');
});

test('with no recorded start, files from before the session are left out', () => {
  const project = createRepository(ON).write({ 'mine.js': slop('mine') });
  utimesSync(project.path('mine.js'), new Date(2020, 0), new Date(2020, 0));
  const transcript_path = new Project().write({ log: '' }).path('log');
  project.write({ 'new.js': '// Create the cache\nexport const cache = createCache();\n' });
  const { reason } = send(project, 'Stop', { transcript_path });
  expect(reason).toContain('new.js:1');
  expect(reason).not.toContain('mine.js');
});

test.each([
  ['Gemini', 'BeforeAgent', 'AfterAgent', 'reason'],
  ['Cursor', 'beforeSubmitPrompt', 'stop', 'followup_message'],
])('answers %s in its own form, before the first commit too', (_, start, end, field) => {
  const project = createRepository().write(ON);
  send(project, start);
  project.write({ 'a.js': slop('a') });
  expect(send(project, end)[field]).toContain('a.js:2');
});

test.each(['{}', '{"hooks": {"stop": false}}', '{"hooks": {"stop": true}, "jobs": ["rules"]}'])(
  'is silent with the settings %s',
  (settings) => {
    const project = createRepository({ '.wellkept.json': settings });
    send(project, 'UserPromptSubmit');
    project.write({ 'a.js': slop('a') });
    expect(send(project, 'Stop')).toBeUndefined();
  },
);
