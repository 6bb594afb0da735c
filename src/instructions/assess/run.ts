import type { RunContext } from '../../core/context.ts';
import type { SkippedFile } from '../../core/diagnostics.ts';
import { comparePaths } from '../../core/paths.ts';
import { isForeign, resolveScope, type ScopeOptions } from '../files/discover.ts';
import { openProject } from '../files/project.ts';
import { settle } from '../format/run.ts';
import { measureContext, type AgentContext } from './context.ts';
import { findDriftedCopies } from './drifted-copy.ts';
import { findDuplicates } from './duplicate-rule.ts';
import { enforcementFinder } from './enforced-elsewhere.ts';
import { isWithin } from './loading.ts';
import { openSurvey, type AssessFinding, type Survey } from './survey.ts';
import { findVagueRule } from './vague-rule.ts';

export interface RulesAssessReport {
  status: 'NO_FILES' | 'CLEAN' | 'FINDINGS';
  /** The number of rule files in the scope that were read. */
  examined: number;
  findings: AssessFinding[];
  context: AgentContext[];
  skipped: SkippedFile[];
}

async function findAll(survey: Survey): Promise<AssessFinding[]> {
  const [drift, findEnforced] = await Promise.all([findDriftedCopies(survey), enforcementFinder(survey)]);
  const own = survey.statements.filter(({ file }) => survey.isInScope(file));
  return [
    ...drift.findings,
    ...findDuplicates(survey, (a, b) => drift.pairs.has(`${a}\0${b}`) || drift.pairs.has(`${b}\0${a}`)),
    ...own.flatMap(findEnforced),
    ...own.flatMap(findVagueRule),
  ].sort((a, b) => comparePaths(a.path, b.path) || a.line - b.line);
}

/** Advice on the content of rules. It gives no score. */
export async function assessRules(
  context: RunContext,
  options: ScopeOptions = {},
): Promise<RulesAssessReport> {
  const project = await openProject(context);
  const named = resolveScope(project, context, options);
  await settle(project, context);
  const scope = named.filter((path) => !isForeign(project, path));
  const survey = await openSurvey(project, scope);
  const findings = await findAll(survey);
  const examined = survey.files.filter(survey.isInScope).length;
  const skipped = [
    ...survey.inspection.skipped.filter(({ path }) => scope.some((folder) => isWithin(folder, path))),
    ...named
      .filter((path) => !scope.includes(path))
      .map((path) => ({ path, reason: 'it belongs to another project, so assess it there' })),
  ];
  const otherStatus = examined + skipped.length === 0 ? 'NO_FILES' : 'CLEAN';
  return {
    status: findings.length > 0 ? 'FINDINGS' : otherStatus,
    examined,
    findings,
    context: measureContext(survey.loads, (folder) =>
      scope.some((path) => isWithin(path, folder) || isWithin(folder, path)),
    ),
    skipped,
  };
}
