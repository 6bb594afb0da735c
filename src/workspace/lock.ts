import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { blocked, errorCode, explainFileError, type Blocked } from '../core/errors.ts';
import { sha256 } from '../core/hash.ts';

// Each contender writes a claim of its own, then looks for others. Removing a dead owner's claim therefore
// cannot race with a new owner, as taking over one shared lock file would.

// A process on another machine or in another container cannot be asked whether it lives.
const FOREIGN_CLAIM_LIFE_MS = 60 * 60 * 1000;

function thisHost(): string {
  return sha256(hostname()).slice(0, 8);
}

/** Tells a process from a later one with the same id, where the system shows that. */
function birthOf(pid: number): string {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return fields[0] === 'Z' ? 'dead' : (fields[19] ?? '');
  } catch {
    return '';
  }
}

function isLive(folder: string, claim: string): boolean {
  const [pid, birth, host] = claim.split('-');
  if (host !== thisHost()) {
    const stats = statSync(join(folder, claim), { throwIfNoEntry: false });
    return stats !== undefined && Date.now() - stats.mtimeMs < FOREIGN_CLAIM_LIFE_MS;
  }
  try {
    process.kill(Number(pid), 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
  return birthOf(Number(pid)) === birth;
}

function claimsIn(folder: string): string[] {
  return statSync(folder, { throwIfNoEntry: false }) ? readdirSync(folder) : [];
}

export function isLocked(stateDir: string): boolean {
  const folder = join(stateDir, 'lock');
  return claimsIn(folder).some((claim) => isLive(folder, claim));
}

/** Makes the claim, and withdraws it if a live rival has one. Returns that rival. */
function contend(folder: string, claim: string): string | undefined {
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, claim), '');
    for (const other of claimsIn(folder)) {
      if (other === claim) continue;
      const live = isLive(folder, other);
      rmSync(join(folder, live ? claim : other), { force: true });
      if (live) return other;
    }
    return undefined;
  } catch (error) {
    throw explainFileError(error, 'write', folder);
  }
}

export async function acquireLock(stateDir: string, waitMs: number): Promise<{ release(): void } | Blocked> {
  const folder = join(stateDir, 'lock');
  const claim = [process.pid, birthOf(process.pid), thisHost(), randomBytes(4).toString('hex')].join('-');
  const deadline = Date.now() + waitMs;
  for (;;) {
    const rival = contend(folder, claim);
    if (!rival) return { release: () => rmSync(join(folder, claim), { force: true }) };
    if (Date.now() >= deadline) {
      return blocked(
        'locked',
        `Another wellkept run (process ${rival.split('-')[0]}) is writing in this worktree.`,
        `Wait for it to finish. If none is running, delete ${join(folder, rival)}.`,
      );
    }
    await sleep(10 + Math.random() * 60);
  }
}
