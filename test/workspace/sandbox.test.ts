import { chmodSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bloated, lean, noisy, PASS, stateOf, tidy } from '../deslop/fixtures.ts';
import { prepareShop, SLOP } from '../release/stored.ts';
import { createRepository, EXECUTABLE, Project } from '../support/project.ts';
import { shellIn } from '../support/remedies.ts';
import { sandboxFor } from '../support/sandbox.ts';

const WRAPPED = '- Run the unit tests before opening\n  any pull request.\n';
const FORMAT = ['rules', 'format', '--write'];
const KILL_WELLKEPT = 'kill -9 $PPID';

test('every command that does not stage works, can be undone, and leaves nothing behind', (context) => {
  const project = createRepository({ 'CLAUDE.md': WRAPPED }).write({ 'a.js': bloated('a') });
  const { inside } = sandboxFor(context, project);
  const before = stateOf(project);
  const commands = [
    FORMAT,
    ['deslop', '--uncommitted', '--test', PASS],
    ['filetree', 'init'],
    ['install', 'claude'],
    ['init', '--yes'],
  ];
  for (const args of commands) {
    expect(inside(args), args.join(' ')).toMatchObject({ status: 0 });
    expect(stateOf(project)).not.toEqual(before);
    expect(inside(['undo', '--json']).json.status).toBe('SUCCESS');
    expect(stateOf(project)).toEqual(before);
  }
  inside(['filetree', 'init']);
  project.write({ 'b.js': tidy('b') });
  for (const line of [
    'filetree update',
    'filetree plan',
    'filetree find prices',
    'rules plan',
    'deslop plan --uncommitted',
  ])
    expect(inside(line.split(' ')), line).toMatchObject({
      status: 0,
      stderr: expect.not.stringContaining('Cannot'),
    });
});

test('the staged scope says that it must stage, and its remedy works', (context) => {
  const project = createRepository({})
    .stage({ 'a.js': bloated('a') })
    .write({ 'other.js': noisy('other') });
  const { inside } = sandboxFor(context, project);
  const before = stateOf(project);
  const { status, json } = inside(['deslop', '--json', '--test', 'true']);
  expect([status, json.blocked.code, stateOf(project)]).toEqual([3, 'read-only', before]);
  const [, remedy = ''] = /`wellkept ([^`]+)`/.exec(json.blocked.remedy) ?? [];
  expect(inside(remedy.replaceAll("'", '').split(' ')).status).toBe(0);
  expect([project.read('a.js'), project.read('other.js')]).toEqual([lean('a'), noisy('other')]);
});

test('a staged plan names the plan that can be applied', (context) => {
  const project = createRepository({}).stage({ 'a.js': noisy('a') });
  const { inside, command } = sandboxFor(context, project);
  const [, remedy] = /read-only.*`wellkept ([^`]+)`/.exec(inside(['deslop', 'plan']).stderr) ?? [];
  const { fingerprint, questions } = JSON.parse(shellIn(project).run(`${command} ${remedy}`).output);
  const answers = questions.map(({ id }) => ({ id, edits: [] }));
  expect(inside(['deslop', 'apply'], JSON.stringify({ fingerprint, answers })).json.status).toBe('SUCCESS');
  expect([project.read('a.js'), project.git('show', ':a.js')]).toEqual([tidy('a'), noisy('a')]);
});

test('undo finds the latest write, whichever side of the sandbox made it, and takes it back once', (context) => {
  const project = createRepository({ 'CLAUDE.md': WRAPPED, 'AGENTS.md': WRAPPED });
  const { inside, outside } = sandboxFor(context, project);
  for (const [writer, undoer] of [
    [outside, inside],
    [inside, outside],
  ]) {
    undoer([...FORMAT, 'AGENTS.md']);
    writer([...FORMAT, 'CLAUDE.md']);
    expect(undoer(['undo', '--json']).json.restored).toEqual(['CLAUDE.md']);
    for (const side of [inside, outside])
      expect(side(['undo'])).toMatchObject({ stdout: 'Nothing to undo.\n', stderr: '' });
    project.git('checkout', '.');
  }
});

test('undo of a staged write names the way forward, and is not used up', (context) => {
  const project = createRepository({}).stage({ 'a.js': noisy('a') });
  const { inside, outside } = sandboxFor(context, project);
  outside(['deslop']);
  expect(inside(['undo', '--json']).json.blocked).toMatchObject({ code: 'read-only' });
  expect(outside(['undo']).status).toBe(0);
  expect(project.git('show', ':a.js')).toBe(noisy('a'));
});

test('a run that was killed on either side is recovered on the other, without a wait for its lock', (context) => {
  const project = createRepository({}).write({ 'a.js': bloated('a') });
  const { inside, outside } = sandboxFor(context, project);
  for (const [killed, next] of [
    [outside, inside],
    [inside, outside],
    [inside, inside],
  ]) {
    killed(['deslop', '--uncommitted', '--test', KILL_WELLKEPT]);
    expect(project.read('a.js')).toBe(lean('a'));
    expect(next(['check']).stderr).toContain('was interrupted');
    expect(next(['undo', '--json']).json.restored).toEqual(['a.js']);
    expect(killed(['check']).stderr).not.toContain('was interrupted');
  }
});

test('a live lock holds across PID namespaces, in both directions', async (context) => {
  const project = createRepository({}).write({ 'a.js': bloated('a') });
  const { command, outside, temporary } = sandboxFor(context, project);
  const rival = `${command} deslop --uncommitted > ${temporary.path('rival')}; true`;
  expect(outside(['deslop', '--uncommitted', '--test', rival]).status).toBe(0);
  expect(temporary.read('rival')).toContain('BLOCKED (locked)');

  project.write({ 'a.js': bloated('a') });
  const hold = 'touch $TMPDIR/started; until [ -e $TMPDIR/go ]; do sleep 0.05; done';
  const script = `export TMPDIR=${temporary.root}
    ${command} deslop --uncommitted --test '${hold}' > /dev/null &
    until [ -e $TMPDIR/started ] || ! kill -0 $!; do sleep 0.05; done
    "${process.execPath}" "${EXECUTABLE}" deslop --uncommitted; touch $TMPDIR/go; wait`;
  expect(shellIn(project).run(script).output).toContain('BLOCKED (locked)');
  expect(project.read('a.js')).toBe(lean('a'));
});

test('the journal that the last release left in the git folder is recovered', (context) => {
  const stored = JSON.parse(readFileSync(join(import.meta.dirname, '../release/0.1.0/stored.json'), 'utf8'));
  const project = new Project();
  prepareShop(project.root);
  const { inside } = sandboxFor(context, project.write(stored.killed));
  expect(inside(FORMAT).status).toBe(0);
  expect(project.read('src/total.js')).toBe(SLOP);
  expect(inside(['undo', '--json']).json.restored).toEqual(['GUIDE.md']);
});

test('a summary that was set aside outside the sandbox is found inside', (context) => {
  const project = createRepository({ 'a.js': tidy('a') }).write({ 'b.js': tidy('b') });
  const { inside, outside } = sandboxFor(context, project);
  outside(['filetree', 'init']);
  project.write({ 'FILETREE.md': project.read('FILETREE.md').replace(/(`b\.js`).*/, '$1: Holds the quota') });
  outside(['filetree', 'update']);
  project.git('add', 'FILETREE.md', 'FILETREE.hash.json');
  outside(['filetree', 'update', '--staged']);
  expect(project.read('FILETREE.md')).not.toContain('quota');
  expect(inside(['filetree', 'update']).status).toBe(0);
  expect(project.read('FILETREE.md')).toContain('Holds the quota');
});

test('a journal from the sandbox never makes a run outside write beyond the working tree', (context) => {
  const project = createRepository({ 'CLAUDE.md': WRAPPED });
  const elsewhere = new Project();
  const { inside, outside, temporary } = sandboxFor(context, project);
  inside(FORMAT);
  elsewhere.write({ file: project.read('CLAUDE.md') });
  const done = readdirSync(temporary.root, { recursive: true, encoding: 'utf8' }).find((path) =>
    path.endsWith('done.json'),
  );
  writeFileSync(temporary.path(done), temporary.read(done).replace('CLAUDE.md', elsewhere.path('file')));
  expect(outside(['undo', '--json']).json.status).toBe('NO_CHANGES');
  expect(elsewhere.read('file')).toBe(project.read('CLAUDE.md'));
});

test('a state folder that others can write is not used, and a reading command needs none', (context) => {
  const project = createRepository({ 'CLAUDE.md': WRAPPED });
  const { inside, temporary } = sandboxFor(context, project);
  const shared = `wellkept-state-${process.getuid()}`;
  chmodSync(temporary.write({ [`${shared}/planted`]: '' }).path(shared), 0o777);
  expect(inside(FORMAT)).toMatchObject({ status: 2, stderr: expect.stringContaining('Set TMPDIR') });
  expect(inside(['check']).status).toBe(1);
});
