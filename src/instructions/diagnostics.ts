import type { RunContext } from '../core/context.ts';
import type { Diagnostic } from '../core/diagnostics.ts';
import { stagedChange, type Change } from '../git/change.ts';
import { listChanges, type ChangedFile } from '../git/diff.ts';
import { isRegularFile, listIndex, listTree, type TreeEntry } from '../git/listing.ts';
import { resolveCommit, type Repository } from '../git/repository.ts';
import { blobReader, GitTree } from './check/git-tree.ts';
import { History } from './check/history.ts';
import { inspect } from './check/inspect.ts';
import type { Inspection, Problem } from './check/inspection.ts';
import { HISTORY_COMMITS, whatIsUnchecked, withExcerpts } from './check/run.ts';
import { worktreeOf, type Tree } from './check/tree.ts';
import {
  findingDiagnostic,
  pathArgument,
  remedyFor,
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
interface Survey extends Inspection {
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
  hadProblem(problem: Problem): boolean;
}

const ALL_NEW: Baseline = { wasUnformatted: () => false, hadProblem: () => false };
const ALL_OLD: Baseline = { wasUnformatted: () => true, hadProblem: () => true };

/** Most commits only edit and add code, which can spoil no instruction. */
function mayAffectRules(changes: readonly ChangedFile[], { found }: Survey): boolean {
  const ruleFiles = new Set(found.flatMap(({ path, names }) => [path, ...names]));
  return changes.some(
    ({ path, before, after }) =>
      !after ||
      !isRegularFile(after.mode) ||
      (before && before.path !== path) ||
      ruleFiles.has(path) ||
      /(?:\.md|package\.json|config\.toml)$/i.test(path),
  );
}

async function baselineOf(
  changes: readonly ChangedFile[],
  before: Survey,
  hasProblems: boolean,
): Promise<Baseline> {
  const oldPaths = new Map(changes.map(({ path, before: old }) => [path, old?.path ?? path]));
  const unformatted = new Set(before.unformatted.map(({ path }) => path));
  const keyOf = ({ rule, subject }: Problem, path: string): string => [path, rule, subject].join('\0');
  const problems = new Set(
    (hasProblems ? await inspect(before) : []).map((problem) => keyOf(problem, problem.path)),
  );
  return {
    wasUnformatted: ({ path }) => !oldPaths.has(path) || unformatted.has(oldPaths.get(path) ?? path),
    hadProblem: (problem) => problems.has(keyOf(problem, oldPaths.get(problem.path) ?? problem.path)),
  };
}

interface Examination {
  now: Survey;
  problems: Problem[];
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
  const hasProblems = problems.some(({ isNote }) => !isNote);
  if (!hasProblems && now.unformatted.length === 0) return { now, problems, baseline: ALL_OLD };
  const baselineAt = async (from: string): Promise<Baseline> => {
    const changes = await listChanges(repository, { ...change, from });
    if (!mayAffectRules(changes, now)) return ALL_OLD;
    return baselineOf(changes, await surveyOf(await listTree(repository, from)), hasProblems);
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
      problem.isNote || baseline.hadProblem(problem)
        ? findingDiagnostic(toFinding(problem), 'note')
        : findingDiagnostic(toFinding(problem), 'error', remedyFor(problem.rule)),
    ),
    ...now.skipped.filter(({ reason }) => reason !== GENERATED).map(skippedDiagnostic),
    ...whatIsUnchecked(repository, now.history).map(uncheckedDiagnostic),
  ];
}
