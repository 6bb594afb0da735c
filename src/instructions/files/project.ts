import { realpathSync } from 'node:fs';
import type { RunContext } from '../../core/context.ts';
import { gitignoreMatcher, type PathMatcher } from '../../core/patterns.ts';
import type { Settings } from '../../core/settings-schema.ts';
import { loadSettings } from '../../core/settings.ts';
import { findRepository, type Repository } from '../../git/repository.ts';

/** Where the rule files live: a repository, or outside one the working folder. */
export interface Project {
  root: string;
  repository: Repository | undefined;
  settings: NonNullable<Settings['rules']>;
  isIncluded: PathMatcher;
  isExcluded: PathMatcher;
}

export async function openProject(context: RunContext, known?: Repository): Promise<Project> {
  const repository = known ?? (await findRepository(context));
  const root = realpathSync(repository?.root ?? context.cwd);
  const settings = (await loadSettings(root)).rules ?? {};
  const [isIncluded, isExcluded] = await Promise.all([
    gitignoreMatcher(settings.include),
    gitignoreMatcher(settings.exclude),
  ]);
  return { root, repository, settings, isIncluded, isExcluded };
}
