import type { Rule } from '../rule.ts';
import { booleanBranch } from './bloat/boolean-branch.ts';
import { booleanComparison } from './bloat/boolean-comparison.ts';
import { deadCode } from './bloat/dead-code.ts';
import { debugOutput } from './bloat/debug-output.ts';
import { defaultArgument } from './bloat/default-argument.ts';
import { needlessFormatting } from './bloat/needless-formatting.ts';
import { noOpStatement } from './bloat/no-op-statement.ts';
import { returnedTemporary } from './bloat/returned-temporary.ts';
import { singleUseTemporary } from './bloat/single-use-temporary.ts';
import { unreachableCode } from './bloat/unreachable-code.ts';
import { unusedImport } from './bloat/unused-import.ts';
import { changeTalk } from './commentary/change-talk.ts';
import { commentedOutCode } from './commentary/commented-out-code.ts';
import { narratingComment } from './commentary/narrating-comment.ts';
import { redundantDoc } from './commentary/redundant-doc.ts';
import { restatingComment } from './commentary/restating-comment.ts';
import { sectionBanner } from './commentary/section-banner.ts';
import { stepNumber } from './commentary/step-number.ts';
import { collapsibleIf } from './control-flow/collapsible-if.ts';
import { deepNesting } from './control-flow/deep-nesting.ts';
import { denseCondition } from './control-flow/dense-condition.ts';
import { elseAfterExit } from './control-flow/else-after-exit.ts';
import { manualCollection } from './control-flow/manual-collection.ts';
import { nestedTernary } from './control-flow/nested-ternary.ts';
import { STYLE_RULES } from './dialect/against-norm.ts';
import { unrelatedReformat } from './dialect/unrelated-reformat.ts';
import { constantReflection } from './indirection/constant-reflection.ts';
import { needlessIife } from './indirection/needless-iife.ts';
import { needlessPromise } from './indirection/needless-promise.ts';
import { passThroughFunction } from './indirection/pass-through-function.ts';
import { singleUseFactory } from './indirection/single-use-factory.ts';
import { singleUseInterface } from './indirection/single-use-interface.ts';
import { singleUseOption } from './indirection/single-use-option.ts';
import { hollowTest } from './trust/hollow-test.ts';
import { duplicateCode } from './repository/duplicate-code.ts';
import { needlessCast } from './trust/needless-cast.ts';
import { needlessGuard } from './trust/needless-guard.ts';
import { repeatedHandler } from './trust/repeated-handler.ts';
import { rethrowOnlyHandler } from './trust/rethrow-only-handler.ts';
import { skippedTest } from './trust/skipped-test.ts';
import { swallowedError } from './trust/swallowed-error.ts';
import { typeEscape } from './trust/type-escape.ts';
import { unexplainedIgnore } from './trust/unexplained-ignore.ts';

/** In category order. */
export const RULES: readonly Rule[] = [
  restatingComment,
  narratingComment,
  redundantDoc,
  sectionBanner,
  stepNumber,
  changeTalk,
  commentedOutCode,
  needlessCast,
  needlessGuard,
  rethrowOnlyHandler,
  repeatedHandler,
  swallowedError,
  typeEscape,
  unexplainedIgnore,
  hollowTest,
  skippedTest,
  ...STYLE_RULES,
  unrelatedReformat,
  constantReflection,
  needlessIife,
  needlessPromise,
  passThroughFunction,
  singleUseFactory,
  singleUseInterface,
  singleUseOption,
  returnedTemporary,
  singleUseTemporary,
  defaultArgument,
  needlessFormatting,
  booleanBranch,
  booleanComparison,
  debugOutput,
  noOpStatement,
  unreachableCode,
  unusedImport,
  deadCode,
  collapsibleIf,
  duplicateCode,
  deepNesting,
  denseCondition,
  elseAfterExit,
  manualCollection,
  nestedTernary,
];
