import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import {
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  writeSync,
} from 'node:fs';
import { hostname } from 'node:os';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { blocked, errorCode, explainFileError, type Blocked } from '../core/errors.ts';
import { attempt } from '../core/files.ts';
import { sha256 } from '../core/hash.ts';
import { locateProgram } from '../core/programs.ts';
import type { StateFolders } from '../git/state-folders.ts';

// Each contender writes a claim of its own, then looks for others. Removing a dead owner's claim therefore
// cannot race with a new owner, as taking over one shared lock file would.

// A process on another machine cannot be asked whether it lives.
const FOREIGN_CLAIM_LIFE_MS = 60 * 60 * 1000;

function thisHost(): string {
  return sha256(hostname()).slice(0, 8);
}

/** A process id means something only inside its PID namespace, and a sandbox has one of its own. */
function thisNamespace(): string {
  return attempt(() => readlinkSync('/proc/self/ns/pid'))?.replace(/\D/g, '') ?? '';
}

/** The same for every sandbox and container on one running Linux kernel. */
function thisKernel(): string | undefined {
  return attempt(() => readFileSync('/proc/sys/kernel/random/boot_id', 'latin1'));
}

/** Tells a process from a later one with the same id, where the system shows that. */
function birthOf(pid: number): string {
  const stat = attempt(() => readFileSync(`/proc/${pid}/stat`, 'latin1')) ?? '';
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return fields[0] === 'Z' ? 'dead' : (fields[19] ?? '');
}

/**
 * Node has no flock(2), so flock(1) locks a descriptor of ours. The kernel keeps that lock until we close the
 * descriptor or die. Returns whether it was free, or undefined where that cannot be told.
 */
function flock(descriptor: number, kind: '-x' | '-s'): boolean | undefined {
  const program = locateProgram('flock');
  if (!program) return undefined;
  const { status } = spawnSync(program, ['-n', kind, '3'], {
    stdio: ['ignore', 'ignore', 'ignore', descriptor],
  });
  return status === 0 || status === 1 ? status === 0 : undefined;
}

/** Asks the kernel, if the claim's content says that its owner locked it under this one. */
function isHeld(claim: string): boolean | undefined {
  const descriptor = openSync(claim, 'r');
  try {
    const isFree = readFileSync(descriptor, 'latin1') === thisKernel() ? flock(descriptor, '-s') : undefined;
    return isFree === undefined ? undefined : !isFree;
  } finally {
    closeSync(descriptor);
  }
}

function isLive(claim: string): boolean {
  // Release 0.1.0 names no namespace.
  const [pid, birth, host, , namespace = thisNamespace()] = basename(claim).split('-');
  if (host !== thisHost() || namespace !== thisNamespace()) {
    const madeAt = statSync(claim, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    return attempt(() => isHeld(claim)) ?? Date.now() - madeAt < FOREIGN_CLAIM_LIFE_MS;
  }
  try {
    process.kill(Number(pid), 0);
  } catch (error) {
    if (errorCode(error) !== 'EPERM') return false;
  }
  return [birth, ''].includes(birthOf(Number(pid)));
}

function claimsIn(state: StateFolders): string[] {
  return state.readable.flatMap((folder) =>
    (attempt(() => readdirSync(join(folder, 'lock'))) ?? []).map((name) => join(folder, 'lock', name)),
  );
}

export function isLocked(state: StateFolders): boolean {
  return claimsIn(state).some(isLive);
}

interface Lock {
  release(): void;
}

function makeClaim(folder: string, claim: string): Lock {
  try {
    mkdirSync(folder, { recursive: true });
    const descriptor = openSync(claim, 'w');
    const kernel = thisKernel();
    // On a full disk the claim stays empty, and still holds.
    if (kernel && flock(descriptor, '-x')) attempt(() => writeSync(descriptor, kernel));
    return {
      release() {
        closeSync(descriptor);
        rmSync(claim, { force: true });
      },
    };
  } catch (error) {
    throw explainFileError(error, 'write', folder);
  }
}

/** Clears the claims of dead processes on the way, where their folder can be written. */
function liveRival(state: StateFolders, claim: string): string | undefined {
  for (const other of claimsIn(state)) {
    if (basename(other) === basename(claim)) continue;
    if (isLive(other)) return other;
    attempt(() => rmSync(other));
  }
  return undefined;
}

export async function acquireLock(state: StateFolders, waitMs: number): Promise<Lock | Blocked> {
  const folder = join(state.writable, 'lock');
  const deadline = Date.now() + waitMs;
  for (;;) {
    const unique = randomBytes(4).toString('hex');
    const name = [process.pid, birthOf(process.pid), thisHost(), unique, thisNamespace()].join('-');
    const lock = makeClaim(folder, join(folder, name));
    const rival = liveRival(state, name);
    if (!rival) return lock;
    lock.release();
    if (Date.now() >= deadline) {
      return blocked(
        'locked',
        `Another wellkept run (process ${basename(rival).split('-')[0]}) is writing in this worktree.`,
        `Wait for it to finish. If none is running, delete ${rival}.`,
      );
    }
    await sleep(10 + Math.random() * 60);
  }
}
