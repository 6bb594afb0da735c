import { connect } from 'node:net';
import { describe, expect, test, vi } from 'vitest';
import { runTest, userCommand } from '../../src/runners/index.ts';
import { Project } from '../support/project.ts';

function run(project: Project, script: string, context = {}, timeoutMs = 60_000) {
  project.write({ 'script.cjs': script });
  return runTest(
    userCommand(project.root, 'node script.cjs'),
    { ...project.context, ...context },
    { timeoutMs },
  );
}

test("a user's command is shown, and its exit code alone decides", async () => {
  const events = [];
  const project = new Project();
  const passed = await run(project, 'console.log("0 tests")', { onEvent: (event) => events.push(event) });
  expect(passed).toEqual({ outcome: 'passed', output: '0 tests', faults: [] });
  expect(events[0]).toEqual({ kind: 'notice', message: 'Running node script.cjs' });
  expect(await run(project, 'process.stderr.write("no"); process.exitCode = 5')).toEqual({
    outcome: 'failed',
    output: 'no',
    faults: [],
  });
});

test('only the end of a long output is kept', async () => {
  const { output } = await run(
    new Project(),
    'console.log("x".repeat(5e6) + "\\n".repeat(1e4) + "\\x1b[31mend")',
  );
  expect(output).toBe('end');
});

test("a hook's git variables do not reach the tests", async () => {
  const env = {
    ...process.env,
    GIT_DIR: '.git',
    GIT_INDEX_FILE: 'index',
    GIT_WORK_TREE: '.',
    GIT_SSH: 'ssh',
  };
  const { output } = await run(new Project(), 'console.log(Object.keys(process.env).join(" "))', { env });
  expect(output.match(/GIT_(DIR|INDEX_FILE|WORK_TREE|SSH)\b/g)).toEqual(['GIT_SSH']);
});

test('a program that does not start has failed, and says why', async () => {
  const { root, context } = new Project();
  const command = { display: 'gone', launch: () => ({ program: `${root}/gone`, args: [], cwd: root }) };
  const result = await runTest(command, context, { timeoutMs: 60_000 });
  expect(result).toEqual({ outcome: 'failed', faults: [], output: expect.stringContaining('did not start') });
});

describe('the whole process tree ends', () => {
  // The grandchild ignores polite signals, and holds a socket whose closing shows that it is gone.
  const family = (detached: boolean, stays: boolean) => `
    const inner = "process.on('SIGTERM', () => {}); require('net').createServer().listen(0, '127.0.0.1', function () { require('fs').writeFileSync('port', String(this.address().port)); process.send('up'); })";
    require('child_process').spawn(process.execPath, ['-e', inner], { detached: ${detached}, stdio: ['ignore', 'inherit', 'inherit', 'ipc'] })
      .on('message', () => ${stays} ? setInterval(() => {}, 1000) : process.exit(0));`;
  const started = (project: Project) => vi.waitFor(() => expect(project.read('port')).not.toBe(''), 60_000);
  const expectGone = (project: Project) =>
    vi.waitFor(() => expect(isListening(Number(project.read('port')))).resolves.toBe(false), 10_000);

  test('on an abort', async () => {
    const project = new Project();
    const controller = new AbortController();
    const running = run(project, family(true, true), { signal: controller.signal });
    await started(project);
    controller.abort();
    expect((await running).outcome).toBe('aborted');
    await expectGone(project);
  });

  test('at the time limit', async () => {
    const project = new Project();
    const limits = vi.spyOn(globalThis, 'setTimeout');
    const running = run(project, family(true, true), {}, 123_456);
    await started(project);
    limits.mock.calls.find(([, delay]) => delay === 123_456)[0]();
    limits.mockRestore();
    expect((await running).outcome).toBe('timed-out');
    await expectGone(project);
  });

  test('when the tests leave a server behind', async () => {
    const project = new Project();
    expect((await run(project, family(false, false))).outcome).toBe('passed');
    await expectGone(project);
  });
});

function isListening(port: number) {
  return new Promise((resolve) => {
    const socket = connect(port, '127.0.0.1', () => resolve(!!socket.destroy()));
    socket.on('error', () => resolve(false));
  });
}

test('an aborted run starts nothing', async () => {
  const project = new Project();
  const result = await run(project, 'require("fs").writeFileSync("ran", "")', {
    signal: AbortSignal.abort(),
  });
  expect([result.outcome, project.exists('ran')]).toEqual(['aborted', false]);
});
