import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { expect, onTestFinished, vi } from 'vitest';
import { EXECUTABLE, type Project } from './project.ts';

/** Starts the built executable in a pseudo-terminal. It needs Python. */
export function inTerminal(project: Project, args: string[]) {
  const relay = fileURLToPath(new URL('terminal.py', import.meta.url));
  const child = spawn('python3', [relay, process.execPath, EXECUTABLE, ...args], {
    cwd: project.root,
  });
  onTestFinished(() => void child.stdin.end());
  const closed = once(child, 'close');
  let raw = '';
  child.stdout.setEncoding('utf8').on('data', (text) => (raw += text));
  const screen = () => stripVTControlCharacters(raw).replaceAll('\r', '');
  const waitFor = (text: string) =>
    vi.waitFor(() => expect(screen()).toContain(text), { timeout: 60_000, interval: 10 });
  return {
    waitFor,
    async answer(question: string, keys: string) {
      await waitFor(question);
      child.stdin.write(keys);
    },
    async end() {
      const [status] = await closed;
      return { status, screen: screen() };
    },
  };
}
