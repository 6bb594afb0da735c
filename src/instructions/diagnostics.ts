import type { RunContext } from '../core/context.ts';
import type { Diagnostic } from '../core/diagnostics.ts';
import type { Change } from '../git/change.ts';
import { listChanges, type ChangedFile } from '../git/diff.ts';
import { listIndex, listTree, MODE, type TreeEntry } from '../git/listing.ts';
import { mergedCommit, type Repository } from '../git/repository.ts';
import { remedyFor, withExcerpts } from './check.ts';
import {
  findingDiagnostic,
  pathArgument,
  skippedDiagnostic,
  uncheckedDiagnostic,
  unformattedDiagnostic,
} from './describe.ts';
import { blobReader, GitTree } from './files/git-tree.ts';
import { openProject, type Project } from './files/project.ts';
import { readInstructions } from './files/read.ts';
import { GENERATED, type FoundFile } from './files/rule-file.ts';
import type { Tree } from './files/tree.ts';
import { draftParsed } from './format/draft.ts';
import { summarise, type FormattedFile } from './format/report.ts';
import { resolveStyle } from './format/style.ts';
import { inspect, oncePerLine, openWorktree, whatIsUnchecked, type CheckedProblem } from './inspect.ts';
import type { Check, Inspection } from './inspection.ts';
import { History } from './references/history.ts';
import { StandingNotes } from './standing.ts';

/** The rule files of one tree, parsed once for both formatting and checking. */
interface Survey extends Inspection {
  unformatted: FormattedFile[];
}

const NOT_SET_UP: Diagnostic = {
  job: 'rules',
  severity: 'note',
  rule: 'not-set-up',
  message: 'No rule files found.',
};

function survey(project: Project, inspection: Inspection): Survey {
  const style = resolveStyle({}, project.settings);
  const drafts = inspection.files
    .filter(({ kind }) => kind === 'rule')
    .map((file) => draftParsed(file, style, { isCheck: true }));
  return {
    ...inspection,
    skipped: [...inspection.skipped, ...drafts.filter((draft) => 'reason' in draft)],
    unformatted: drafts.flatMap((draft) =>
      'edits' in draft && draft.edits.length > 0 ? summarise(draft) : [],
    ),
  };
}

async function entriesAfter(repository: Repository, change: Change): Promise<TreeEntry[]> {
  if (change.kind === 'base') return listTree(repository, change.to);
  // Of an unmerged file, our side.
  return (await listIndex(repository)).filter(({ stage }) => stage === 0 || stage === 2);
}

/** Tells what was there before the change. */
interface Baseline {
  wasUnformatted(file: FormattedFile): boolean;
  hadProblem(problem: CheckedProblem): boolean;
}

const ALL_NEW: Baseline = { wasUnformatted: () => false, hadProblem: () => false };
const ALL_OLD: Baseline = { wasUnformatted: () => true, hadProblem: () => true };

async function baselineOf(
  changes: readonly ChangedFile[],
  before: Survey,
  checks: readonly Check[],
): Promise<Baseline> {
  const oldPaths = new Map(changes.map(({ path, before: old }) => [path, old?.path ?? path]));
  const unformatted = new Set(before.unformatted.map(({ path }) => path));
  const keyOf = ({ check, subject }: CheckedProblem, path: string): string =>
    [path, check.name, subject].join('\0');
  const problems = new Set(
    (checks.length > 0 ? await inspect(before, checks) : []).map((problem) => keyOf(problem, problem.path)),
  );
  return {
    wasUnformatted: ({ path }) => !oldPaths.has(path) || unformatted.has(oldPaths.get(path) ?? path),
    hadProblem: (problem) => problems.has(keyOf(problem, oldPaths.get(problem.path) ?? problem.path)),
  };
}

interface Examination {
  now: Survey;
  problems: CheckedProblem[];
  baseline: Baseline;
}

async function examineWorktree(project: Project): Promise<Examination> {
  const now = survey(project, await openWorktree(project, ['']));
  return { now, problems: await inspect(now), baseline: ALL_NEW };
}

/** `surveyAt` reads the instructions of a commit. */
async function examineChange(
  now: Survey,
  { repository, change, history }: { repository: Repository; change: Change; history: History },
  surveyAt: (commit: string) => Promise<Survey>,
): Promise<Examination> {
  const problems = await inspect(now);
  const failed = [...new Set(problems.flatMap(({ check, noteAs }) => (noteAs ? [] : check)))];
  if (failed.length === 0 && now.unformatted.length === 0) return { now, problems, baseline: ALL_OLD };
  const ruleFiles = new Set([...now.found, ...now.files].flatMap(({ path, names }) => [path, ...names]));
  const mayBringProblem = (file: ChangedFile): boolean =>
    ruleFiles.has(file.path) ||
    file.after?.mode === MODE.symlink ||
    failed.some((check) => check.isBrokenBy(file));
  const baselineAt = async (from: string): Promise<Baseline> => {
    const changes = await (from === change.from
      ? history.changes()
      : listChanges(repository, { ...change, from }));
    if (!changes.some(mayBringProblem)) return ALL_OLD;
    return baselineOf(changes, await surveyAt(from), failed);
  };
  // A merge is not to blame for what the other branch had already committed.
  const merged = change.kind === 'staged' ? await mergedCommit(repository) : undefined;
  const parents = await Promise.all((merged ? [change.from, merged] : [change.from]).map(baselineAt));
  const baseline: Baseline = {
    wasUnformatted: (file) => parents.some((parent) => parent.wasUnformatted(file)),
    hadProblem: (problem) => parents.some((parent) => parent.hadProblem(problem)),
  };
  return { now, problems, baseline };
}

function writeRemedy(subcommand: string, words: string, change: Change | undefined): string {
  const command = `wellkept rules ${subcommand} --write ${words}`;
  if (!change) return `Run \`${command}\`.`;
  return change.kind === 'staged'
    ? `Run \`${command} && git add ${words}\`.`
    : `Run \`${command}\` and commit the result.`;
}

/** In a hook, the reader has just made the change and may not know the instruction, so the message starts there. */
function blamingChange({ loss, path, line, message }: CheckedProblem): string {
  if (!loss) return message;
  const now = loss.newName ? ` It is now \`${loss.newName}\`.` : '';
  return `This change removes \`${loss.name}\`, which ${path}:${line} names.${now}`;
}

function describe(
  project: Project,
  context: RunContext,
  change: Change | undefined,
  { now, problems, baseline }: Examination,
): Diagnostic[] {
  if (now.found.length + now.skipped.length === 0) return [NOT_SET_UP];
  const toFinding = withExcerpts(now.files);
  const wordFor = (path: string): string => pathArgument(project.root, context.cwd, path);
  const errors = new Set(problems.filter((problem) => !problem.noteAs && !baseline.hadProblem(problem)));
  const fixable = new Set([...errors].flatMap(({ edit, path }) => (edit ? wordFor(path) : [])));
  const errorOf = (problem: CheckedProblem): Diagnostic =>
    findingDiagnostic(
      toFinding(change ? { ...problem, message: blamingChange(problem) } : problem),
      'error',
      problem.edit ? writeRemedy('fix', [...fixable].join(' '), change) : remedyFor(problem.check.name),
    );
  return [
    ...now.unformatted.map((file): Diagnostic => {
      const diagnostic = unformattedDiagnostic(file, writeRemedy('format', wordFor(file.path), change));
      return baseline.wasUnformatted(file) ? { ...diagnostic, severity: 'note' } : diagnostic;
    }),
    ...oncePerLine(problems).map((problem) =>
      errors.has(problem) ? errorOf(problem) : findingDiagnostic(toFinding(problem), 'note'),
    ),
    ...now.skipped.filter(({ reason }) => reason !== GENERATED).map(skippedDiagnostic),
    ...whatIsUnchecked(now).map(uncheckedDiagnostic),
  ];
}

/** The rules job's part of `wellkept check`. With a change, only what that change brings is an error. */
export async function rulesDiagnostics(
  repository: Repository,
  context: RunContext,
  change: Change | undefined,
): Promise<Diagnostic[]> {
  const project = await openProject(context, repository);
  if (!change) return describe(project, context, change, await examineWorktree(project));

  const pending = { from: change.from, list: () => listChanges(repository, change) };
  const history = new History(repository, pending, true);
  const read = blobReader(repository);
  const surveyOf = async (tree: Tree, files: FoundFile[]): Promise<Survey> =>
    survey(project, { repository, tree, history, ...(await readInstructions(tree, { files, skipped: [] })) });
  const surveyAt = async (commit: string): Promise<Survey> => {
    const earlier = new GitTree(project, await listTree(repository, commit), read);
    return surveyOf(earlier, await earlier.discover());
  };

  const tree = new GitTree(project, await entriesAfter(repository, change), read);
  const found = await tree.discover();
  const subject = { project, repository, cwd: context.cwd, change, history, tree, found };
  const standing = new StandingNotes(subject);
  const recalled = found.length === 0 ? [NOT_SET_UP] : await standing.recall();
  if (recalled) return recalled;
  const examination = await examineChange(await surveyOf(standing.tree, found), subject, surveyAt);
  const diagnostics = describe(project, context, change, examination);
  await standing.save(examination.now, examination.problems, diagnostics);
  return diagnostics;
}
