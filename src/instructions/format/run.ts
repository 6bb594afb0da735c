import type { RunContext } from '../../core/context.ts';
import { blocked, isBlocked, type Blocked } from '../../core/errors.ts';
import type { Judge } from '../../questions/judge.ts';
import { encodeText } from '../../core/text.ts';
import { warnIfInterrupted } from '../../workspace/interrupted.ts';
import { discover, resolveScope, type ScopeOptions } from '../files/discover.ts';
import { openProject, type Project } from '../files/project.ts';
import { changedFiles, draftFiles, withDecisions, type Draft, type FileDraft } from './draft.ts';
import { describeDraft, reportOf, type FormatReport, type FormatSummary } from './report.ts';
import { resolveStyle, type StyleOptions } from './style.ts';

export interface FormatOptions extends ScopeOptions, StyleOptions {
  /** Without it, the report is a preview. */
  write?: boolean;
  /** Decides the doubtful bullets. */
  judge?: Judge;
}

/** A command that may write takes back an interrupted write before it reads. Any other only warns. */
export async function settle(
  { repository }: Project,
  context: RunContext,
  mayWrite = false,
): Promise<Blocked | undefined> {
  if (!repository) return undefined;
  if (mayWrite) return (await import('../../workspace/workspace.ts')).recoverFirst(repository, context);
  await warnIfInterrupted(repository, context);
  return undefined;
}

/** Works out the changes and writes nothing yet. */
export async function draftRules(context: RunContext, options: FormatOptions): Promise<Draft | Blocked> {
  const project = await openProject(context);
  const style = resolveStyle(options, project.settings);
  const scope = resolveScope(project, context, options);
  const refusal = await settle(project, context, options.write);
  if (refusal) return refusal;
  const draft = draftFiles(project, context, await discover(project, scope), style);
  const { decideWithModel, decisionsFor, openSaved } = await import('./saved.ts');
  const saved = openSaved(project, context);
  if (!options.judge) {
    // A saved cut was meant for `apply`, where it is previewed. A saved "keep" only spares a suggestion.
    return {
      ...draft,
      decisions: new Map([...decisionsFor(draft, saved)].filter(([, decision]) => decision === 'keep')),
    };
  }
  const model = await decideWithModel(options.judge, draft, saved);
  if (context.signal?.aborted) {
    return blocked(
      'interrupted',
      'The run was interrupted, and no file was changed.',
      'Run the command again: the answers so far are saved.',
    );
  }
  return { ...withDecisions(draft, decisionsFor(draft, saved)), model };
}

/** Which files would change, as quickly as that can be told. It makes no suggestions. */
export async function checkFormat(
  context: RunContext,
  options: ScopeOptions & StyleOptions,
): Promise<FormatSummary> {
  const project = await openProject(context);
  const style = resolveStyle(options, project.settings);
  const found = await discover(project, resolveScope(project, context, options));
  await settle(project, context);
  return describeDraft(draftFiles(project, context, found, style, true));
}

/** Writes every file, or none if one was edited since it was read. */
export async function writeTexts(
  { root, repository }: Project,
  context: RunContext,
  label: string,
  files: readonly {
    file: Pick<FileDraft['file'], 'path' | 'encoding' | 'namedByUser'> & { bytes: Buffer | undefined };
    after: string;
  }[],
): Promise<Blocked | undefined> {
  const changes = files.map(({ file, after }) => ({
    path: file.path,
    before: file.bytes,
    after: encodeText(after, file.encoding),
    namedByUser: file.namedByUser,
  }));
  if (repository)
    return (await import('../../workspace/workspace.ts')).writeFiles(repository, context, label, changes);
  context.beforeWrite?.();
  return (await import('../../workspace/target.ts')).writeWithoutJournal(root, changes);
}

/** Moves the changed files that cannot be written to `skipped`. If that is all of them, the write says why instead. */
export async function skipUnwritable<
  Plan extends Pick<Draft, 'project' | 'skipped'> & {
    files: readonly Pick<FileDraft, 'file' | 'before' | 'after'>[];
  },
>(plan: Plan): Promise<Plan> {
  const { findUnwritable } = await import('../../workspace/target.ts');
  const changed = plan.files.filter(({ before, after }) => before !== after).map(({ file }) => file.path);
  const unwritable = findUnwritable(plan.project.root, changed);
  if (unwritable.length === changed.length) return plan;
  const files = plan.files.filter(({ file }) => !unwritable.some(({ path }) => path === file.path));
  return { ...plan, files, skipped: [...plan.skipped, ...unwritable] };
}

export async function writeDraft(
  planned: Draft,
  context: RunContext,
  label: string,
): Promise<FormatReport | Blocked> {
  const draft = await skipUnwritable(planned);
  const report = reportOf(draft);
  const files = changedFiles(draft);
  if (files.length === 0) return report;
  return (await writeTexts(draft.project, context, label, files)) ?? { ...report, status: 'SUCCESS' };
}

/** Formats rule files without changing a word. */
export async function formatRules(
  context: RunContext,
  options: FormatOptions = {},
): Promise<FormatReport | Blocked> {
  const draft = await draftRules(context, options);
  if (isBlocked(draft)) return draft;
  return options.write ? writeDraft(draft, context, 'rules format') : reportOf(draft);
}
