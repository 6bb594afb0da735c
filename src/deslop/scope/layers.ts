import { blocked, type Blocked } from '../../core/errors.ts';
import { listSome, shellWord } from '../../core/text.ts';
import { stagedChange } from '../../git/change.ts';
import { listChanges, listUnstaged } from '../../git/diff.ts';
import { listIndex, type IndexEntry } from '../../git/listing.ts';
import type { Repository } from '../../git/repository.ts';
import { readsDisk } from './diff.ts';
import { isWithin, pathFlags } from './paths.ts';
import { scopeFlags, type Scope } from './request.ts';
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

/** The layers with changes that the scope leaves out. */
export function otherScopes(scope: Scope, layers: Layers): ('staged' | 'unstaged')[] {
  if (scope.name === 'uncommitted' || scope.name === 'branch' || scope.name === 'whole') return [];
  return (['staged', 'unstaged'] as const).filter(
    (name) => name !== scope.name && layers[name].some((path) => isWithin(scope.paths, path)),
  );
}

const MOST_PATHS_IN_REMEDY = 12;

/** The command that cleans these files as they are on disk, whatever is staged. */
export function uncommittedCommand(paths: readonly string[]): string {
  return `wellkept deslop --uncommitted${paths.length <= MOST_PATHS_IN_REMEDY ? pathFlags(paths) : ''}`;
}

export function unstagedWorkIn(dirty: readonly string[], scopeFiles = dirty): Blocked {
  return blocked(
    'dirty-target',
    `The scope has files with unstaged changes: ${listSome(dirty)}.`,
    `Run \`${uncommittedCommand(scopeFiles)}\`, which cleans staged and unstaged lines alike and stages nothing.`,
  );
}

/** Refuses to edit a scope whose files hold other work too. */
export function refuseDirtyTargets(
  { scope, comparison, diffs }: ScopeSnapshot,
  layers: Layers,
): Blocked | undefined {
  if (readsDisk(comparison)) return undefined;
  const targets = new Set(diffs.map(({ path }) => path));
  const otherWork = scope.name === 'base' ? [...layers.staged, ...layers.unstaged] : layers.unstaged;
  const dirty = [...new Set(otherWork)].filter((path) => targets.has(path));
  if (dirty.length > 0) {
    if (scope.name !== 'base')
      return unstagedWorkIn(
        dirty,
        diffs.filter(({ after }) => after).map(({ path }) => path),
      );
    return blocked(
      'dirty-target',
      `The scope has files with uncommitted changes: ${listSome(dirty)}.`,
      `Commit them, or run \`wellkept deslop ${scopeFlags({ ...scope, name: 'branch' })}\` to clean them too.`,
    );
  }
  const hidden = layers.index.find(({ flag }) => flag);
  if (!hidden) return undefined;
  return blocked(
    'dirty-target',
    `${hidden.path} is marked ${hidden.flag}, so git hides any local edits to it.`,
    `In the repository's root, clear the mark with \`git update-index --no-${hidden.flag} -- ${shellWord(hidden.path)}\`.`,
  );
}
