import type { RunContext } from '../core/context.ts';
import type { Diagnostic } from '../core/diagnostics.ts';
import { stagedChange, type Change } from '../git/change.ts';
import { listChanges, type ChangedFile } from '../git/diff.ts';
import { listIndex, listTree, MODE, type TreeEntry } from '../git/listing.ts';
import { resolveCommit, type Repository } from '../git/repository.ts';
import { blobReader, GitTree } from './files/git-tree.ts';
import { History } from './references/history.ts';
import type { Check, Inspection } from './inspection.ts';
import {
  HISTORY_COMMITS,
  inspect,
  remedyFor,
  whatIsUnchecked,
  withExcerpts,
  type CheckedProblem,
} from './check.ts';
import { worktreeOf, type Tree } from './files/tree.ts';
import {
  findingDiagnostic,
  pathArgument,
  skippedDiagnostic,
  uncheckedDiagnostic,
  unformattedDiagnostic,
} from './describe.ts';
import { discover } from './files/discover.ts';
import { openProject, type Project } from './files/project.ts';
import { GENERATED, parseRuleFile, type Found } from './files/rule-file.ts';
import { draftParsed } from './format/draft.ts';
import { summarise, type FormattedFile } from './format/report.ts';
import { resolveStyle } from './format/style.ts';

/** The rule files of one tree, parsed once for both formatting and checking. */
interface Survey extends Omit<Inspection, 'imports'> {
  skipped: Found['skipped'];
  unformatted: FormattedFile[];
}

/** A hook must stay quick in an old repository. What the change itself moves or deletes is always seen. */
const HOOK_HISTORY_COMMITS = 500;

const NOT_SET_UP: Diagnostic = {
  job: 'rules',
  severity: 'note',
  rule: 'not-set-up',
  message: 'No rule files found.',
};

function survey(project: Project, tree: Tree, { files: found, skipped }: Found, history: History): Survey {
  const style = resolveStyle({}, project.settings);
  const parsed = found.map(parseRuleFile);
  const files = parsed.filter((file) => 'outline' in file);
  const drafts = files.map((file) => draftParsed(file, style, { isCheck: true }));
  return {
    repository: project.repository,
    tree,
    history,
    found,
    files,
    skipped: [...skipped, ...[...parsed, ...drafts].filter((result) => 'reason' in result)],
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

async function examineWorktree(project: Project, repository: Repository): Promise<Examination> {
  const [tree, found] = await Promise.all([worktreeOf(project), discover(project, [''])]);
  const now = survey(
    project,
    tree,
    found,
    new History(repository, stagedChange(repository), HISTORY_COMMITS),
  );
  return { now, problems: await inspect(now), baseline: ALL_NEW };
}

async function examineChange(project: Project, repository: Repository, change: Change): Promise<Examination> {
  const history = new History(repository, change, HOOK_HISTORY_COMMITS);
  const read = blobReader(repository);
  const surveyOf = async (entries: readonly TreeEntry[]): Promise<Survey> => {
    const tree = new GitTree(entries, read);
    return survey(project, tree, { files: await tree.ruleFiles(project), skipped: [] }, history);
  };
  const now = await surveyOf(await entriesAfter(repository, change));
  const problems = await inspect(now);
  const failed = [...new Set(problems.flatMap(({ check, noteAs }) => (noteAs ? [] : check)))];
  if (failed.length === 0 && now.unformatted.length === 0) return { now, problems, baseline: ALL_OLD };
  const ruleFiles = new Set(now.found.flatMap(({ path, names }) => [path, ...names]));
  const mayBringProblem = (file: ChangedFile): boolean =>
    ruleFiles.has(file.path) ||
    file.after?.mode === MODE.symlink ||
    failed.some((check) => check.isBrokenBy(file));
  const baselineAt = async (from: string): Promise<Baseline> => {
    const changes = await listChanges(repository, { ...change, from });
    if (!changes.some(mayBringProblem)) return ALL_OLD;
    return baselineOf(changes, await surveyOf(await listTree(repository, from)), failed);
  };
  // A merge is not to blame for what the other branch had already committed.
  const merged = change.kind === 'staged' ? await resolveCommit(repository, 'MERGE_HEAD') : undefined;
  const parents = await Promise.all((merged ? [change.from, merged] : [change.from]).map(baselineAt));
  const baseline: Baseline = {
    wasUnformatted: (file) => parents.some((parent) => parent.wasUnformatted(file)),
    hadProblem: (problem) => parents.some((parent) => parent.hadProblem(problem)),
  };
  return { now, problems, baseline };
}

function formatRemedy(word: string, change: Change | undefined): string {
  const command = `wellkept rules format --write ${word}`;
  if (!change) return `Run \`${command}\`.`;
  return change.kind === 'staged'
    ? `Run \`${command} && git add ${word}\`.`
    : `Run \`${command}\` and commit the result.`;
}

/** The rules job's part of `wellkept check`. With a change, only what that change brings is an error. */
export async function rulesDiagnostics(
  repository: Repository,
  context: RunContext,
  change: Change | undefined,
): Promise<Diagnostic[]> {
  const project = await openProject(context, repository);
  const { now, problems, baseline } = await (change
    ? examineChange(project, repository, change)
    : examineWorktree(project, repository));
  if (now.found.length + now.skipped.length === 0) return [NOT_SET_UP];
  const toFinding = withExcerpts(now.files);
  return [
    ...now.unformatted.map((file): Diagnostic => {
      const diagnostic = unformattedDiagnostic(
        file,
        formatRemedy(pathArgument(project.root, context.cwd, file.path), change),
      );
      return baseline.wasUnformatted(file) ? { ...diagnostic, severity: 'note' } : diagnostic;
    }),
    ...problems.map((problem) =>
      problem.noteAs || baseline.hadProblem(problem)
        ? findingDiagnostic(toFinding(problem), 'note')
        : findingDiagnostic(toFinding(problem), 'error', remedyFor(problem.check.name)),
    ),
    ...now.skipped.filter(({ reason }) => reason !== GENERATED).map(skippedDiagnostic),
    ...whatIsUnchecked(repository, now.history).map(uncheckedDiagnostic),
  ];
}
