export { checkDeslop, type CheckDeslopOptions } from './check.ts';
export { deslop, type DeslopOptions } from './deslop.ts';
export { applyDeslop, type ApplyDeslopOptions } from './questions/apply.ts';
export { planDeslop, type DeslopPlan, type PlanDeslopOptions } from './questions/plan.ts';
export { deslopAnswersSchema, type DeslopAnswers } from './questions/schema.ts';
export type { DeslopFinding, DeslopReport } from './report.ts';
export { checkWrittenFile } from './written-file.ts';
