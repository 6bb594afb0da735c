import { cpSync, existsSync, mkdirSync, rmSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { quotePath } from '../core/paths.ts';
import type { Repository } from '../git/repository.ts';
import { git, splitLines } from '../git/run.ts';
import { ScratchFolder } from './scratch.ts';

/**
 * Runs `work` on a copy of the index. What it stages, blobs included, never reaches the repository.
 * Its objects are deleted afterwards, unless `objectFolder` names a place for them.
 */
export async function withScratchIndex<T>(
  repository: Repository,
  work: (scratch: Repository) => Promise<T>,
  objectFolder?: string,
): Promise<T> {
  const paths = await git(repository, ['rev-parse', '--git-path', 'index', '--git-path', 'objects']);
  const [index = '', objects = ''] = splitLines(paths).map((path) => resolve(repository.root, path));
  const folder = new ScratchFolder('index').path;
  try {
    const env = {
      ...repository.env,
      GIT_INDEX_FILE: join(folder, 'index'),
      GIT_OBJECT_DIRECTORY: objectFolder ?? join(folder, 'objects'),
      GIT_ALTERNATE_OBJECT_DIRECTORIES: quotePath(objects, delimiter),
    };
    mkdirSync(env.GIT_OBJECT_DIRECTORY, { recursive: true });
    // Git tells from the index's own time which files may have changed unseen.
    if (existsSync(index)) cpSync(index, env.GIT_INDEX_FILE, { preserveTimestamps: true });
    return await work({ ...repository, env });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
