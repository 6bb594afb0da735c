import type { RunContext } from '../core/context.ts';
import type { Diagnostic } from '../core/diagnostics.ts';
import { WellkeptError } from '../core/errors.ts';
import { listSome } from '../core/text.ts';
import type { Change } from '../git/change.ts';
import type { Repository } from '../git/repository.ts';
import type { Source } from './files/view.ts';
import { draftFindings, draftsOf, driftFindings, missingManifest, type Finding } from './findings.ts';
import { takeSnapshot } from './snapshot.ts';
import { surveyFiles, type Survey } from './survey.ts';

function sourceOf(change: Change | undefined): Source {
  if (!change) return 'worktree';
  return change.kind === 'staged' ? 'index' : { commit: change.to };
}

/** Undefined where there was no manifest, or where the change repairs its settings. */
async function surveyBefore(
  repository: Repository,
  { cwd }: RunContext,
  change: Change,
): Promise<Survey | undefined> {
  // The earlier settings' warnings are of no use now.
  const quiet = { cwd };
  try {
    const snapshot = await takeSnapshot(repository, quiet, { commit: change.from }, 'differences');
    return snapshot.stored.exists ? await surveyFiles(snapshot, quiet) : undefined;
  } catch (error) {
    if (error instanceof WellkeptError && !error.message.startsWith('git ')) return undefined;
    throw error;
  }
}

/** A file that has or lacks an entry is one fault, however it came about; an entry without a file is another. */
function faultOf({ diagnostic: { rule }, subject }: Finding): string {
  return `${rule === 'removed-file' || rule === 'conflict' ? rule : 'file'} ${subject}`;
}

function earlierDriftNote(findings: readonly Finding[], path: string): Diagnostic[] {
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

/** For `wellkept check`. With a change, only the drift and the drafts that it brings are errors. */
export async function filetreeDiagnostics(
  repository: Repository,
  context: RunContext,
  { change, strict = false }: { change: Change | undefined; strict?: boolean },
): Promise<Diagnostic[]> {
  const snapshot = await takeSnapshot(repository, context, sourceOf(change), 'differences');
  if (!snapshot.stored.exists) return [missingManifest(snapshot, 'note')];
  const survey = await surveyFiles(snapshot, context);
  const drift = driftFindings(survey);
  const drafts = draftsOf(survey);
  const mayFail = drift.length > 0 || (strict && drafts.length > 0);
  const before = change && mayFail ? await surveyBefore(repository, context, change) : undefined;

  const known = new Set(before && driftFindings(before).map(faultOf));
  const oldDrafts = new Set(strict && before ? draftsOf(before).map(({ path }) => path) : []);
  const fails = ({ path }: { path: string }): boolean => strict && !oldDrafts.has(path);
  return [
    ...drift.filter((finding) => !known.has(faultOf(finding))).map(({ diagnostic }) => diagnostic),
    ...earlierDriftNote(
      drift.filter((finding) => known.has(faultOf(finding))),
      snapshot.stored.files[0].path,
    ),
    ...draftFindings(survey, drafts.filter(fails), true),
    ...draftFindings(
      survey,
      drafts.filter((draft) => !fails(draft)),
      false,
    ),
  ];
}
