import { dirname, resolve } from 'node:path';
import type { RunContext } from '../core/context.ts';
import type { SkippedFile } from '../core/diagnostics.ts';
import { comparePaths } from '../core/paths.ts';
import { stagedChange } from '../git/change.ts';
import type { Repository } from '../git/repository.ts';
import { warnIfInterrupted } from '../workspace/interrupted.ts';
import { discover, isForeign, resolveScope, type ScopeOptions } from './files/discover.ts';
import { statIfPresent } from './files/listing.ts';
import { openProject, type Project } from './files/project.ts';
import { parseRuleFile, type RuleFile } from './files/rule-file.ts';
import type { RulesFinding } from './format/report.ts';
import { History } from './references/history.ts';
import { CHECKS } from './checks/index.ts';
import { followImports } from './files/imports.ts';
import type { Check, Inspection, Problem } from './inspection.ts';
import { worktreeOf } from './files/tree.ts';

export interface CheckFinding extends RulesFinding {
  /** The text of the line, where the finding is about one. */
  excerpt?: string;
}

export interface RulesCheckReport {
  status: 'NO_FILES' | 'CLEAN' | 'FINDINGS';
  /** The number of rule files that were read. */
  examined: number;
  findings: CheckFinding[];
  /** Sizes that a vendor only advises against. They fail nothing. */
  notes: CheckFinding[];
  /** What could not be checked, and why. */
  unchecked: string[];
  skipped: SkippedFile[];
}

export const HISTORY_COMMITS = 50_000;

const SHALLOW =
  'This is a shallow clone, so paths that were moved or deleted before its first commit could not be checked. Run `git fetch --unshallow` to check them.';

export function whatIsUnchecked(repository: Repository | undefined, history: History | undefined): string[] {
  if (!repository) return ['There is no git history here, so moved and deleted paths could not be checked.'];
  if (history?.isPartial)
    return [
      'This partial clone lacks old files, so a stale path may be missed, or a moved one called deleted.',
    ];
  return repository.isShallow ? [SHALLOW] : [];
}

export interface CheckedProblem extends Problem {
  check: Check;
}

/** The problems are sorted by place, and each is said once for a line. */
export async function inspect(
  subject: Omit<Inspection, 'imports'>,
  checks = CHECKS,
): Promise<CheckedProblem[]> {
  const inspection = { ...subject, imports: await followImports(subject.files, subject.tree) };
  const results = await Promise.all(
    checks.map(async (check) => (await check.run(inspection)).map((problem) => ({ ...problem, check }))),
  );
  const distinct = new Map(
    results
      .flat()
      .map((each) => [[each.path, each.line, each.check.name, each.noteAs, each.subject].join('\0'), each]),
  );
  return [...distinct.values()].sort((a, b) => comparePaths(a.path, b.path) || a.line - b.line);
}

/** Returns a function that turns a problem into a finding with its line's text. */
export function withExcerpts(files: readonly RuleFile[]): (problem: CheckedProblem) => CheckFinding {
  const lines = new Map(files.map(({ path, outline }) => [path, outline.lines]));
  return ({ path, line, check, noteAs: rule = check.name, message }) => {
    const excerpt = check.isAboutFile ? undefined : lines.get(path)?.textOf(line);
    return { path, line, rule, message, ...(excerpt && { excerpt: excerpt.slice(0, 300).toWellFormed() }) };
  };
}

/** Only its author can put an instruction right, so the command confirms the repair. */
export function remedyFor(rule: string): string {
  return `${CHECKS.find(({ name }) => name === rule)?.remedy}, then run \`wellkept rules check\`.`;
}

/** A rule speaks of its own repository, so paths that all lie in another one are checked there. */
async function openOwner(
  context: RunContext,
  options: ScopeOptions,
): Promise<{ project: Project; scope: string[] }> {
  const project = await openProject(context);
  const scope = resolveScope(project, context, options);
  if (options.confined || !scope.every((path) => isForeign(project, path))) return { project, scope };
  const paths = scope.map((path) => resolve(project.root, path));
  const [first = ''] = paths;
  const there = { ...context, cwd: statIfPresent('', first)?.isDirectory() ? first : dirname(first) };
  const owner = await openProject(there);
  return { project: owner, scope: resolveScope(owner, there, { paths }) };
}

/** Finds instructions that no longer hold. It never rewrites or scores a rule. */
export async function checkRules(context: RunContext, options: ScopeOptions = {}): Promise<RulesCheckReport> {
  const { project, scope } = await openOwner(context, options);
  const { repository } = project;
  if (repository) await warnIfInterrupted(repository, context);
  const ownScope = scope.filter((path) => !isForeign(project, path));
  const [discovered, tree] = await Promise.all([discover(project, ownScope), worktreeOf(project)]);
  const found = discovered.files;
  const parsed = found.map(parseRuleFile);
  const files = parsed.filter((file) => 'outline' in file);
  const skipped = [
    ...discovered.skipped,
    ...parsed.filter((file) => 'reason' in file),
    ...scope
      .filter((path) => isForeign(project, path))
      .map((path) => ({ path, reason: 'it belongs to another project, so check it on its own' })),
  ];

  const history = repository && new History(repository, stagedChange(repository), HISTORY_COMMITS);
  const problems = await inspect({ repository, tree, history, found, files });
  const findings = problems.filter(({ noteAs }) => !noteAs).map(withExcerpts(files));
  const otherStatus = files.length + skipped.length === 0 ? 'NO_FILES' : 'CLEAN';
  return {
    status: findings.length > 0 ? 'FINDINGS' : otherStatus,
    examined: files.length,
    findings,
    notes: problems.filter(({ noteAs }) => noteAs).map(withExcerpts(files)),
    unchecked: files.length > 0 ? whatIsUnchecked(repository, history) : [],
    skipped,
  };
}
