import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { RunContext } from '../core/context.ts';
import { WellkeptError, type Blocked } from '../core/errors.ts';
import { openRepository } from '../git/repository.ts';
import { loadFiletreeConfig } from './config.ts';
import { takeSnapshot } from './snapshot.ts';
import { surveyFiles } from './survey.ts';
import { synchronise, type SyncOptions, type SyncReport } from './sync.ts';
import { unwiredFiles, wireState, type RuleFile, type WireState } from './wire.ts';

export interface InitOptions extends SyncOptions {
  /** Start again although a manifest exists. */
  force?: boolean;
}

export type WireTargets = { manifest_path: string; manifest_exists: boolean; unwired: string[] } & Record<
  RuleFile,
  WireState
>;

/** What `init` would find: whether it would overwrite a manifest, and which rule files mention it. */
export async function inspectWiring(context: RunContext): Promise<WireTargets> {
  const { root } = await openRepository(context);
  const { manifest_path } = await loadFiletreeConfig(root, context);
  return {
    manifest_path,
    manifest_exists: existsSync(join(root, manifest_path)),
    'CLAUDE.md': wireState(root, 'CLAUDE.md', manifest_path),
    'AGENTS.md': wireState(root, 'AGENTS.md', manifest_path),
    unwired: unwiredFiles(root, manifest_path),
  };
}

/** Writes a new manifest. */
export async function initFiletree(
  context: RunContext,
  { force, wire, judge }: InitOptions = {},
): Promise<SyncReport | Blocked> {
  const repository = await openRepository(context);
  return synchronise(repository, context, {
    label: 'filetree init',
    wire,
    judge,
    survey: async (surveying) => {
      const snapshot = await takeSnapshot(repository, surveying, 'worktree', 'none');
      if (!snapshot.stored.exists || force) return surveyFiles(snapshot, surveying);
      throw new WellkeptError(
        `${snapshot.config.manifest_path} exists already.`,
        'Run `wellkept filetree update` to keep its summaries, or `wellkept filetree init --force` to start again.',
      );
    },
  });
}
