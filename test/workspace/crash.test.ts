import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { deslop } from '../../src/deslop/index.ts';
import { undo } from '../../src/workspace/undo.ts';
import { bloated, lean, noisy, PASS, stateOf, tidy } from '../deslop/fixtures.ts';
import { FAULTS } from '../support/faults.ts';
import { createRepository, Project } from '../support/project.ts';
import { shellIn } from '../support/remedies.ts';

const DESLOP = ['deslop', '--test', PASS];

function untidy() {
  const project = createRepository({ 'notes.txt': 'old\n' }).stage({
    'a.js': noisy('a'),
    'b.js': bloated('b'),
  });
  return project.write({ 'notes.txt': 'unstaged work\n' });
}

function copyOf(project: Project) {
  const copy = new Project();
  cpSync(project.root, copy.root, { recursive: true });
  return copy;
}

/** Yields a copy of the project for each step of the command, killed after that step. */
function* killedAtEachStep(project: Project, args: string[]) {
  for (let step = 1; ; step++) {
    const copy = copyOf(project);
    const { status } = copy.run(args, { env: { NODE_OPTIONS: FAULTS, KILL_AT_STEP: String(step) } });
    if (status === 0) return;
    yield copy;
  }
}

/** Killed with both files written and staged, but the journal not marked done. */
function killedAfterStaging(project: Project) {
  project.run(DESLOP, { env: { NODE_OPTIONS: FAULTS, KILL_AT_STEP: 'update-index' } });
  expect(project.git('show', ':a.js')).toBe(tidy('a'));
  return project;
}

test('killed after any step, undo gives back the files and the index, and a new run finishes the work', async () => {
  const project = untidy();
  const before = stateOf(project);
  const finished = copyOf(project);
  await deslop(finished.context, { test: PASS });
  const after = stateOf(finished);
  expect(after.files).toMatchObject({ 'a.js': tidy('a'), 'b.js': lean('b') });

  let halfWritten = 0;
  for (const killed of killedAtEachStep(project, DESLOP)) {
    if (killed.read('a.js') === tidy('a') && killed.git('show', ':a.js') === noisy('a')) halfWritten++;
    const rerun = copyOf(killed);
    await undo(killed.context);
    expect(stateOf(killed)).toEqual(before);
    await deslop(rerun.context, { test: PASS });
    expect(stateOf(rerun)).toEqual(after);
  }
  expect(halfWritten).toBeGreaterThan(3);
});

test('killed after any step of recovery or of undo, the next run still ends whole', async () => {
  const project = untidy();
  const before = stateOf(project);
  const finished = copyOf(project);
  await deslop(finished.context, { test: PASS });
  let kills = 0;
  for (const start of [killedAfterStaging(project), finished]) {
    for (const killed of killedAtEachStep(start, ['undo'])) {
      kills++;
      await undo(killed.context);
      expect(stateOf(killed)).toEqual(before);
    }
  }
  expect(kills).toBeGreaterThan(10);
});

test('after a kill, a reading command only warns, and later work is left alone', async () => {
  const killed = killedAfterStaging(untidy()).write({ 'b.js': 'rewritten since\n' });
  const interrupted = stateOf(killed);
  expect(killed.run(['deslop', '--check']).stderr).toContain('was interrupted');
  expect(stateOf(killed)).toEqual(interrupted);

  const committed = copyOf(killed).commit();
  expect(killed.run(['undo']).stderr).toMatch(/b\.js has changed since.*backups/);
  expect([killed.read('a.js'), killed.read('b.js')]).toEqual([noisy('a'), 'rewritten since\n']);

  await deslop(committed.context);
  expect(committed.git('status', '--short')).toBe('');
});

/** What the user does after the kill, and what brings that work back afterwards. */
const NEXT_STEPS = [
  ['git add -A'],
  ['git commit -qam work'],
  ['git stash -q', 'git stash pop -q --index'],
  ['git switch -qc other'],
  ['git switch -qc other && git commit -qam work && git switch -q main', 'git switch -q other'],
];

test('after a kill and add, commit, stash or switch, each edit is gone or the warning removes it', async () => {
  const seen = new Set<string>();
  for (const killed of killedAtEachStep(untidy(), DESLOP)) {
    const state = JSON.stringify(stateOf(killed)).replaceAll(/wellkept-\d+/g, '');
    if (seen.has(state)) continue;
    seen.add(state);
    for (const [next, back = 'true'] of NEXT_STEPS) {
      const copy = copyOf(killed);
      const shell = shellIn(copy);
      expect(shell.run(next).status).toBe(0);
      let warnings = '';
      await undo({ ...copy.context, onEvent: (event) => (warnings += `${event.message}\n`) });
      expect(shell.run(back).status).toBe(0);
      const advice = warnings.match(/holds unverified edits.*/g)?.join(' ') ?? '';
      for (const { status, output } of shell.follow(advice)) expect(status, output).toBe(0);

      expect(stateOf(copy).files, `${next}: ${warnings}`).toEqual({
        'a.js': noisy('a'),
        'b.js': bloated('b'),
        'notes.txt': 'unstaged work\n',
      });
      expect(copy.git('show', ':a.js', ':b.js'), next).toBe(noisy('a') + bloated('b'));
      expect(copy.git('ls-files')).toBe('a.js\nb.js\nnotes.txt\n');
    }
  }
  expect(seen.size).toBeGreaterThan(4);
});

test('a disk that fills up at any write loses nothing', async () => {
  const project = untidy();
  const before = stateOf(project);
  let write = 1;
  for (; ; write++) {
    const copy = copyOf(project);
    const { status, stderr } = copy.run(DESLOP, {
      env: { NODE_OPTIONS: FAULTS, FULL_AT_STEP: String(write) },
    });
    if (status === 0) break;
    expect([status, stderr]).toEqual([2, expect.stringContaining('the disk is full')]);
    await undo(copy.context);
    expect(stateOf(copy)).toEqual(before);
  }
  expect(write).toBeGreaterThan(5);
});
