export { applyFiletree, type FiletreeApplyReport } from './apply.ts';
export { findInFiletree, type FindReport } from './find.ts';
export { initFiletree, manifestChanges } from './init.ts';
export { lintFiletree, type LintReport } from './lint.ts';
export { planFiletree, type PlanReport } from './plan.ts';
export { filetreeAnswersSchema, type FiletreeAnswers } from './review/schema.ts';
export { showFiletree, type ShowReport } from './show.ts';
export type { SyncReport } from './write.ts';
export { updateFiletree } from './update.ts';
