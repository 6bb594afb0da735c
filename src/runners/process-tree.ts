import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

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

function listProcesses(): Lineage[] {
  if (process.platform === 'linux') {
    return readdirSync('/proc').flatMap((name) => (/^\d+$/.test(name) ? lineageFromProc(name) : []));
  }
  const table = spawnSync('ps', ['-A', '-o', 'pid=,ppid='], { encoding: 'utf8' }).stdout ?? '';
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
    spawnSync('taskkill', ['/pid', String(id), '/t', '/f'], { windowsHide: true });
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
