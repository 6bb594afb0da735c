import type { RunContext } from '../core/context.ts';
import type { SkippedFile } from '../core/diagnostics.ts';
import { applyEdits, overlaps, sortSpans, type Edit } from '../core/edits.ts';
import { isBlocked, type Blocked } from '../core/errors.ts';
import { checkReportOf, type CheckFinding } from './check.ts';
import { isForeign, resolveScope, type ScopeOptions } from './files/discover.ts';
import { openProject, type Project } from './files/project.ts';
import type { InstructionFile } from './files/rule-file.ts';
import { patchOf } from './format/report.ts';
import { settle, skipUnwritable, writeTexts } from './format/run.ts';
import { inspect, openWorktree, type CheckedProblem } from './inspect.ts';

export interface FixOptions extends ScopeOptions {
  /** Without it, the report is a preview. */
  write?: boolean;
}

/** The references that one event in the project made stale. */
export interface FixGroup {
  cause: string;
  references: { path: string; line: number; from: string; to: string }[];
}

export interface RulesFixReport {
  /** `FINDINGS` is a preview of changes, `SUCCESS` says that they were written, and `CLEAN` that there are none. */
  status: 'NO_FILES' | 'CLEAN' | 'FINDINGS' | 'SUCCESS';
  /** The number of instruction files that were read. */
  examined: number;
  /** Those that change, each with its number of references. */
  files: { path: string; references: number }[];
  fixes: FixGroup[];
  /** The findings of `rules check` that need their author. */
  remaining: CheckFinding[];
  unchecked: string[];
  skipped: SkippedFile[];
  diff: string;
}

type Fix = Edit & Pick<CheckedProblem, 'line'> & { cause: string };

/** One file's result, not yet written. */
export interface FileFix {
  file: InstructionFile;
  before: string;
  after: string;
  edits: Fix[];
}

export interface FixDraft extends Pick<RulesFixReport, 'examined' | 'remaining' | 'unchecked' | 'skipped'> {
  project: Project;
  files: FileFix[];
}

function fixOf(file: InstructionFile, problems: readonly CheckedProblem[]): FileFix {
  const wanted = problems.flatMap(({ path, line, edit, cause, message }) =>
    edit && path === file.path ? { ...edit, line, cause: cause ?? message.replace(/\.$/, '') } : [],
  );
  const edits: Fix[] = [];
  for (const edit of sortSpans(wanted))
    if (!edits.slice(-1).some((last) => overlaps(last, edit))) edits.push(edit);
  return { file, before: file.outline.text, after: applyEdits(file.outline.text, edits), edits };
}

/** Works out the changes and writes nothing yet. */
export async function draftFixes(context: RunContext, options: FixOptions): Promise<FixDraft | Blocked> {
  const project = await openProject(context);
  const scope = resolveScope(project, context, options);
  const refusal = await settle(project, context, options.write);
  if (refusal) return refusal;
  const foreign = scope.filter((path) => isForeign(project, path));
  const inspection = await openWorktree(
    project,
    scope.filter((path) => !foreign.includes(path)),
  );
  // A document that a file of the scope leads to is checked with it, but is written only if it lies there too.
  const isInScope = (name: string): boolean =>
    scope.some((path) => path === '' || `${name}/`.startsWith(`${path}/`));
  const writable = inspection.files.filter(({ path, names }) => [path, ...names].some(isInScope));
  const problems = await inspect(inspection);
  const files = writable.map((file) => fixOf(file, problems)).filter(({ edits }) => edits.length > 0);
  const left = problems.filter(({ path, edit }) => !edit || !files.some(({ file }) => file.path === path));
  const { examined, findings: remaining, unchecked, skipped } = checkReportOf(inspection, left, foreign);
  return { project, files, examined, remaining, unchecked, skipped };
}

export function fixReportOf({ files, examined, remaining, unchecked, skipped }: FixDraft): RulesFixReport {
  const groups = new Map<string, FixGroup>();
  for (const { file, before, edits } of files) {
    for (const { cause, line, start, end, text } of edits) {
      const group = groups.get(cause) ?? { cause, references: [] };
      group.references.push({ path: file.path, line, from: before.slice(start, end), to: text });
      groups.set(cause, group);
    }
  }
  const otherStatus = examined + skipped.length === 0 ? 'NO_FILES' : 'CLEAN';
  return {
    status: files.length > 0 ? 'FINDINGS' : otherStatus,
    examined,
    files: files.map(({ file, edits }) => ({ path: file.path, references: edits.length })),
    fixes: [...groups.values()].sort((a, b) => b.references.length - a.references.length),
    remaining,
    unchecked,
    skipped,
    // The diff comes last, because a host that cuts a long output keeps its start.
    diff: files.map(patchOf).join(''),
  };
}

/** Writes every changed file, or none if one was edited since it was read. */
export async function writeFixes(planned: FixDraft, context: RunContext): Promise<RulesFixReport | Blocked> {
  const draft = await skipUnwritable(planned);
  const report = fixReportOf(draft);
  if (draft.files.length === 0) return report;
  return (
    (await writeTexts(draft.project, context, 'rules fix', draft.files)) ?? { ...report, status: 'SUCCESS' }
  );
}

/** Rewrites the stale references whose new name is certain, and changes no other byte. */
export async function fixRules(
  context: RunContext,
  options: FixOptions = {},
): Promise<RulesFixReport | Blocked> {
  const draft = await draftFixes(context, options);
  if (isBlocked(draft)) return draft;
  return options.write ? writeFixes(draft, context) : fixReportOf(draft);
}
