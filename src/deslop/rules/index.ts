import type { Rule } from '../rule.ts';
import { returnedTemporary } from './bloat/returned-temporary.ts';
import { changeTalk } from './commentary/change-talk.ts';
import { commentedOutCode } from './commentary/commented-out-code.ts';
import { narratingComment } from './commentary/narrating-comment.ts';
import { redundantDoc } from './commentary/redundant-doc.ts';
import { restatingComment } from './commentary/restating-comment.ts';
import { sectionBanner } from './commentary/section-banner.ts';
import { stepNumber } from './commentary/step-number.ts';
import { foreignAsyncStyle } from './dialect/foreign-async-style.ts';
import { foreignDeclaration } from './dialect/foreign-declaration.ts';
import { foreignErrorStyle } from './dialect/foreign-error-style.ts';
import { foreignFunctionStyle } from './dialect/foreign-function-style.ts';
import { foreignImport } from './dialect/foreign-import.ts';
import { foreignNaming } from './dialect/foreign-naming.ts';
import { foreignQuotes } from './dialect/foreign-quotes.ts';
import { foreignSemicolons } from './dialect/foreign-semicolons.ts';
import { foreignTypeSyntax } from './dialect/foreign-type-syntax.ts';
import { inlineImport } from './dialect/inline-import.ts';
import { printAmongLogging } from './dialect/print-among-logging.ts';
import { unrelatedReformat } from './dialect/unrelated-reformat.ts';

/** In category order. */
export const RULES: readonly Rule[] = [
  restatingComment,
  narratingComment,
  redundantDoc,
  sectionBanner,
  stepNumber,
  changeTalk,
  commentedOutCode,
  foreignNaming,
  foreignQuotes,
  foreignSemicolons,
  foreignDeclaration,
  foreignTypeSyntax,
  foreignImport,
  inlineImport,
  printAmongLogging,
  foreignErrorStyle,
  foreignFunctionStyle,
  foreignAsyncStyle,
  unrelatedReformat,
  returnedTemporary,
];
