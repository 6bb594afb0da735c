import type { BatchChoice } from '../../questions/batches.ts';
import type { RunOptions } from '../../deslop/run.ts';
import type { ScopeRequest } from '../../deslop/scope/request.ts';
import type { ModelFlags, OutputFlags } from '../options.ts';

export interface DeslopFlags extends OutputFlags, ModelFlags, BatchChoice {
  staged?: boolean;
  unstaged?: boolean;
  uncommitted?: boolean;
  whole?: boolean;
  base?: string[];
  branch?: string[];
  path?: string[];
  check?: boolean;
  review?: boolean;
  diff?: boolean;
  strict?: boolean;
  commentsOnly?: boolean;
  test?: string;
  testTimeout?: number;
  verify?: RunOptions['verify'];
  only?: string[];
  plan?: string;
  again?: boolean;
}

export function scopeFrom(words: readonly string[], flags: DeslopFlags): ScopeRequest {
  const { staged, unstaged, uncommitted, whole, path: paths } = flags;
  const [base, ...otherBases] = new Set(flags.base);
  const [branch, ...otherBranches] = new Set(flags.branch);
  // A second branch is a second scope, which must be refused and not override the first.
  const others = [...otherBases, ...otherBranches].map((name) => `against ${name}`);
  return {
    staged,
    unstaged,
    uncommitted,
    whole,
    base,
    branch,
    paths,
    words: [...words, ...others].join(' '),
  };
}

export function runOptionsFrom({ commentsOnly, test, testTimeout, verify, only }: DeslopFlags): RunOptions {
  return { commentsOnly, test, testTimeoutSeconds: testTimeout, verify, only };
}
