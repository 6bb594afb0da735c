import type { RunContext } from '../core/context.ts';
import type { Blocked } from '../core/errors.ts';
import { openRepository } from '../git/repository.ts';
import { warnIfInterrupted } from '../workspace/interrupted.ts';
import { recoverFirst, writeFiles } from '../workspace/workspace.ts';
import { describeChange, planTarget, type InstalledFile } from './plan.ts';
import type { InstallTarget } from './targets.ts';

export interface InstallOptions {
  target: InstallTarget;
  remove?: boolean;
  /** Only say what would change. */
  preview?: boolean;
}

export interface InstallReport {
  status: 'SUCCESS' | 'PREVIEW' | 'NO_CHANGES';
  target: InstallTarget;
  files: InstalledFile[];
  notes: string[];
}

/** Sets up an agent or the git hook in this repository, or takes that back. All files change or none. */
export async function install(
  context: RunContext,
  { target, remove = false, preview = false }: InstallOptions,
): Promise<InstallReport | Blocked> {
  const repository = await openRepository(context);
  const unrecovered = await (preview ? warnIfInterrupted : recoverFirst)(repository, context);
  if (unrecovered) return unrecovered;

  const { changes, notes } = await planTarget(repository, target, remove);
  const files = changes.map((change) => describeChange(repository.root, change));
  if (files.length === 0) return { status: 'NO_CHANGES', target, files, notes };
  if (preview) return { status: 'PREVIEW', target, files, notes };
  const label = `install ${target}${remove ? ' --remove' : ''}`;
  return (
    (await writeFiles(repository, context, label, changes)) ?? { status: 'SUCCESS', target, files, notes }
  );
}
