import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { RunContext } from '../core/context.ts';
import { WellkeptError, type Blocked } from '../core/errors.ts';
import type { Judge } from '../core/questions.ts';
import { openRepository } from '../git/repository.ts';
import { loadFiletreeConfig } from './config.ts';
import { fillIds, readView } from './files/view.ts';
import { realPathOf } from './manifest/store.ts';
import type { Revision } from './revision.ts';
import { takeSnapshot } from './snapshot.ts';
import { surveyFiles, type Survey } from './survey.ts';
import { synchronise, type SyncReport } from './sync.ts';
import { unwiredFiles, wireState, wiringChanges, type RuleFile, type WireState } from './wire.ts';

export interface InitOptions {
  /** Start again although a manifest exists. */
  force?: boolean;
  /** Add a section on the manifest to CLAUDE.md and AGENTS.md, where they exist and lack one. */
  wire?: boolean;
  /** Writes the summaries in place of drafting them. */
  judge?: Judge;
}

export interface InitReport extends SyncReport {
  /** The rule files that got the section. */
  wired: string[];
  /** The rule files that still lack it. */
  unwired: string[];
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

/** A wired file is entered with its new hash, or the first `lint` would find it changed. */
async function rehash(
  { view: { repository } }: Survey,
  revision: Revision,
  wired: readonly string[],
): Promise<void> {
  const paths = wired.map((path) => realPathOf(repository.root, path));
  const view = await readView(repository, 'worktree');
  const files = view.files.filter(({ path }) => paths.includes(path));
  await fillIds(view, files);
  for (const file of files) {
    const entry = revision.entries.get(file.path);
    if (entry) revision.set(file, entry.summary, entry);
  }
}

/** Writes a new manifest. */
export async function initFiletree(
  context: RunContext,
  { force, wire, judge }: InitOptions = {},
): Promise<InitReport | Blocked> {
  const repository = await openRepository(context);
  let wired: string[] = [];
  const report = await synchronise(repository, context, {
    label: 'filetree init',
    judge,
    survey: async (surveying) => {
      const snapshot = await takeSnapshot(repository, surveying, 'worktree', { fresh: true });
      if (!snapshot.stored.exists || force) return surveyFiles(snapshot, surveying);
      throw new WellkeptError(
        `${snapshot.config.manifest_path} exists already.`,
        'Run `wellkept filetree update` to keep its summaries, or `wellkept filetree init --force` to start again.',
      );
    },
    finish: async (survey, revision, language, transaction) => {
      const changes = wire
        ? wiringChanges(repository.root, survey.config.manifest_path, language.code, context)
        : [];
      wired = changes.map(({ path }) => path);
      const refusal = transaction.put(changes);
      if (!refusal && wired.length > 0) await rehash(survey, revision, wired);
      return refusal;
    },
  });
  if (report.status === 'BLOCKED') return report;
  return { ...report, wired, unwired: unwiredFiles(repository.root, report.manifest_path) };
}
