import { closeSync, openSync, readFileSync, readlinkSync, readSync } from 'node:fs';
import { explainFileError } from '../../core/errors.ts';
import { isUnreadable, UNREADABLE } from '../../core/files.ts';
import { LIMITS, megabytes } from '../../core/limits.ts';
import { decodePath, diskPath } from '../../core/paths.ts';
import { splitIntoBatches } from '../../questions/batches.ts';
import { isSecretPath } from '../../conventions/secrets.ts';
import { decodeText } from '../../core/text.ts';
import { MODE, readAttributes } from '../../git/listing.ts';
import { readBlobs, readBlobSizes } from '../../git/objects.ts';
import type { Repository } from '../../git/repository.ts';
import { statIfPresent, type View, type ViewFile } from './view.ts';

export const WITHHELD = {
  secret: 'a secret file',
  binary: 'a binary file',
  large: `larger than ${megabytes(LIMITS.sourceBytes)}`,
  unreadable: UNREADABLE,
  absent: 'not present in this checkout',
} as const;

/** Text has LF line endings. */
export type FileContent =
  { kind: 'text'; text: string } | { kind: 'symlink'; target: string } | { kind: keyof typeof WITHHELD };

/** As much as git looks at to tell text from binary. */
const SNIFF_BYTES = 8000;
const BYTES_PER_GIT_CALL = 128 * 1024 * 1024;
const KEY_FILE = /^\s*(?:-----BEGIN [A-Z0-9 ]*PRIVATE KEY|PuTTY-User-Key-File-)/;
const LFS_POINTER = 'version https://git-lfs.github.com/spec/';
const ENCRYPTING_FILTER = /crypt|sops|secret|agenix|vault/i;

function classify(bytes: Buffer): FileContent {
  const isUtf16 = bytes.length >= 2 && [0xfffe, 0xfeff].includes(bytes.readUInt16BE(0));
  if (!isUtf16 && bytes.subarray(0, SNIFF_BYTES).includes(0)) return { kind: 'binary' };
  // A legacy encoding still shows its ASCII.
  const text = decodeText(bytes)?.text ?? (isUtf16 ? undefined : bytes.toString());
  if (text === undefined || text.startsWith(LFS_POINTER)) return { kind: 'binary' };
  if (KEY_FILE.test(text)) return { kind: 'secret' };
  return { kind: 'text', text: text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text };
}

function readStart(file: string | Buffer, size: number): Buffer {
  const descriptor = openSync(file, 'r');
  try {
    const bytes = Buffer.allocUnsafe(Math.min(size, SNIFF_BYTES));
    return bytes.subarray(0, readSync(descriptor, bytes));
  } finally {
    closeSync(descriptor);
  }
}

function fromBytes({ mode }: Pick<ViewFile, 'mode'>, bytes: Buffer): FileContent {
  return mode === MODE.symlink ? { kind: 'symlink', target: decodePath(bytes) } : classify(bytes);
}

function fromDisk(root: string, file: ViewFile, sniff: boolean): FileContent {
  const location = diskPath(root, file.path);
  try {
    const stats = statIfPresent(root, file.path);
    if (stats?.isSymbolicLink()) return fromBytes({ mode: MODE.symlink }, readlinkSync(location, 'buffer'));
    if (!stats?.isFile()) return { kind: 'absent' };
    if (stats.size > LIMITS.sourceBytes) return { kind: 'large' };
    return fromBytes(file, sniff ? readStart(location, stats.size) : readFileSync(location));
  } catch (error) {
    if (isUnreadable(root, file.path)) return { kind: 'unreadable' };
    throw explainFileError(error, 'read', file.path);
  }
}

async function* fromGit<File extends Pick<ViewFile, 'id' | 'mode'>>(
  repository: Repository,
  files: readonly File[],
): AsyncGenerator<[File, FileContent]> {
  const sizes = await readBlobSizes(
    repository,
    files.map(({ id }) => id),
  );
  const fits = ({ id }: File): boolean => (sizes.get(id) ?? Infinity) <= LIMITS.sourceBytes;
  const sizeOf = (file: File): number => (fits(file) ? (sizes.get(file.id) ?? 0) : 0);
  for (const batch of splitIntoBatches(files, BYTES_PER_GIT_CALL, sizeOf)) {
    const blobs = await readBlobs(
      repository,
      batch.filter(fits).map(({ id }) => id),
    );
    for (const file of batch) {
      const bytes = blobs.get(file.id);
      yield [file, bytes ? fromBytes(file, bytes) : { kind: sizes.has(file.id) ? 'large' : 'absent' }];
    }
  }
}

/**
 * The one reader of listed files, so that no secret gets past it. One file is held at a time, in no fixed order.
 * With `sniff`, a text may be only the start of its file.
 */
export async function* readContents(
  { repository, source }: View,
  files: readonly ViewFile[],
  { sniff = false } = {},
): AsyncGenerator<[ViewFile, FileContent]> {
  const attributes = await readAttributes(
    repository,
    files.map(({ path }) => path),
    ['filter'],
  );
  const inGitOnly: ViewFile[] = [];
  for (const file of files) {
    const isSecret =
      isSecretPath(file.path) || ENCRYPTING_FILTER.test(attributes.get(file.path)?.filter ?? '');
    if (isSecret) yield [file, { kind: 'secret' }];
    else if (source !== 'worktree' || file.flag === 'skip-worktree') inGitOnly.push(file);
    else yield [file, fromDisk(repository.root, file, sniff)];
  }
  yield* fromGit(repository, inGitOnly);
}

/** The texts that entries stand for, by hash, as far as git still has them. */
export async function readEarlierTexts(
  repository: Repository,
  entries: readonly { path: string; hash: string }[],
): Promise<Map<string, string>> {
  const wanted = entries
    .filter(({ path, hash }) => /^[0-9a-f]{8,64}$/.test(hash) && !isSecretPath(path))
    .map(({ hash }) => ({ id: hash, mode: '' }));
  const texts = new Map<string, string>();
  for await (const [{ id }, content] of fromGit(repository, wanted)) {
    if (content.kind === 'text') texts.set(id, content.text);
  }
  return texts;
}
