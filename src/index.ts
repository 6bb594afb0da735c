export { check, type CheckReport } from './check/index.ts';
export type { RunContext, RunEvent } from './core/context.ts';
export type { Diagnostic } from './core/diagnostics.ts';
export { isBlocked, WellkeptError, type Block, type Blocked } from './core/errors.ts';
export type { Judge } from './questions/judge.ts';
export {
  applyDeslop,
  checkDeslop,
  deslop,
  planDeslop,
  type DeslopAnswers,
  type DeslopFinding,
  type DeslopPlan,
  type DeslopReport,
} from './deslop/index.ts';
export {
  applyFiletree,
  findInFiletree,
  initFiletree,
  lintFiletree,
  planFiletree,
  showFiletree,
  updateFiletree,
  type FiletreeApplyReport,
  type FiletreeAnswers,
  type FindReport as FiletreeFindReport,
  type ShowReport as FiletreeShowReport,
  type SyncReport as FiletreeSyncReport,
  type LintReport as FiletreeLintReport,
  type PlanReport as FiletreePlan,
} from './filetree/index.ts';
export { init, type InitChoices, type InitReport } from './init/index.ts';
export { createModelJudge, type ModelOptions } from './model/index.ts';
export {
  addRules,
  applyAssessment,
  applyRules,
  assessRules,
  checkRules,
  fixRules,
  formatRules,
  planAssessment,
  planRules,
  type RulesAddReport,
  type RulesAssessPlan,
  type RulesAssessReport,
  type FormatReport as RulesFormatReport,
  type RulesCheckReport,
  type RulesFixReport,
  type RulesPlan,
} from './instructions/index.ts';
export { undo, type UndoReport } from './workspace/undo.ts';
