import { statSync } from 'node:fs';
import { holdsSecret, isSecretPath } from '../../conventions/secrets.ts';
import type { SkippedFile } from '../../core/diagnostics.ts';
import { restrainHeap } from '../../core/engine.ts';
import { WellkeptError } from '../../core/errors.ts';
import { readFileIfPresent, UNREADABLE } from '../../core/files.ts';
import { LIMITS, megabytes } from '../../core/limits.ts';
import { comparePaths, diskPath, folderOf } from '../../core/paths.ts';
import type { PathMatcher } from '../../core/patterns.ts';
import { decodeText, type DecodedText } from '../../core/text.ts';
import { isRegularFile, listTree, MODE, readAttributes } from '../../git/listing.ts';
import { readBlobs, readBlobSizes } from '../../git/objects.ts';
import type { FileDiff, Hunk } from '../../git/parse-patch.ts';
import type { Repository } from '../../git/repository.ts';
import { readScopeDiff, readsDisk } from './diff.ts';
import { ATTRIBUTES, reasonFromAttributes, reasonFromPath, reasonFromText } from './exclusions.ts';
import { LARGEST_NEIGHBOUR_BYTES, MOST_NEIGHBOURS, shortlister } from './neighbours.ts';
import { ownLineFilter, RemovedCode } from './new-lines.ts';
import type { ScopeSnapshot } from './snapshot.ts';

export interface TextFile {
  path: string;
  text: string;
}

/** A file of the scope that has new lines. */
export interface Target extends TextFile, DecodedText {
  /** Ascending. Only these may be edited. */
  newLines: number[];
  hunks: Hunk[];
  neighbours: TextFile[];
  hasManyNeighbours: boolean;
}

export interface Targets {
  targets: Target[];
  skipped: SkippedFile[];
}

export interface TargetOptions {
  isExcluded: PathMatcher;
  /** Edits are made to the bytes on disk, whose line endings may differ from the blob's. */
  fromDisk: boolean;
  /** Also load text files in a language that no parser reads. */
  anyLanguage?: boolean;
}

const MANY_FILES = 100;

/** Such a file is shown to no judge. */
export function isSecret({ path, text }: TextFile): boolean {
  return isSecretPath(path) || holdsSecret(text);
}

function addsContent({ after, before, hunks, isBinary }: FileDiff): boolean {
  return (
    after !== undefined && (isBinary ? after.id !== before?.id : hunks.some(({ added }) => added.length > 0))
  );
}

function reasonFromDiff(
  { path, after }: FileDiff,
  { isExcluded, anyLanguage }: TargetOptions,
): string | undefined {
  if (after?.mode === MODE.symlink) return 'symbolic link';
  if (!isRegularFile(after?.mode ?? '')) return 'submodule';
  return isExcluded(path) ? 'excluded in the settings' : reasonFromPath(path, anyLanguage);
}

/** One file that cannot be read, such as a log that root owns, must not end the run. */
function readFromDisk(root: string, path: string): Buffer | WellkeptError | undefined {
  try {
    return readFileIfPresent(root, path);
  } catch (error) {
    if (error instanceof WellkeptError) return error;
    throw error;
  }
}

function decodeSource(bytes: Buffer | WellkeptError | undefined): DecodedText | string {
  if (bytes instanceof WellkeptError) return UNREADABLE;
  if (!bytes) return 'its content is not here';
  const decoded = decodeText(bytes);
  if (!decoded) return 'not UTF-8 text';
  if (decoded.encoding.startsWith('utf-16')) return 'UTF-16, which git cannot diff by line; save it as UTF-8';
  return reasonFromText(decoded.text) ?? decoded;
}

function holdsHunks(text: string, hunks: readonly Hunk[]): boolean {
  const lines = text.split('\n');
  return hunks.every(({ start, added }) =>
    added.every((line, at) => lines[start + at - 1]?.trim() === line.trim()),
  );
}

/** Reads the scope's files and their neighbours, with the same few git processes for any number of them. */
export async function loadTargets(
  repository: Repository,
  { scope, comparison, diffs, outside }: ScopeSnapshot,
  options: TargetOptions,
  candidates = diffs,
): Promise<Targets> {
  const { root } = repository;
  const fromDisk = options.fromDisk || readsDisk(comparison);
  const skipped: SkippedFile[] = [];
  const keepUnless = (files: FileDiff[], reasonFor: (file: FileDiff) => string | undefined): FileDiff[] =>
    files.filter((file) => {
      const reason = reasonFor(file);
      if (reason) skipped.push({ path: file.path, reason });
      return !reason;
    });

  let files = keepUnless(candidates.filter(addsContent), (file) => reasonFromDiff(file, options));
  const paths = files.map(({ path }) => path);
  if (paths.length > MANY_FILES) await restrainHeap();
  const beforeChange = 'from' in comparison && scope.name !== 'whole' ? comparison.from : repository.headTree;
  const [attributes, siblings, isOwnLine] = await Promise.all([
    readAttributes(repository, paths, ATTRIBUTES),
    listTree(repository, beforeChange, [...new Set(paths.map(folderOf))]),
    ownLineFilter(repository, comparison),
  ]);
  files = keepUnless(files, ({ path }) => reasonFromAttributes(attributes.get(path)));

  const shortlist = shortlister(siblings);
  const neighbourIds = [...new Set(files.flatMap(({ path }) => shortlist(path).map(({ id }) => id)))];
  // Git withholds the hunks of any file over the limit, so only such files need measuring.
  const withheldIds = files.flatMap(({ isBinary, after }) =>
    isBinary && after && !fromDisk ? [after.id] : [],
  );
  const sizes = await readBlobSizes(repository, [...neighbourIds, ...withheldIds]);
  files = keepUnless(files, ({ path, after, isBinary }) => {
    if (!isBinary) return undefined;
    const size = fromDisk
      ? statSync(diskPath(root, path), { throwIfNoEntry: false })?.size
      : sizes.get(after?.id ?? '');
    return (size ?? 0) > LIMITS.sourceBytes ? `larger than ${megabytes(LIMITS.sourceBytes)}` : undefined;
  });

  const withheld = files.filter(({ isBinary }) => isBinary);
  const [blobs, forced] = await Promise.all([
    readBlobs(repository, [
      ...neighbourIds.filter((id) => (sizes.get(id) ?? Infinity) <= LARGEST_NEIGHBOUR_BYTES),
      ...(fromDisk ? [] : files.flatMap(({ after }) => after?.id ?? [])),
    ]),
    readScopeDiff(repository, comparison, {
      paths: withheld.flatMap(({ path, before }) => [path, before?.path ?? path]),
      asText: true,
    }),
  ]);
  const neighbourTexts = new Map(neighbourIds.map((id) => [id, decodeSource(blobs.get(id))]));
  const forcedHunks = new Map(forced.map(({ path, hunks }) => [path, hunks]));
  const removedCode = new RemovedCode([...diffs, ...outside, ...forced]);

  const targets: Target[] = [];
  keepUnless(files, ({ path, before, after, hunks: printed }) => {
    const decoded = decodeSource(fromDisk ? readFromDisk(root, path) : blobs.get(after?.id ?? ''));
    if (typeof decoded === 'string') return decoded;
    const hunks = forcedHunks.get(path) ?? printed;
    if (!holdsHunks(decoded.text, hunks)) return 'it differs from what git compared';
    const newLines = hunks
      .flatMap((hunk) => removedCode.newLinesOf(hunk))
      .filter((line) => isOwnLine(path, line));
    const neighbours = shortlist(path).flatMap((entry) => {
      const neighbour = neighbourTexts.get(entry.id);
      const isItself = entry.path === path || entry.path === before?.path;
      return typeof neighbour === 'object' && !isItself ? [{ path: entry.path, text: neighbour.text }] : [];
    });
    if (newLines.length > 0) {
      targets.push({
        path,
        ...decoded,
        newLines,
        hunks,
        neighbours: neighbours.slice(0, MOST_NEIGHBOURS),
        hasManyNeighbours: neighbours.length > 2 * MOST_NEIGHBOURS,
      });
    }
    return undefined;
  });
  return { targets, skipped: skipped.sort((a, b) => comparePaths(a.path, b.path)) };
}
