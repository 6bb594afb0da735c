export { checkDeslop } from './check.ts';
export { deslop } from './deslop.ts';
export { applyDeslop } from './questions/apply.ts';
export { planDeslop, type DeslopPlan } from './questions/plan.ts';
export { deslopAnswersSchema, type DeslopAnswers } from './questions/schema.ts';
export type { DeslopFinding, DeslopReport } from './report.ts';
export { checkWrittenFile } from './written-file.ts';
