import { posix } from 'node:path';
import { isVendoredPath } from '../../conventions/vendored.ts';
import { LIMITS } from '../../core/limits.ts';
import { folderOf } from '../../core/paths.ts';
import { isRegularFile, MODE, type TreeEntry } from '../../git/listing.ts';
import { readBlobs, readBlobSizes } from '../../git/objects.ts';
import type { Repository } from '../../git/repository.ts';
import { ALL_INSTRUCTIONS, markGenerated, mergeNames } from './discover.ts';
import type { Project } from './project.ts';
import type { FoundFile } from './rule-file.ts';
import { indexPaths, type Tree } from './tree.ts';

type Blob = Pick<FoundFile, 'size' | 'bytes'>;

/** Gives blobs by id, and leaves out those that git lacks. */
export type BlobReader = (ids: readonly string[]) => Promise<ReadonlyMap<string, Blob>>;

/** The two sides of a change share most of their blobs, so each is read once. */
export function blobReader(repository: Repository): BlobReader {
  const known = new Map<string, Blob>();
  return async (ids) => {
    const sizes = await readBlobSizes(
      repository,
      ids.filter((id) => !known.has(id)),
    );
    const small = [...sizes].filter(([, size]) => size <= LIMITS.ruleFileBytes).map(([id]) => id);
    const contents = await readBlobs(repository, small);
    for (const [id, size] of sizes) known.set(id, { size, bytes: contents.get(id) });
    return known;
  };
}

const MOST_LINK_HOPS = 8;

/** The index or a commit. */
export class GitTree implements Tree {
  readonly files: readonly string[];
  readonly has: Tree['has'];
  readonly endingIn: Tree['endingIn'];
  /** Every path whose content was asked for, and every link on the way. */
  readonly opened = new Set<string>();
  readonly #project: Project;
  readonly #readBlobs: BlobReader;
  readonly #entries: Map<string, TreeEntry>;

  constructor(project: Project, entries: readonly TreeEntry[], read: BlobReader) {
    this.#project = project;
    this.#readBlobs = read;
    this.#entries = new Map(entries.map((entry) => [entry.path, entry]));
    ({ files: this.files, has: this.has, endingIn: this.endingIn } = indexPaths([...this.#entries.keys()]));
  }

  /** The nearest link on the way to a path, the path itself included. */
  #linkOn(path: string): TreeEntry | undefined {
    const entry = this.#entries.get(path);
    if (entry) return entry.mode === MODE.symlink ? entry : undefined;
    return path.includes('/') ? this.#linkOn(folderOf(path)) : undefined;
  }

  /** Where each path leads. Each hop is one read, whatever the number of paths. */
  async #follow(paths: readonly string[], hops = MOST_LINK_HOPS): Promise<string[]> {
    const links = paths.map((path) => this.#linkOn(path));
    for (const [at, path] of paths.entries()) this.opened.add(links[at]?.path ?? path);
    if (hops === 0 || !links.some(Boolean)) return [...paths];
    const targets = await this.#readBlobs(links.flatMap((link) => link?.id ?? []));
    const next = paths.map((path, at) => {
      const link = links[at];
      const target = link && targets.get(link.id)?.bytes?.toString();
      if (!link || !target || posix.isAbsolute(target)) return path;
      return posix.join(folderOf(link.path), target, path.slice(link.path.length)).replace(/\/$/, '');
    });
    return this.#follow(next, hops - 1);
  }

  async #load(names: readonly string[]): Promise<FoundFile[]> {
    const wanted = (await this.#follow(names)).flatMap((path, at) => {
      const entry = this.#entries.get(path);
      return entry && isRegularFile(entry.mode) ? { ...entry, name: names[at] ?? path } : [];
    });
    const blobs = await this.#readBlobs(wanted.map(({ id }) => id));
    return wanted.flatMap(({ path, name, id }) => {
      const blob = blobs.get(id);
      return blob ? { path, names: [name], ...blob } : [];
    });
  }

  async read(paths: readonly string[]): Promise<Map<string, Buffer>> {
    const files = await this.#load(paths);
    return new Map(files.flatMap(({ names: [name = ''], bytes }) => (bytes ? [[name, bytes] as const] : [])));
  }

  async load(names: readonly string[]): Promise<FoundFile[]> {
    const isOwn = (path: string): boolean => !isVendoredPath(path) && !this.#project.isExcluded(path);
    const files = await this.#load(names.filter(isOwn));
    return markGenerated(this.#project, mergeNames(files.filter(({ path }) => isOwn(path))));
  }

  /** What `discover` would find if this tree were checked out. */
  async discover(): Promise<FoundFile[]> {
    const links = this.files.filter((path) => ALL_INSTRUCTIONS.isOwnFolder(path) && this.#linkOn(path));
    const linked = (await this.#follow(links)).flatMap((folder, at) =>
      this.files
        .filter((path) => path.startsWith(`${folder}/`))
        .map((path) => links[at] + path.slice(folder.length)),
    );
    return this.load(
      [...this.files, ...linked].filter((path) => ALL_INSTRUCTIONS.isWanted(this.#project, path, this.has)),
    );
  }
}
