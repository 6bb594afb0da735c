import { WellkeptError } from '../../core/errors.ts';
import { readFileIfPresent } from '../../core/files.ts';
import { LIMITS } from '../../core/limits.ts';
import { nameOf } from '../../core/paths.ts';
import { listChanges, type ChangedFile } from '../../git/diff.ts';
import { listUntracked } from '../../git/listing.ts';
import { blobId, readBlobs } from '../../git/objects.ts';
import type { Repository } from '../../git/repository.ts';
import { git, splitNul } from '../../git/run.ts';
import { similarity } from '../references/moves.ts';
import { loadFiles } from './discover.ts';
import { listWorktree, statIfPresent, walk } from './listing.ts';
import type { Project } from './project.ts';
import { indexPaths, type Tree } from './tree.ts';

const MOST_UNTRACKED = 2000;
const LEAST_SIMILARITY = 60;

/** Undefined for what is no file, is too large, or may not be read. */
function readSmall(root: string, path: string): Buffer | undefined {
  try {
    const stats = statIfPresent(root, path);
    return stats?.isFile() && stats.size <= LIMITS.ruleFileBytes ? readFileIfPresent(root, path) : undefined;
  } catch (error) {
    if (error instanceof WellkeptError) return undefined;
    throw error;
  }
}

async function listPresent(repository: Repository): Promise<string[]> {
  const [{ known }, output] = await Promise.all([
    listWorktree(repository),
    git(repository, ['ls-files', '-z', '--deleted']),
  ]);
  const deleted = new Set(splitNul(output));
  return known.filter((path) => !deleted.has(path));
}

export async function worktreeOf(project: Project): Promise<Tree> {
  const { root, repository } = project;
  const listed = repository ? await listPresent(repository) : walk(root, '');
  const index = indexPaths(listed.map((path) => path.replace(/\/$/, '')));
  const read = async (paths: readonly string[]): Promise<Map<string, Buffer>> => {
    const contents = new Map(paths.map((path) => [path, readSmall(root, path)]));
    // A sparse checkout keeps some files in the index alone.
    const hidden = paths.filter(
      (path) => !contents.get(path) && index.has(path) && !/\n/.test(path) && !statIfPresent(root, path),
    );
    const blobs =
      repository &&
      (await readBlobs(
        repository,
        hidden.map((path) => `:0:${path}`),
      ).catch(() => undefined));
    return new Map(
      paths.flatMap((path) => {
        const bytes = contents.get(path) ?? blobs?.get(`:0:${path}`);
        return bytes ? [[path, bytes] as const] : [];
      }),
    );
  };
  return {
    ...index,
    has: (path) => index.has(path) || statIfPresent(root, path) !== undefined,
    read,
    load: (names) => loadFiles(project, names),
  };
}

/** From the last commit to the files on disk. Git pairs no untracked file with a deleted one, so that is done here. */
export async function listWorktreeChanges(repository: Repository): Promise<ChangedFile[]> {
  const [tracked, untracked] = await Promise.all([
    listChanges(repository, { kind: 'worktree', from: repository.headTree }),
    listUntracked(repository),
  ]);
  const deleted = new Set(tracked.filter(({ after }) => !after));
  const newNames = new Set(untracked.map(nameOf));
  const namesakes = [...deleted].filter(({ path }) => newNames.has(nameOf(path)));
  // A partial clone may lack the old content, and then only a file that moved unchanged is paired.
  const old = await readBlobs(
    repository,
    namesakes.flatMap(({ before }) => before?.id ?? []),
  ).catch(() => undefined);
  const added = untracked.slice(0, MOST_UNTRACKED).map((path): ChangedFile => {
    const bytes = deleted.size > 0 ? readSmall(repository.root, path) : undefined;
    const id = bytes && blobId(repository, bytes);
    const twins = id ? [...deleted].filter(({ before }) => before?.id === id) : [];
    const isNamesake = (file: ChangedFile): boolean =>
      deleted.has(file) && nameOf(file.path) === nameOf(path);
    const twin = twins.find(isNamesake) ?? twins[0];
    const origin =
      twin ??
      namesakes.find(
        (file) => isNamesake(file) && similarity(old?.get(file.before?.id ?? ''), bytes) >= LEAST_SIMILARITY,
      );
    if (origin) deleted.delete(origin);
    return { path, before: origin?.before, after: { path, mode: '100644', id: twin?.before?.id ?? '0' } };
  });
  return [...tracked.filter((file) => file.after !== undefined || deleted.has(file)), ...added];
}
