export { checkRules, type CheckFinding, type RulesCheckReport } from './check/run.ts';
export type { ScopeOptions } from './files/discover.ts';
export type { FormatReport, FormattedFile, RulesFinding, Suggestion } from './format/report.ts';
export { formatRules, type FormatOptions } from './format/run.ts';
export { TRANSFORMS, type Transform } from './format/style.ts';
export { applyRules, type ApplyOptions, type ApplyReport } from './questions/apply.ts';
export { planRules, type PlanOptions, type RulesPlan } from './questions/plan.ts';
export type { RulesQuestion } from './questions/question.ts';
export { rulesAnswersSchema } from './questions/schema.ts';
