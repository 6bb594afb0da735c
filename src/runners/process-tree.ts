import { spawn, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { locateProgram } from '../core/programs.ts';

type Lineage = [id: number, parent: number];

function lineageFromProc(id: string): Lineage[] {
  try {
    const stat = readFileSync(`/proc/${id}/stat`, 'latin1');
    return [[Number(id), Number(stat.slice(stat.lastIndexOf(')')).split(' ')[2])]];
  } catch {
    // It has ended since the listing.
    return [];
  }
}

function outputOf(name: string, args: readonly string[]): string {
  const program = locateProgram(name);
  return (program && spawnSync(program, args, { encoding: 'utf8', windowsHide: true }).stdout) ?? '';
}

function listProcesses(): Lineage[] {
  if (process.platform === 'linux') {
    return readdirSync('/proc').flatMap((name) => (/^\d+$/.test(name) ? lineageFromProc(name) : []));
  }
  const table = outputOf('ps', ['-A', '-o', 'pid=,ppid=']);
  return Array.from(table.matchAll(/(\d+) +(\d+)/g), ([, id, parent]) => [Number(id), Number(parent)]);
}

/** Ends what is left of the process group that `id` leads. */
export function endGroup(id: number): void {
  if (process.platform !== 'win32') kill(-id);
}

function kill(id: number): void {
  try {
    process.kill(id, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}

/** Ends a running process and its descendants, also those that left its group, as Gradle's do. */
export function endTree(id: number): void {
  if (process.platform === 'win32') {
    outputOf('taskkill', ['/pid', String(id), '/t', '/f']);
    return;
  }
  const processes = listProcesses();
  const tree = new Set([id]);
  for (const member of tree) {
    for (const [child, parent] of processes) if (parent === member) tree.add(child);
  }
  for (const member of tree) {
    endGroup(member);
    kill(member);
  }
}

// The second `read` returns when our end of the pipe closes, which happens however we die.
const WATCHDOG = `
end() { for child in $(pgrep -P "$1"); do end "$child"; done; kill -s KILL -- "-$1" "$1"; }
read -r id && { read -r never; end "$id"; }`;

/** Ends a test's processes if wellkept is killed, when none of our code can run. Windows ends a child by itself. */
export function startWatchdog(): { watch(id: number): void; dismiss(): void } | undefined {
  if (process.platform === 'win32') return undefined;
  const shell = spawn('/bin/sh', ['-c', WATCHDOG], {
    cwd: '/',
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  // Without a shell, the test merely runs unwatched.
  shell.on('error', () => {});
  shell.stdin.on('error', () => {});
  return { watch: (id) => void shell.stdin.write(`${id}\n`), dismiss: () => void shell.kill('SIGKILL') };
}
