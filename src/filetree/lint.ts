import type { RunContext } from '../core/context.ts';
import { hasErrors, type Diagnostic } from '../core/diagnostics.ts';
import { MODE } from '../git/listing.ts';
import { openRepository } from '../git/repository.ts';
import { warnIfInterrupted } from '../workspace/interrupted.ts';
import {
  addedItem,
  changedItem,
  describeDrift,
  type AddedItem,
  type ChangedItem,
  type DriftReport,
} from './drift/report.ts';
import { readContents } from './files/content.ts';
import type { ViewFile } from './files/view.ts';
import { draftFindings, draftsOf, driftProblems, missingManifest } from './drift/problems.ts';
import { readState } from './drift/state.ts';
import { findDrift, findGateDrift, untrackedPaths } from './drift/compare.ts';
import type { Drift } from './drift/model.ts';

export interface LintOptions {
  /** Judge the index, which is what a commit would hold. A change that leaves a file's purpose alone passes. */
  staged?: boolean;
  /** Fail on drafts too. */
  strict?: boolean;
}

export interface LintReport extends DriftReport {
  ok: boolean;
  added: AddedItem[];
  changed: ChangedItem[];
  /** With `staged`: the changed files that pass, because their purpose stayed. */
  settled: string[];
  drafts: string[];
  /** The manifest and its hash file, where they hold conflict markers. */
  conflicts: string[];
  untracked: string[];
  /** The same facts as messages with remedies. */
  findings: Diagnostic[];
}

async function linkTargets({
  view,
  added,
  changed,
}: Drift): Promise<Map<ViewFile, { symlink_target: string }>> {
  const links = [...added, ...changed.map(({ file }) => file)].filter(({ mode }) => mode === MODE.symlink);
  const targets = new Map<ViewFile, { symlink_target: string }>();
  for await (const [file, content] of readContents(view, links)) {
    if (content.kind === 'symlink') targets.set(file, { symlink_target: content.target });
  }
  return targets;
}

/** Compares the manifest with the files. It writes nothing and calls no model. */
export async function lintFiletree(
  context: RunContext,
  { staged, strict = false }: LintOptions = {},
): Promise<LintReport> {
  const repository = await openRepository(context);
  await warnIfInterrupted(repository, context);
  const state = await readState(repository, context, staged ? 'index' : 'worktree');
  const drift = await (staged ? findGateDrift : findDrift)(state, context);
  const { stored, added, changed } = drift;
  const drafts = draftsOf(drift);
  const findings = stored.exists
    ? [...driftProblems(drift).map(({ diagnostic }) => diagnostic), ...draftFindings(drift, drafts, strict)]
    : [missingManifest(drift, added.length > 0 ? 'error' : 'note')];
  const targets = await linkTargets(drift);
  return {
    ok: !hasErrors(findings),
    added: added.map((file) => ({ ...addedItem(file), ...targets.get(file) })),
    changed: changed.map((pair) => ({ ...changedItem(pair), ...targets.get(pair.file) })),
    ...describeDrift(drift, added.length + changed.length),
    settled: drift.settled.map(({ file }) => file.path),
    drafts: drafts.map(({ path }) => path),
    conflicts: stored.conflicts.map(({ path }) => path),
    untracked: untrackedPaths(drift),
    findings,
  };
}
