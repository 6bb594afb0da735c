import type { Rule } from '../rule.ts';

/** In category order. */
export const RULES: readonly Rule[] = [];
