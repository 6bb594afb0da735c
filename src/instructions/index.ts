export { checkRules, type RulesCheckReport } from './check.ts';
export { fixRules, type RulesFixReport } from './fix.ts';
export type { FormatReport } from './format/report.ts';
export { formatRules } from './format/run.ts';
export { TRANSFORMS } from './format/style.ts';
export { applyRules } from './format/apply.ts';
export { planRules, type RulesPlan } from './format/plan.ts';
export { rulesAnswersSchema } from './format/question.ts';
