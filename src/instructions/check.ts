import { dirname, resolve } from 'node:path';
import type { RunContext } from '../core/context.ts';
import type { SkippedFile } from '../core/diagnostics.ts';
import { warnIfInterrupted } from '../workspace/interrupted.ts';
import { CHECKS } from './checks/index.ts';
import { isForeign, resolveScope, type ScopeOptions } from './files/discover.ts';
import { statIfPresent } from './files/listing.ts';
import { openProject, type Project } from './files/project.ts';
import type { RuleFile } from './files/rule-file.ts';
import type { RulesFinding } from './format/report.ts';
import { inspect, oncePerLine, openWorktree, whatIsUnchecked, type CheckedProblem } from './inspect.ts';
import type { Inspection } from './inspection.ts';

export interface CheckFinding extends RulesFinding {
  /** The text of the line, where the finding is about one. */
  excerpt?: string;
  /** What happened to the project, in the same words for all the findings that it brought. */
  cause?: string;
  /** What `rules fix` would write in place of the reference. */
  replacement?: string;
}

export interface RulesCheckReport {
  status: 'NO_FILES' | 'CLEAN' | 'FINDINGS';
  /** The number of instruction files that were read. */
  examined: number;
  findings: CheckFinding[];
  /** Sizes that a vendor only advises against. They fail nothing. */
  notes: CheckFinding[];
  /** What could not be checked, and why. */
  unchecked: string[];
  skipped: SkippedFile[];
}

/** Returns a function that turns a problem into a finding with its line's text. */
export function withExcerpts(files: readonly RuleFile[]): (problem: CheckedProblem) => CheckFinding {
  const lines = new Map(files.map(({ path, outline }) => [path, outline.lines]));
  return ({ path, line, check, noteAs: rule = check.name, message, cause, edit }) => {
    const excerpt = check.isAboutFile ? undefined : lines.get(path)?.textOf(line);
    return {
      path,
      line,
      rule,
      message,
      ...(excerpt && { excerpt: excerpt.slice(0, 300).toWellFormed() }),
      ...(cause && { cause }),
      ...(edit && { replacement: edit.text }),
    };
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

export function checkReportOf(
  inspection: Inspection,
  problems: readonly CheckedProblem[],
  foreign: readonly string[],
): RulesCheckReport {
  const { files } = inspection;
  const reason = 'it belongs to another project, so check it on its own';
  const skipped = [...inspection.skipped, ...foreign.map((path) => ({ path, reason }))];
  const distinct = oncePerLine(problems);
  const findings = distinct.filter(({ noteAs }) => !noteAs).map(withExcerpts(files));
  const otherStatus = files.length + skipped.length === 0 ? 'NO_FILES' : 'CLEAN';
  return {
    status: findings.length > 0 ? 'FINDINGS' : otherStatus,
    examined: files.length,
    findings,
    notes: distinct.filter(({ noteAs }) => noteAs).map(withExcerpts(files)),
    unchecked: files.length > 0 ? whatIsUnchecked(inspection) : [],
    skipped,
  };
}

/** Finds instructions that no longer hold. It never rewrites or scores a rule. */
export async function checkRules(context: RunContext, options: ScopeOptions = {}): Promise<RulesCheckReport> {
  const { project, scope } = await openOwner(context, options);
  if (project.repository) await warnIfInterrupted(project.repository, context);
  const foreign = scope.filter((path) => isForeign(project, path));
  const inspection = await openWorktree(
    project,
    scope.filter((path) => !foreign.includes(path)),
  );
  return checkReportOf(inspection, await inspect(inspection), foreign);
}
