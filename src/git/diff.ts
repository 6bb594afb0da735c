import { isUnreadable } from '../core/files.ts';
import { LIMITS } from '../core/limits.ts';
import { comparePaths } from '../core/paths.ts';
import type { Change } from './change.ts';
import { pathspecHint } from './listing.ts';
import { parsePatch, type DiffSide, type FileDiff } from './parse-patch.ts';
import type { Repository } from './repository.ts';
import { git, gitFailure, splitNul, tryGit } from './run.ts';

/** A change, the worktree against the index, or the worktree against a commit. */
export type Comparison = Change | { kind: 'unstaged' } | { kind: 'worktree'; from: string };

// Each flag undoes a setting that plumbing still reads, or one that a later git might.
const PINNED = ['--no-ext-diff', '--no-textconv', '--no-color', '--ignore-submodules=dirty'];
const RENAMES = ['-M', '-l5000'];
const RAW = ['--raw', '-z', '--no-abbrev'];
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

interface DiffRequest {
  settings?: readonly string[];
  flags: readonly string[];
  paths?: readonly string[] | undefined;
}

/** Git gives up on the first file that it cannot open, so it is asked again without those. */
async function runDiff(
  repository: Repository,
  comparison: Comparison,
  { settings = [], flags, paths }: DiffRequest,
): Promise<{ output: Buffer; unreadable: FileDiff[] }> {
  const command = [...settings.flatMap((setting) => ['-c', setting]), ...diffCommand(comparison, flags)];
  const hint = pathspecHint(paths);
  const result = await tryGit(repository, [...command, ...hint]);
  if (result.status === 0) return { output: result.stdout, unreadable: [] };
  const isDenied = /Permission denied|Operation not permitted/.test(result.stderr);
  const changed = isDenied
    ? parseRaw(await git(repository, [...diffCommand(comparison, ['--no-renames', ...RAW]), ...hint]))
    : [];
  const unreadable = changed.filter(({ path }) => isUnreadable(repository.root, path));
  if (unreadable.length === 0) throw gitFailure(diffCommand(comparison, [])[0] ?? '', result);
  const pathspecs = [
    ...hint.slice(1).map((path) => `:(literal)${path}`),
    ...unreadable.map(({ path }) => `:(exclude,literal)${path}`),
  ];
  return {
    output: await git(repository, ['--no-literal-pathspecs', ...command, '--', ...pathspecs]),
    unreadable: unreadable.map(({ path, before, after }) => ({
      path,
      before,
      after: { path, mode: after?.mode ?? before?.mode ?? '', id: '' },
      isBinary: true,
      hunks: [],
    })),
  };
}

export interface DiffOptions {
  /** Exactly these files. Renames are seen only between them. */
  paths?: readonly string[];
  /** Only these files and folders, as a hint: a list too long for a command line is ignored. */
  within?: readonly string[];
  /** Print hunks even for files that git takes for binary. */
  asText?: boolean;
}

/** Changed files with their hunks, sorted by path. One that cannot be read has no id and no hunks. */
export async function readDiff(
  repository: Repository,
  comparison: Comparison,
  { paths, within, asText }: DiffOptions = {},
): Promise<FileDiff[]> {
  if (paths?.length === 0) return [];
  const { output, unreadable } = await runDiff(repository, comparison, {
    settings: [`core.bigFileThreshold=${LIMITS.sourceBytes}`, 'core.safecrlf=false'],
    flags: [...RENAMES, ...PATCH, ...(asText ? ['--text'] : [])],
    paths: paths ?? within,
  });
  const wanted = paths && new Set(paths);
  return [...parsePatch(output.toString()), ...unreadable]
    .filter((file) => wanted?.has(file.path) ?? true)
    .sort((a, b) => comparePaths(a.path, b.path));
}

export type ChangedFile = Pick<FileDiff, 'path' | 'before' | 'after'>;

function parseRaw(output: Buffer): ChangedFile[] {
  const fields = splitNul(output);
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

/** Changed files with modes and blob ids, but no hunks. Renames are paired. */
export async function listChanges(repository: Repository, change: Comparison): Promise<ChangedFile[]> {
  const { output, unreadable } = await runDiff(repository, change, { flags: [...RENAMES, ...RAW] });
  return [...parseRaw(output), ...unreadable];
}

/** Files whose content or mode really differs from the index. One that was only touched, or cannot be read, is left out. */
export async function listUnstaged(repository: Repository, paths?: readonly string[]): Promise<string[]> {
  const diffs = await readDiff(repository, { kind: 'unstaged' }, { paths });
  return diffs.map(({ path }) => path).filter((path) => !isUnreadable(repository.root, path));
}

/**
 * Files that really differ from the index, with the ids that `git add` would give them. `hash-object` can give
 * others: it does not know that git keeps the line endings of a file that was committed with CRLF.
 */
export async function listUnstagedIds(repository: Repository): Promise<ChangedFile[]> {
  // Every file counts as too big to compare, so git prints the ids and no hunks.
  const settings = ['core.bigFileThreshold=1', 'pack.compression=0', 'core.safecrlf=false'];
  const flags = ['--no-renames', ...PATCH];
  const { output, unreadable } = await runDiff(repository, { kind: 'unstaged' }, { settings, flags });
  return [...parsePatch(output.toString()), ...unreadable];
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
