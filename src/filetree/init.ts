import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { warn, type RunContext } from '../core/context.ts';
import { WellkeptError, type Blocked } from '../core/errors.ts';
import { openRepository, type Repository } from '../git/repository.ts';
import type { FileChange } from '../workspace/target.ts';
import { loadFiletreeConfig } from './config.ts';
import { readState } from './drift/state.ts';
import { findDrift } from './drift/compare.ts';
import type { Drift } from './drift/model.ts';
import { driftToUpdate } from './update.ts';
import { planWrite, writeManifest, type InitOrUpdateOptions, type SyncReport } from './write.ts';
import { unwiredFiles, wireState, type WirableFile, type WireState } from './manifest/wiring.ts';

export interface InitOptions extends InitOrUpdateOptions {
  /** Start again although a manifest exists. */
  force?: boolean;
}

export type WireTargets = { manifest_path: string; manifest_exists: boolean; unwired: string[] } & Record<
  WirableFile,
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

async function driftFromNothing(repository: Repository, context: RunContext, force = false): Promise<Drift> {
  const state = await readState(repository, context, 'worktree', 'none');
  if (!state.stored.exists || force) return findDrift(state, context);
  throw new WellkeptError(
    `${state.config.manifest_path} exists already.`,
    'Run `wellkept filetree update` to keep its summaries, or `wellkept filetree init --force` to start again.',
  );
}

/** What `init` would write or, where there is a manifest already, `update`. */
export async function manifestChanges(
  repository: Repository,
  context: RunContext,
  { wire }: Pick<InitOptions, 'wire'> = {},
): Promise<FileChange[]> {
  const { manifest_exists } = await inspectWiring(context);
  const drift = await (manifest_exists ? driftToUpdate : driftFromNothing)(repository, context, false);
  const { changes, summarised } = await planWrite(drift, context, { wire });
  for (const { path, summary } of summarised.next.dropped())
    warn(context, `The summary of ${path} leaves the manifest: ${summary}`);
  return changes;
}

/** Writes a new manifest. */
export async function initFiletree(
  context: RunContext,
  { force, wire, judge }: InitOptions = {},
): Promise<SyncReport | Blocked> {
  const repository = await openRepository(context);
  return writeManifest(repository, context, {
    label: 'filetree init',
    wire,
    judge,
    drift: (finding) => driftFromNothing(repository, finding, force),
  });
}
