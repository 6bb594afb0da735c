import { blocked, type Blocked } from '../../core/errors.ts';
import { listSome } from '../../core/text.ts';
import { stagedChange } from '../../git/change.ts';
import { listChanges, listUnstaged } from '../../git/diff.ts';
import { listIndex, type IndexEntry } from '../../git/listing.ts';
import type { Repository } from '../../git/repository.ts';
import type { Scope } from './request.ts';
import type { ScopeSnapshot } from './snapshot.ts';

/** Where uncommitted work lies. */
export interface Layers {
  staged: string[];
  unstaged: string[];
  /** The index entries of the scope's files. */
  index: IndexEntry[];
}

export async function readLayers(repository: Repository, { diffs }: ScopeSnapshot): Promise<Layers> {
  const [staged, unstaged, index] = await Promise.all([
    listChanges(repository, stagedChange(repository)),
    listUnstaged(repository),
    listIndex(
      repository,
      diffs.map(({ path }) => path),
    ),
  ]);
  return {
    staged: staged.flatMap(({ path, before }) => [...new Set([path, before?.path ?? path])]),
    unstaged,
    index,
  };
}

export function otherScopes(scope: Scope, layers: Layers): ('staged' | 'unstaged')[] {
  return (['staged', 'unstaged'] as const).filter((name) => name !== scope.name && layers[name].length > 0);
}

export function unstagedWorkIn(paths: readonly string[]): Blocked {
  return blocked(
    'dirty-target',
    `The scope has files with unstaged changes: ${listSome(paths)}.`,
    'Stage those changes, or set them aside with `git stash --keep-index`. `--check` and `--diff` work as things are.',
  );
}

/** Refuses to edit a scope whose files hold other work too. */
export function refuseDirtyTargets({ scope, diffs }: ScopeSnapshot, layers: Layers): Blocked | undefined {
  if (scope.name === 'unstaged') return undefined;
  const targets = new Set(diffs.map(({ path }) => path));
  const otherWork = scope.name === 'base' ? [...layers.staged, ...layers.unstaged] : layers.unstaged;
  const dirty = [...new Set(otherWork)].filter((path) => targets.has(path));
  if (dirty.length > 0 && scope.name === 'staged') return unstagedWorkIn(dirty);
  if (dirty.length > 0) {
    return blocked(
      'dirty-target',
      `The scope has files with uncommitted changes: ${listSome(dirty)}.`,
      'Commit or stash those changes. `--check` and `--diff` work as things are.',
    );
  }
  const hidden = layers.index.find(({ flag }) => flag);
  if (!hidden) return undefined;
  return blocked(
    'dirty-target',
    `${hidden.path} is marked ${hidden.flag}, so git hides any local edits to it.`,
    `Clear the mark with \`git update-index --no-${hidden.flag} FILE\`.`,
  );
}
