import { isAbsolute, resolve } from 'node:path';
import { WellkeptError } from '../core/errors.ts';
import { unifiedDiff } from '../core/patch.ts';
import { relativePath } from '../core/paths.ts';
import { decodeText, encodeText } from '../core/text.ts';
import type { Repository } from '../git/repository.ts';
import { readTarget, resolveTarget, type FileChange } from '../workspace/target.ts';
import { AGENTS } from './agents.ts';
import { gitHookSteps } from './git-hook.ts';
import { findInvocation } from './invocation.ts';
import type { Step } from './step.ts';
import type { InstallTarget } from './targets.ts';

export interface InstalledFile {
  path: string;
  action: 'create' | 'change' | 'delete';
  diff: string;
}

function changeOf(root: string, path: string, steps: readonly Step[]): FileChange[] {
  const shown = relativePath(root, resolve(root, path));
  const before = readTarget(resolve(root, path), shown);
  const decoded = before && decodeText(before);
  if (before && !decoded)
    throw new WellkeptError(`${shown} is not UTF-8 or UTF-16 text.`, 'Save it as UTF-8.');
  const text = steps.reduce((content, step) => step.edit(content), decoded?.text);
  if (text === decoded?.text) return [];
  const after = text === undefined ? undefined : encodeText(text, decoded?.encoding);
  const change = { path, before, after, mode: steps[0]?.mode, namedByUser: isAbsolute(path) };
  // A preview refuses what the write would.
  resolveTarget(root, change);
  return [change];
}

/** Several steps may edit one file, each after the other. */
export function changesOf(root: string, steps: readonly Step[]): FileChange[] {
  return [...new Set(steps.map(({ path }) => path))].flatMap((path) =>
    changeOf(
      root,
      path,
      steps.filter((step) => step.path === path),
    ),
  );
}

export function describeChange(root: string, { path, before, after }: FileChange): InstalledFile {
  const shown = relativePath(root, resolve(root, path));
  const textOf = (bytes: Buffer | undefined): string => (bytes && decodeText(bytes)?.text) ?? '';
  const diff = unifiedDiff(shown, textOf(before), textOf(after));
  if (!before) return { path: shown, action: 'create', diff };
  return { path: shown, action: after ? 'change' : 'delete', diff };
}

/** What it takes to set a target up, or to `remove` it. */
export async function planTarget(
  repository: Repository,
  target: InstallTarget,
  remove: boolean,
): Promise<{ changes: FileChange[]; notes: string[] }> {
  const notes: string[] = [];
  const invocation = findInvocation(repository);
  const setup = { root: repository.root, invocation, remove, note: (message: string) => notes.push(message) };
  const steps = target === 'git-hook' ? await gitHookSteps(repository, setup) : AGENTS[target].steps(setup);
  const changes = changesOf(repository.root, steps);
  if (changes.length > 0 && invocation.kind === 'absolute' && !remove) {
    notes.push(
      'wellkept is neither on the PATH nor a dependency here, so these files name its path on this machine. Before you share them, install it in one of those ways and run this command again.',
    );
  }
  return { changes, notes };
}
