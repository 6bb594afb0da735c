import { comparePaths } from '../../core/paths.ts';
import { findDriftedCopies } from './drifted-copy.ts';
import { findDuplicates } from './duplicate-rule.ts';
import { enforcementFinder } from './enforced-elsewhere.ts';
import { isForPeople, type AssessFinding, type Survey } from './survey.ts';
import { findVagueRule } from './vague-rule.ts';

/** All that needs no judge, sorted by place. */
export async function findAll(survey: Survey): Promise<AssessFinding[]> {
  const [drift, findEnforced] = await Promise.all([findDriftedCopies(survey), enforcementFinder(survey)]);
  const own = survey.statements.filter(({ file }) => survey.isInScope(file) && !isForPeople(file));
  return [
    ...drift.findings,
    ...findDuplicates(survey, (a, b) => drift.pairs.has(`${a}\0${b}`) || drift.pairs.has(`${b}\0${a}`)),
    ...own.flatMap(findEnforced),
    ...own.flatMap(findVagueRule),
  ].sort((a, b) => comparePaths(a.path, b.path) || a.line - b.line);
}
