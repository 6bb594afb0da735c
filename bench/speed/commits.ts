// Real agent commits, each staged in a checkout whose caches are as the commit before left them.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, rmSync, writeFileSync } from 'node:fs';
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

const stagedTree = (root: string): string => git(root, 'write-tree', '--missing-ok');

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

/** Leaves the commit staged, with all three jobs set up at its parent. */
function stageCommit(clones: string, { repo, sha }: PublicCommit): string {
  const root = stagedCheckout(clones, { repo, sha: `${sha}^` }, 'speed');
  const isDone = join(root, '.git/staged');
  if (existsSync(isDone)) return root;
  writeFileSync(join(root, '.wellkept.json'), '{ "hooks": { "stop": true } }\n');
  stageManifest(root, 'init', '--no-wire', '--force');
  git(root, 'update-ref', 'HEAD', git(root, 'commit-tree', '-p', 'HEAD', '-m', 'Parent', stagedTree(root)));
  stageNext(root, `${sha}^`, sha);
  stageManifest(root, 'update', '--staged');
  writeFileSync(isDone, '');
  return root;
}

/** Steps back to check the parent as its own commit was checked. Returns a copy of the state that this leaves. */
function warmUp(root: string): string {
  const [state, warm] = [join(root, '.git/wellkept'), join(root, '.git/warm')];
  const [parent, staged] = [git(root, 'rev-parse', 'HEAD'), stagedTree(root)];
  for (const folder of [state, warm]) rmSync(folder, { recursive: true, force: true });
  git(root, 'update-ref', 'HEAD', `${parent}^`);
  stageNext(root, staged, parent);
  finishIndex(root);
  execute(wellkept(root, 'check', '--staged'));
  git(root, 'update-ref', 'HEAD', parent);
  stageNext(root, parent, staged);
  cpSync(state, warm, { recursive: true, preserveTimestamps: true });
  return warm;
}

function timeCommit(clones: string, commit: PublicCommit): CommitTimes {
  const root = stageCommit(clones, commit);
  const warm = warmUp(root);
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
