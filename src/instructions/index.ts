export { checkRules, type RulesCheckReport } from './check/run.ts';
export type { FormatReport } from './format/report.ts';
export { formatRules } from './format/run.ts';
export { TRANSFORMS } from './format/style.ts';
export { applyRules } from './questions/apply.ts';
export { planRules, type RulesPlan } from './questions/plan.ts';
export { rulesAnswersSchema } from './questions/schema.ts';
