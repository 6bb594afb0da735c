export { checkDeslop } from './check.ts';
export { deslop } from './deslop.ts';
export { applyDeslop } from './judge/apply.ts';
export { planDeslop, type DeslopPlan } from './judge/plan.ts';
export { deslopAnswersSchema, type DeslopAnswers } from './judge/schema.ts';
export type { DeslopFinding, DeslopReport } from './report.ts';
export { checkWrittenFile } from './written-file.ts';
