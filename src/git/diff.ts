import { LIMITS } from '../core/limits.ts';
import { comparePaths } from '../core/paths.ts';
import type { Change } from './change.ts';
import { pathspecHint } from './listing.ts';
import { parsePatch, type DiffSide, type FileDiff } from './parse-patch.ts';
import type { Repository } from './repository.ts';
import { git, splitNul } from './run.ts';

/** A change, the worktree against the index, or the worktree against a commit. */
export type Comparison = Change | { kind: 'unstaged' } | { kind: 'worktree'; from: string };

// Each flag undoes a setting that plumbing still reads, or one that a later git might.
const PINNED = ['--no-ext-diff', '--no-textconv', '--no-color', '--ignore-submodules=dirty'];
const RENAMES = ['-M', '-l5000'];
const PATCH = [
  '-p',
  '-U0',
  '--full-index',
  '--diff-algorithm=myers',
  '--indent-heuristic',
  '--inter-hunk-context=0',
  '--src-prefix=a/',
  '--dst-prefix=b/',
];

function diffCommand(comparison: Comparison, flags: readonly string[]): string[] {
  const options = [...PINNED, ...flags];
  switch (comparison.kind) {
    case 'staged':
      return ['diff-index', '--cached', '--ita-invisible-in-index', ...options, comparison.from];
    case 'base':
      return ['diff-tree', '-r', ...options, comparison.from, comparison.to];
    case 'worktree':
      return ['diff-index', ...options, comparison.from];
    case 'unstaged':
      // -0 leaves out the combined diff of an unmerged file.
      return ['diff-files', '-0', '--ita-invisible-in-index', ...options];
  }
}

export interface DiffOptions {
  /** Exactly these files. Renames are seen only between them. */
  paths?: readonly string[];
  /** Only these files and folders, as a hint: a list too long for a command line is ignored. */
  within?: readonly string[];
  /** Print hunks even for files that git takes for binary. */
  asText?: boolean;
}

/** Changed files with their hunks, sorted by path. */
export async function readDiff(
  repository: Repository,
  comparison: Comparison,
  { paths, within, asText }: DiffOptions = {},
): Promise<FileDiff[]> {
  if (paths?.length === 0) return [];
  const output = await git(repository, [
    '-c',
    `core.bigFileThreshold=${LIMITS.sourceBytes}`,
    '-c',
    'core.safecrlf=false',
    ...diffCommand(comparison, [...RENAMES, ...PATCH, ...(asText ? ['--text'] : [])]),
    ...pathspecHint(paths ?? within),
  ]);
  const wanted = paths && new Set(paths);
  return parsePatch(output.toString())
    .filter((file) => wanted?.has(file.path) ?? true)
    .sort((a, b) => comparePaths(a.path, b.path));
}

export type ChangedFile = Pick<FileDiff, 'path' | 'before' | 'after'>;

/** Changed files with modes and blob ids, but no hunks. Renames are paired. */
export async function listChanges(repository: Repository, change: Comparison): Promise<ChangedFile[]> {
  const fields = splitNul(
    await git(repository, diffCommand(change, [...RENAMES, '--raw', '-z', '--no-abbrev'])),
  );
  const files: ChangedFile[] = [];
  const side = (path: string, mode = '', id = ''): DiffSide | undefined =>
    mode === '000000' ? undefined : { path, mode, id };
  for (let at = 0; at < fields.length;) {
    const [oldMode, newMode, oldId, newId, status] = (fields[at++] ?? '').slice(1).split(' ');
    const oldPath = fields[at++] ?? '';
    const path = status?.startsWith('R') ? (fields[at++] ?? '') : oldPath;
    files.push({ path, before: side(oldPath, oldMode, oldId), after: side(path, newMode, newId) });
  }
  return files;
}

/** Files whose content or mode really differs from the index. One that was only touched is left out. */
export async function listUnstaged(repository: Repository, paths?: readonly string[]): Promise<string[]> {
  return (await readDiff(repository, { kind: 'unstaged' }, { paths })).map((file) => file.path);
}

/**
 * Files that really differ from the index, with the ids that `git add` would give them. `hash-object` can give
 * others: it does not know that git keeps the line endings of a file that was committed with CRLF.
 */
export async function listUnstagedIds(repository: Repository): Promise<ChangedFile[]> {
  // Every file counts as too big to compare, so git prints the ids and no hunks.
  const settings = ['core.bigFileThreshold=1', 'pack.compression=0', 'core.safecrlf=false'];
  const output = await git(repository, [
    ...settings.flatMap((setting) => ['-c', setting]),
    ...diffCommand({ kind: 'unstaged' }, ['--no-renames', ...PATCH]),
  ]);
  return parsePatch(output.toString());
}

/** The files of `git add -N`: in the index, and left out of a commit. */
export async function listIntentToAdd(repository: Repository): Promise<Set<string>> {
  const list = async (visibility: string): Promise<string[]> => {
    const args = [
      'diff-index',
      '--cached',
      '--name-only',
      '-z',
      '--no-renames',
      '--diff-filter=A',
      visibility,
    ];
    return splitNul(await git(repository, [...args, repository.headTree]));
  };
  const [all, staged] = await Promise.all([list('--ita-visible-in-index'), list('--ita-invisible-in-index')]);
  const real = new Set(staged);
  return new Set(all.filter((path) => !real.has(path)));
}
