// Real agent commits, each staged in a checkout whose caches are as the commit before left them.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { agentCommits, stagedCheckout, type PublicCommit } from '../support/checkouts.ts';
import { git } from './fixtures.ts';
import { BARE_NODE, execute, timeTogether, wellkept, type Command } from './measure.ts';

/** Multiples of `node -e 0`. */
export interface CommitTimes {
  name: string;
  first: number;
  second: number;
  endOfTurn: number;
}

const ROUNDS = 5;

/** Git fails if the clone leaves out a large file, and writes the others all the same. */
function stageNext(root: string, from: string, to: string): void {
  git(root, 'read-tree', '-i', '-m', from, to);
  spawnSync('git', ['checkout-index', '--all', '--force', '--index'], { cwd: root });
  git(root, 'clean', '--force', '-d', '--quiet');
}

function stageManifest(root: string, ...command: string[]): void {
  execute(wellkept(root, 'filetree', ...command));
  git(root, 'add', '--force', 'FILETREE.md', 'FILETREE.hash.json', '.wellkept.json');
}

/** A hook indexes only for a moment, so one run may not finish what the commits of earlier days would have. */
function finishIndex(root: string): void {
  writeFileSync(join(root, 'scratch.py'), 'pass\n');
  execute(wellkept(root, 'deslop', '--check', '--uncommitted', '--path', 'scratch.py'));
  rmSync(join(root, 'scratch.py'));
}

/** All three jobs are set up at the parent, which is checked as its own commit was. Returns a copy of the state then. */
function prepare(clones: string, { repo, sha }: PublicCommit): { root: string; warm: string } {
  const root = stagedCheckout(clones, { repo, sha: `${sha}^` }, 'speed');
  const [state, warm] = [join(root, '.git/wellkept'), join(root, '.git/warm')];
  if (existsSync(warm)) return { root, warm };
  writeFileSync(join(root, '.wellkept.json'), '{ "hooks": { "stop": true } }\n');
  stageManifest(root, 'init', '--no-wire', '--force');
  finishIndex(root);
  execute(wellkept(root, 'check', '--staged'));
  git(root, 'commit', '--quiet', '--no-verify', '-m', 'Parent');
  stageNext(root, `${sha}^`, sha);
  stageManifest(root, 'update', '--staged');
  mkdirSync(state, { recursive: true });
  cpSync(state, warm, { recursive: true, preserveTimestamps: true });
  return { root, warm };
}

function timeCommit(clones: string, commit: PublicCommit): CommitTimes {
  const { root, warm } = prepare(clones, commit);
  const restore = (): void => {
    rmSync(join(root, '.git/wellkept'), { recursive: true, force: true });
    cpSync(warm, join(root, '.git/wellkept'), { recursive: true, preserveTimestamps: true });
  };
  const hook = (name: string): Command => ({
    ...wellkept(root, 'hook'),
    input: JSON.stringify({ cwd: root, session_id: 'bench', hook_event_name: name }),
  });
  const check = wellkept(root, 'check', '--staged');
  const [first, second, endOfTurn, node] = timeTogether(
    ROUNDS,
    { ...check, before: restore },
    check,
    { ...hook('Stop'), before: () => execute(hook('UserPromptSubmit')) },
    BARE_NODE,
  );
  const name = `${commit.repo}@${commit.sha.slice(0, 8)}`;
  return { name, first: first / node, second: second / node, endOfTurn: endOfTurn / node };
}

export function timeAgentCommits(clones: string): CommitTimes[] {
  return agentCommits().map((commit) => {
    const times = timeCommit(clones, commit);
    console.error(
      times.name,
      ...[times.first, times.second, times.endOfTurn].map((ratio) => ratio.toFixed(1)),
    );
    return times;
  });
}
