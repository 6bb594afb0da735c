import type { RunContext } from '../core/context.ts';
import type { Diagnostic } from '../core/diagnostics.ts';
import { WellkeptError } from '../core/errors.ts';
import { listSome } from '../core/text.ts';
import type { Change } from '../git/change.ts';
import type { Repository } from '../git/repository.ts';
import { readListing, toView, type ViewSource } from './files/view.ts';
import {
  draftFindings,
  draftsOf,
  driftProblems,
  missingManifest,
  type DriftProblem,
} from './drift/problems.ts';
import { readState } from './drift/state.ts';
import { findGateDrift } from './drift/compare.ts';
import type { Drift } from './drift/model.ts';

function sourceOf(change: Change | undefined): ViewSource {
  if (!change) return 'worktree';
  return change.kind === 'staged' ? 'index' : { commit: change.to };
}

/** Undefined where there was no manifest, or where the change repairs its settings. */
async function driftBefore(
  repository: Repository,
  { cwd }: RunContext,
  change: Change,
): Promise<Drift | undefined> {
  // The earlier settings' warnings are of no use now.
  const quiet = { cwd };
  try {
    const state = await readState(repository, quiet, { commit: change.from });
    return state.stored.exists ? await findGateDrift(state, quiet) : undefined;
  } catch (error) {
    if (error instanceof WellkeptError && !error.message.startsWith('git ')) return undefined;
    throw error;
  }
}

/** A file that has or lacks an entry is one fault, however it came about; an entry without a file is another. */
function faultOf({ diagnostic: { rule }, subject }: DriftProblem): string {
  return `${rule === 'removed-file' || rule === 'conflict' ? rule : 'file'} ${subject}`;
}

/**
 * The faults that a change is not to blame for. A first manifest describes the worktree, of which the commit may hold
 * only a part.
 */
async function knownFaults(
  drift: Drift,
  before: Drift | undefined,
  context: RunContext,
): Promise<Set<string>> {
  if (before || drift.view.source !== 'index') return new Set(before && driftProblems(before).map(faultOf));
  const problems = driftProblems(drift).filter(({ diagnostic }) => diagnostic.rule !== 'conflict');
  if (problems.length === 0) return new Set();
  const view = await toView(await readListing(drift.view.repository, 'worktree'));
  const onDisk = driftProblems(await findGateDrift({ ...drift, view }, context));
  const stale = new Set(onDisk.map(({ subject }) => subject));
  return new Set(problems.filter(({ subject }) => !stale.has(subject)).map(faultOf));
}

function earlierDriftNote(findings: readonly DriftProblem[], path: string): Diagnostic[] {
  const subjects = [...new Set(findings.map(({ subject }) => subject))];
  if (subjects.length === 0) return [];
  const message = `Was out of date before this change, for ${listSome(subjects)}.`;
  return [
    {
      job: 'filetree',
      severity: 'note',
      rule: 'earlier-drift',
      path,
      message,
      remedy: findings[0]?.diagnostic.remedy,
    },
  ];
}

function uncomparedNote({ uncompared, stored, view }: Drift): Diagnostic[] {
  if (uncompared.length === 0) return [];
  return [
    {
      job: 'filetree',
      severity: 'note',
      rule: 'earlier-drift',
      path: stored.files[0].path,
      message: `This clone lacks the content that was summarised for ${listSome(uncompared)}, so only later changes are checked.`,
      remedy: view.repository.isShallow
        ? 'Run `git fetch --unshallow`.'
        : 'Run `wellkept filetree update`, and review the drafts.',
    },
  ];
}

/** For `wellkept check`. With a change, only the drift and the drafts that it brings are errors. */
export async function filetreeDiagnostics(
  repository: Repository,
  context: RunContext,
  { change, strict = false }: { change: Change | undefined; strict?: boolean },
): Promise<Diagnostic[]> {
  const state = await readState(repository, context, sourceOf(change));
  if (!state.stored.exists) return [missingManifest(state, 'note')];
  const drift = await findGateDrift(state, context);
  const problems = driftProblems(drift);
  const drafts = draftsOf(drift);
  const mayFail = problems.length > 0 || (strict && drafts.length > 0);
  const before = change && mayFail ? await driftBefore(repository, context, change) : undefined;

  const known = await knownFaults(drift, before, context);
  const oldDrafts = new Set(strict && before ? draftsOf(before).map(({ path }) => path) : []);
  const fails = ({ path }: { path: string }): boolean => strict && !oldDrafts.has(path);
  return [
    ...problems.filter((finding) => !known.has(faultOf(finding))).map(({ diagnostic }) => diagnostic),
    ...earlierDriftNote(
      problems.filter((finding) => known.has(faultOf(finding))),
      state.stored.files[0].path,
    ),
    ...(change ? [] : uncomparedNote(drift)),
    ...draftFindings(drift, drafts.filter(fails), true),
    ...draftFindings(
      drift,
      drafts.filter((draft) => !fails(draft)),
      false,
    ),
  ];
}
