import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, expect, test } from 'vitest';
import { PADDED_SOURCE } from '../model/samples.ts';
import { DOUBTFUL } from '../instructions/support.ts';
import { createRepository } from '../support/project.ts';

let baseUrl: string;

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

beforeAll(async () => {
  const { LLAMA_MODEL, PATH } = process.env;
  if (!LLAMA_MODEL) throw new Error('Set LLAMA_MODEL to the GGUF file of a small chat model.');
  const port = await freePort();
  const options = `--host 127.0.0.1 --port ${port} --offline --parallel 1 --ctx-size 4096 --seed 1`;
  const server = spawn('llama-server', ['--model', LLAMA_MODEL, ...options.split(' ')], {
    env: { PATH },
    stdio: 'ignore',
  });
  await once(server, 'spawn');
  baseUrl = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${baseUrl}/health`).catch(() => undefined))?.ok) {
    if (server.exitCode !== null) throw new Error(`llama-server could not load ${LLAMA_MODEL}.`);
    await sleep(200);
  }
  return () => server.kill();
});

async function ask(project, command: string) {
  // A tiny model rambles until its reply is cut off, and a small context cuts it off sooner.
  const model = `--model llama.cpp/small --base-url ${baseUrl} --context-tokens 2200 --model-timeout 300 --json`;
  const run = await project.start(`${command} ${model}`.split(' ')).finished;
  process.stderr.write(`${command}: exit ${run.status}\n${run.stderr}`);
  expect(run.stderr).toMatch(/used \d+ tokens/);
  return run;
}

test('rules format keeps every word', async () => {
  const project = createRepository({ 'CLAUDE.md': DOUBTFUL });
  await ask(project, 'rules format --write');
  expect(project.read('CLAUDE.md').match(/\w+/g)).toEqual(DOUBTFUL.match(/\w+/g));
  expect(project.run(['rules', 'format', '--check']).status).toBe(0);
});

test('filetree init writes a true manifest and nothing else', async () => {
  const project = createRepository({ 'limits.js': PADDED_SOURCE, 'README.md': '# Shop\n\nSells tea.\n' });
  await ask(project, 'filetree init --no-wire');
  expect(project.git('status', '--porcelain')).toBe('?? FILETREE.hash.json\n?? FILETREE.md\n');
  expect(project.read('FILETREE.md').match(/^- /gm)).toHaveLength(2);
  expect(project.run(['filetree', 'lint']).status).toBe(0);
});

test('deslop leaves untested code and other work as they were', async () => {
  const project = createRepository({ 'notes.txt': 'Old.\n' }).stage({ 'limits.js': PADDED_SOURCE });
  project.write({ 'notes.txt': 'Unstaged.\n' });
  const code = (text) => text.replace(/\/\/.*|\/\*[^]*?\*\/|\s/g, '');
  expect([0, 3]).toContain((await ask(project, 'deslop')).status);
  expect(code(project.git('show', ':limits.js'))).toBe(code(PADDED_SOURCE));
  expect(project.git('status', '--porcelain')).toBe('A  limits.js\n M notes.txt\n');
});
