import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { packageFile } from '../core/package.ts';
import type { Repository } from '../git/repository.ts';

/** How the files that we write start wellkept. Only `absolute` does not carry over to another machine. */
export type Invocation = { kind: 'dependency' | 'path' | 'absolute'; words: string[] };

export const DEPENDENCY_EXECUTABLE = 'node_modules/wellkept/dist/wellkept.cjs';

export function ownExecutable(): string {
  return packageFile('dist', 'wellkept.cjs').replaceAll('\\', '/');
}

function isOnPath({ env }: Repository): boolean {
  // npx, npm scripts and a plugin's host each add a folder that is gone when they end.
  const lasting = (env.PATH ?? env.Path ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && !/node_modules[\\/]\.bin/.test(folder))
    .filter((folder) => !existsSync(join(folder, '..', '.claude-plugin')));
  return lasting.some((folder) => existsSync(join(folder, 'wellkept')));
}

export function findInvocation(repository: Repository): Invocation {
  if (existsSync(join(repository.root, DEPENDENCY_EXECUTABLE))) {
    return { kind: 'dependency', words: ['npx', '--no-install', 'wellkept'] };
  }
  if (isOnPath(repository)) return { kind: 'path', words: ['wellkept'] };
  return { kind: 'absolute', words: ['node', ownExecutable()] };
}
