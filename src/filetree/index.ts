export { applyFiletree, type ApplyOptions, type ApplyReport } from './apply.ts';
export { findInFiletree, type FindOptions, type FindReport } from './find.ts';
export { initFiletree, type InitOptions } from './init.ts';
export { lintFiletree, type LintOptions, type LintReport } from './lint.ts';
export { planFiletree, type PlanOptions, type PlanReport } from './plan.ts';
export { filetreeAnswersSchema, type FiletreeAnswers } from './review/schema.ts';
export { showFiletree, type ShowOptions, type ShowReport } from './show.ts';
export type { SyncReport } from './sync.ts';
export { updateFiletree, type UpdateOptions } from './update.ts';
