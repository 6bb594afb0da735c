import type { Rule } from '../rule.ts';
import { returnedTemporary } from './bloat/returned-temporary.ts';
import { changeTalk } from './commentary/change-talk.ts';
import { commentedOutCode } from './commentary/commented-out-code.ts';
import { narratingComment } from './commentary/narrating-comment.ts';
import { redundantDoc } from './commentary/redundant-doc.ts';
import { restatingComment } from './commentary/restating-comment.ts';
import { sectionBanner } from './commentary/section-banner.ts';
import { stepNumber } from './commentary/step-number.ts';

/** In category order. */
export const RULES: readonly Rule[] = [
  restatingComment,
  narratingComment,
  redundantDoc,
  sectionBanner,
  stepNumber,
  changeTalk,
  commentedOutCode,
  returnedTemporary,
];
