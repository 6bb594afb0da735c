import type { RuleCase, SourceCase } from './harness.ts';

type Setting = Pick<SourceCase, 'before' | 'neighbours'>;

/** The text between « and » is what the fix removes. */
export function fixed(name: string, path: string, marked: string, setting: Setting = {}): RuleCase {
  const source = marked.replace(/[«»]/g, '');
  return { name, path, source, output: marked.replace(/«[^»]*»/g, ''), outcome: 'fixed', ...setting };
}

export function review(name: string, path: string, source: string, setting: Setting = {}): RuleCase {
  return { name, path, source, outcome: 'review', ...setting };
}

export function clean(name: string, path: string, source: string, setting: Setting = {}): RuleCase {
  return { name, path, source, outcome: 'clean', ...setting };
}
