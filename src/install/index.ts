import { isAbsolute, resolve } from 'node:path';
import type { RunContext } from '../core/context.ts';
import { WellkeptError, type Blocked } from '../core/errors.ts';
import { unifiedDiff } from '../core/patch.ts';
import { relativePath } from '../core/paths.ts';
import { decodeText, encodeText } from '../core/text.ts';
import { openRepository } from '../git/repository.ts';
import { warnIfInterrupted } from '../workspace/interrupted.ts';
import { readTarget, resolveTarget, type FileChange } from '../workspace/target.ts';
import { recoverFirst, writeFiles } from '../workspace/workspace.ts';
import { AGENTS } from './agents.ts';
import { gitHookSteps } from './git-hook.ts';
import { findInvocation } from './invocation.ts';
import type { Step } from './step.ts';
import type { Target } from './targets.ts';

export interface InstallOptions {
  target: Target;
  remove?: boolean;
  /** Only say what would change. */
  preview?: boolean;
}

export interface InstalledFile {
  path: string;
  action: 'create' | 'change' | 'delete';
  diff: string;
}

export interface InstallReport {
  status: 'SUCCESS' | 'PREVIEW' | 'NO_CHANGES';
  target: Target;
  files: InstalledFile[];
  notes: string[];
}

function plan(root: string, { path, edit, mode }: Step): { change: FileChange; file: InstalledFile }[] {
  const shown = relativePath(root, resolve(root, path));
  const before = readTarget(resolve(root, path), shown);
  const decoded = before && decodeText(before);
  if (before && !decoded)
    throw new WellkeptError(`${shown} is not UTF-8 or UTF-16 text.`, 'Save it as UTF-8.');
  const text = edit(decoded?.text);
  if (text === decoded?.text) return [];
  const after = text === undefined ? undefined : encodeText(text, decoded?.encoding);
  const change = { path, before, after, mode, namedByUser: isAbsolute(path) };
  // A preview refuses what the write would.
  resolveTarget(root, change);
  const diff = unifiedDiff(shown, decoded?.text ?? '', text ?? '');
  if (!before) return [{ change, file: { path: shown, action: 'create', diff } }];
  return [{ change, file: { path: shown, action: after ? 'change' : 'delete', diff } }];
}

/** Sets up an agent or the git hook in this repository, or takes that back. All files change or none. */
export async function install(
  context: RunContext,
  { target, remove = false, preview = false }: InstallOptions,
): Promise<InstallReport | Blocked> {
  const repository = await openRepository(context);
  const unrecovered = await (preview ? warnIfInterrupted : recoverFirst)(repository, context);
  if (unrecovered) return unrecovered;

  const notes: string[] = [];
  const invocation = findInvocation(repository);
  const setup = { invocation, remove, note: (message: string) => notes.push(message) };
  const steps = target === 'git-hook' ? await gitHookSteps(repository, setup) : AGENTS[target](setup);
  const planned = steps.flatMap((step) => plan(repository.root, step));
  const files = planned.map(({ file }) => file);
  if (files.length === 0) return { status: 'NO_CHANGES', target, files, notes };
  if (invocation.kind === 'absolute' && !remove) {
    notes.push(
      'wellkept is neither on the PATH nor a dependency here, so these files name its path on this machine. Before you share them, install it in one of those ways and run this command again.',
    );
  }
  if (preview) return { status: 'PREVIEW', target, files, notes };
  const label = `install ${target}${remove ? ' --remove' : ''}`;
  const changes = planned.map(({ change }) => change);
  return (
    (await writeFiles(repository, context, label, changes)) ?? { status: 'SUCCESS', target, files, notes }
  );
}
