import type { BatchChoice } from '../../core/questions.ts';
import type { RunOptions } from '../../deslop/run.ts';
import type { ScopeRequest } from '../../deslop/scope/request.ts';
import type { ModelFlags, OutputFlags } from '../options.ts';

export interface DeslopFlags extends OutputFlags, ModelFlags, BatchChoice {
  staged?: boolean;
  unstaged?: boolean;
  base?: string[];
  check?: boolean;
  diff?: boolean;
  strict?: boolean;
  commentsOnly?: boolean;
  test?: string;
  testTimeout?: number;
  verify?: RunOptions['verify'];
  only?: string[];
  again?: boolean;
}

export function scopeFrom(
  words: readonly string[],
  { staged, unstaged, base: bases = [] }: DeslopFlags,
): ScopeRequest {
  // A second --base is a second scope, which must be refused and not override the first.
  const [base, ...others] = bases;
  return {
    staged,
    unstaged,
    base,
    words: [...words, ...others.map((branch) => `against ${branch}`)].join(' '),
  };
}

export function runOptionsFrom({ commentsOnly, test, testTimeout, verify, only }: DeslopFlags): RunOptions {
  return { commentsOnly, test, testTimeoutSeconds: testTimeout, verify, only };
}
