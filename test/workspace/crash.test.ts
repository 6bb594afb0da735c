import { cpSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { deslop } from '../../src/deslop/index.ts';
import { undo } from '../../src/workspace/undo.ts';
import { bloated, lean, noisy, PASS, stateOf, tidy } from '../deslop/fixtures.ts';
import { createRepository, Project } from '../support/project.ts';

const PRELOAD = `--require ${JSON.stringify(fileURLToPath(new URL('../support/fault.cjs', import.meta.url)))}`;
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
    const { status } = copy.run(args, { env: { NODE_OPTIONS: PRELOAD, KILL_AT_STEP: String(step) } });
    if (status === 0) return;
    yield copy;
  }
}

/** Killed with both files written and staged, but the journal not marked done. */
function killedAfterStaging(project: Project) {
  project.run(DESLOP, { env: { NODE_OPTIONS: PRELOAD, KILL_AT_STEP: 'update-index' } });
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

test('a disk that fills up at any write loses nothing', async () => {
  const project = untidy();
  const before = stateOf(project);
  let write = 1;
  for (; ; write++) {
    const copy = copyOf(project);
    const { status, stderr } = copy.run(DESLOP, {
      env: { NODE_OPTIONS: PRELOAD, FULL_AT_STEP: String(write) },
    });
    if (status === 0) break;
    expect([status, stderr]).toEqual([2, expect.stringContaining('the disk is full')]);
    await undo(copy.context);
    expect(stateOf(copy)).toEqual(before);
  }
  expect(write).toBeGreaterThan(5);
});
