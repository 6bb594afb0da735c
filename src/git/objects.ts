import { createHash } from 'node:crypto';
import { encodePath, quotePath } from '../core/paths.ts';
import type { Repository } from './repository.ts';
import { git, splitLines } from './run.ts';

function requestLines(names: readonly string[]): Buffer {
  return encodePath(names.map((name) => `${name}\n`).join(''));
}

/** Reads any number of blobs with one process. An id that git lacks, or finds ambiguous, is left out. */
export async function readBlobs(
  repository: Repository,
  ids: readonly string[],
): Promise<Map<string, Buffer>> {
  const blobs = new Map<string, Buffer>();
  const wanted = [...new Set(ids)];
  if (wanted.length === 0) return blobs;
  const output = await git(repository, ['cat-file', '--batch', '--buffer'], requestLines(wanted));
  let at = 0;
  for (const id of wanted) {
    const headerEnd = output.indexOf('\n', at);
    const [, type, size] = /^[0-9a-f]+ (\w+) (\d+)$/.exec(output.toString('latin1', at, headerEnd)) ?? [];
    at = headerEnd + 1;
    if (size === undefined) continue;
    if (type === 'blob') blobs.set(id, output.subarray(at, at + Number(size)));
    at += Number(size) + 1;
  }
  return blobs;
}

/** Sizes in bytes, so that a huge blob is never read. Missing ids are left out. */
export async function readBlobSizes(
  repository: Repository,
  ids: readonly string[],
): Promise<Map<string, number>> {
  const sizes = new Map<string, number>();
  if (ids.length === 0) return sizes;
  const args = ['cat-file', '--batch-check=%(objecttype) %(objectsize)', '--buffer'];
  splitLines(await git(repository, args, requestLines(ids))).forEach((line, index) => {
    const [type, size] = line.split(' ');
    if (type === 'blob') sizes.set(ids[index] ?? '', Number(size));
  });
  return sizes;
}

/** The id of exactly these bytes, with no conversion. */
export function blobId({ objectFormat }: Repository, bytes: Buffer): string {
  return createHash(objectFormat).update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
}

/**
 * The ids that these regular files would have in the index, after line-ending conversion and filters.
 * With `store`, the blobs are also written to the object database. With `raw`, nothing is converted.
 */
export async function hashFiles(
  repository: Repository,
  paths: readonly string[],
  { store = false, raw = false } = {},
): Promise<Map<string, string>> {
  if (paths.length === 0) return new Map();
  const args = [
    '-c',
    'core.safecrlf=false',
    'hash-object',
    ...(store ? ['-w'] : []),
    ...(raw ? ['--no-filters'] : []),
    '--stdin-paths',
  ];
  const ids = splitLines(await git(repository, args, requestLines(paths.map((path) => quotePath(path)))));
  return new Map(paths.map((path, index) => [path, ids[index] ?? '']));
}
