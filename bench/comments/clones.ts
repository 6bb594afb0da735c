import { execFileSync } from 'node:child_process';
import { cloneOf } from '../support/checkouts.ts';

export type Git = (...args: string[]) => string;

export function gitIn(clones: string, repository: string): Git {
  const gitDir = cloneOf(clones, repository);
  return (...args) =>
    execFileSync('git', ['--git-dir', gitDir, '-c', 'core.quotePath=false', ...args], {
      encoding: 'utf8',
      maxBuffer: Infinity,
      stdio: 'pipe',
    });
}

export function readAt(git: Git, commit: string, path: string): string {
  return git('show', `${commit}:${path}`).replace(/^\uFEFF/, '');
}
