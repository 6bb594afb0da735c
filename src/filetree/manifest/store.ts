import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { WellkeptError } from '../../core/errors.ts';
import { relativePath } from '../../core/paths.ts';
import { decodeText, encodeText, lineEndingOf, type DecodedText } from '../../core/text.ts';
import type { FileChange } from '../../workspace/target.ts';
import { splitConflict, unite } from './conflicts.ts';
import { attachHashes } from './hashes.ts';
import { emptyManifest, hashFileOf, TITLE, type Entry, type FiletreeManifest } from './model.ts';
import { parseManifest } from './parse.ts';
import { renderHashes, renderManifest, type Layout } from './render.ts';

export interface OwnFile {
  path: string;
  /** Where the path leads if it is a symbolic link. Git holds the content under this name. */
  realPath: string;
}

/** The manifest and its hash file. */
export type OwnFiles = [manifest: OwnFile, hashes: OwnFile];

export interface StoredManifest extends FiletreeManifest {
  files: OwnFiles;
  bytes: [manifest: Buffer | undefined, hashes: Buffer | undefined];
  exists: boolean;
  /** The files that hold conflict markers. `entries` is then the union of both sides. */
  conflicts: { path: string; line: number }[];
  /** The other side's entries, where the two disagree. */
  rivals: Entry[];
  /** The common ancestor's entries, as far as the markers show them. */
  base: Map<string, Entry>;
}

export function realPathOf(root: string, path: string): string {
  try {
    return relativePath(realpathSync(root), realpathSync(join(root, path)));
  } catch {
    // It does not exist yet, or reading it will tell what is wrong.
    return path;
  }
}

export function locateOwnFiles(root: string, manifestPath: string): OwnFiles {
  const locate = (path: string): OwnFile => ({ path, realPath: realPathOf(root, path) });
  return [locate(manifestPath), locate(hashFileOf(manifestPath))];
}

function parseSide(text: string, hashes: string): FiletreeManifest {
  const manifest = parseManifest(text);
  attachHashes(manifest, hashes);
  return manifest;
}

/** The files as they are, with nothing taken from them: the start of `init`. */
export function ignoringContent(files: OwnFiles, bytes: StoredManifest['bytes']): StoredManifest {
  const exists = bytes[0] !== undefined;
  return { ...emptyManifest(), files, bytes, exists, conflicts: [], rivals: [], base: new Map() };
}

function decodeOwnFiles(
  [{ path }]: OwnFiles,
  bytes: StoredManifest['bytes'],
): [manifest: string, hashes: string] {
  const text = bytes[0] ? decodeText(bytes[0])?.text : '';
  if (text === undefined)
    throw new WellkeptError(`${path} is not UTF-8 or UTF-16 text.`, 'Save it as UTF-8.');
  return [text, (bytes[1] && decodeText(bytes[1])?.text) ?? ''];
}

export function parseStored(files: OwnFiles, bytes: StoredManifest['bytes']): StoredManifest {
  const [text, hashes] = decodeOwnFiles(files, bytes);
  const stored = ignoringContent(files, bytes);
  if (!stored.exists) return stored;
  const [sides, hashSides] = [splitConflict(text), splitConflict(hashes)];
  if (!sides && !hashSides) return { ...stored, ...parseSide(text, hashes) };

  // A side's own rows come last, so they win, and the other side's fill the gaps.
  const [ourHashes, theirHashes] = [hashSides?.ours ?? hashes, hashSides?.theirs ?? hashes];
  const ours = parseSide(sides?.ours ?? text, `${theirHashes}\n${ourHashes}`);
  const rivals = unite(ours, parseSide(sides?.theirs ?? text, `${ourHashes}\n${theirHashes}`));
  if (sides) stored.conflicts.push({ path: files[0].path, line: sides.line });
  if (hashSides) stored.conflicts.push({ path: files[1].path, line: hashSides.line });
  return { ...stored, ...ours, rivals, base: parseManifest(sides?.base ?? '').entries };
}

/** `manifest_path` may name any file, and only a manifest may be rewritten unasked. */
export function assertIsManifest({ entries, notes, files }: StoredManifest): void {
  const isBlank = notes.title === undefined && notes.preamble.every((line) => line.trim() === '');
  if (entries.size > 0 || isBlank || notes.title?.trimEnd() === TITLE) return;
  throw new WellkeptError(
    `${files[0].path} exists and is not a manifest.`,
    'Set "manifest_path" in .filetree.json to another file, or replace it with `wellkept filetree init --force`.',
  );
}

function encodeLike(text: string, model: DecodedText | undefined): Buffer {
  const ending = lineEndingOf(model?.text ?? '');
  return encodeText(ending === '\n' ? text : text.replaceAll('\n', ending), model?.encoding);
}

const GAP_BETWEEN_ENTRIES = /^(?:- `| +").*\r?\n\r?\n(?:- `| +")/m;

/** The layout of the files as they are. With fewer than two entries there is none to keep. */
export function layoutOf({ files, bytes, entries }: StoredManifest): Layout {
  const isSpaced =
    entries.size < 2 || decodeOwnFiles(files, bytes).some((text) => GAP_BETWEEN_ENTRIES.test(text));
  return isSpaced ? 'spaced' : 'compact';
}

/** The writes that store `manifest`. Each file keeps its encoding and its line endings. */
export function changesToStore(
  { files, bytes }: StoredManifest,
  manifest: FiletreeManifest,
  layout: Layout,
): FileChange[] {
  return [renderManifest(manifest, files[1].path, layout), renderHashes(manifest, layout)].map((text, at) => {
    const before = bytes[at];
    return { path: files[at]?.path ?? '', before, after: encodeLike(text, before && decodeText(before)) };
  });
}
