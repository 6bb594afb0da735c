import { posix } from 'node:path';
import { readFileIfPresent } from '../../core/files.ts';
import { LIMITS } from '../../core/limits.ts';
import { folderOf, nameOf } from '../../core/paths.ts';
import { isRegularFile, MODE, type TreeEntry } from '../../git/listing.ts';
import { readBlobs, readBlobSizes } from '../../git/objects.ts';
import type { Repository } from '../../git/repository.ts';
import { isInDependency, isRuleFolder } from '../agents.ts';
import { isRuleFile, markGenerated, mergeNames } from '../files/discover.ts';
import { listWorktree, statIfPresent, walk } from '../files/listing.ts';
import type { Project } from '../files/project.ts';
import type { FoundFile } from '../files/rule-file.ts';

/** The files that instructions are checked against: those of the worktree, the index or a commit. */
export interface Tree {
  files: readonly string[];
  /** True for a file or a folder, and for what lies in a submodule or behind a link and so cannot be seen. */
  has(path: string): boolean;
  /** The files and folders whose path ends in these whole names. */
  endingIn(suffix: string): string[];
  /** Follows links. What is missing or past the size limit is left out. */
  read(paths: readonly string[]): Promise<Map<string, Buffer>>;
}

/** Finds paths by their last names. */
export function suffixIndex(paths: Iterable<string>): (suffix: string) => string[] {
  let byName: Map<string, string[]> | undefined;
  return (suffix) => {
    if (!byName) {
      byName = new Map();
      for (const path of paths) {
        const namesakes = byName.get(nameOf(path));
        if (namesakes) namesakes.push(path);
        else byName.set(nameOf(path), [path]);
      }
    }
    return byName.get(nameOf(suffix))?.filter((path) => path === suffix || path.endsWith(`/${suffix}`)) ?? [];
  };
}

function indexPaths(files: readonly string[]): Omit<Tree, 'read'> {
  const leaves = new Set(files);
  const all = new Set(files);
  for (const file of files) {
    for (let folder = folderOf(file); !all.has(folder); folder = folderOf(folder)) all.add(folder);
  }
  const isBehindLeaf = (path: string): boolean =>
    path !== '' && (leaves.has(path) || isBehindLeaf(folderOf(path)));
  return { files, has: (path) => all.has(path) || isBehindLeaf(path), endingIn: suffixIndex(all) };
}

export async function worktreeOf({ root, repository }: Project): Promise<Tree> {
  const listed = repository ? (await listWorktree(repository)).known : walk(root, '');
  const index = indexPaths(listed.map((path) => path.replace(/\/$/, '')));
  return {
    ...index,
    has: (path) => index.has(path) || statIfPresent(root, path) !== undefined,
    read: async (paths) =>
      new Map(
        paths.flatMap((path) => {
          const stats = statIfPresent(root, path);
          const bytes =
            stats?.isFile() && stats.size <= LIMITS.ruleFileBytes && readFileIfPresent(root, path);
          return bytes ? [[path, bytes] as const] : [];
        }),
      ),
  };
}

const MOST_LINK_HOPS = 8;

/** The index or a commit. */
export class GitTree implements Tree {
  readonly files: readonly string[];
  readonly has: Tree['has'];
  readonly endingIn: Tree['endingIn'];
  readonly #repository: Repository;
  readonly #entries: Map<string, TreeEntry>;

  constructor(repository: Repository, entries: readonly TreeEntry[]) {
    this.#repository = repository;
    this.#entries = new Map(entries.map((entry) => [entry.path, entry]));
    ({ files: this.files, has: this.has, endingIn: this.endingIn } = indexPaths([...this.#entries.keys()]));
  }

  /** The nearest link on the way to a path, the path itself included. */
  #linkOn(path: string): TreeEntry | undefined {
    const entry = this.#entries.get(path);
    if (entry) return entry.mode === MODE.symlink ? entry : undefined;
    return path.includes('/') ? this.#linkOn(folderOf(path)) : undefined;
  }

  /** Where each path leads. One git process serves each hop, whatever the number of paths. */
  async #follow(paths: readonly string[], hops = MOST_LINK_HOPS): Promise<string[]> {
    const links = paths.map((path) => this.#linkOn(path));
    if (hops === 0 || !links.some(Boolean)) return [...paths];
    const targets = await readBlobs(
      this.#repository,
      links.flatMap((link) => link?.id ?? []),
    );
    const next = paths.map((path, at) => {
      const link = links[at];
      const target = link && targets.get(link.id)?.toString();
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
    const ids = wanted.map(({ id }) => id);
    const sizes = await readBlobSizes(this.#repository, ids);
    const blobs = await readBlobs(
      this.#repository,
      ids.filter((id) => (sizes.get(id) ?? 0) <= LIMITS.ruleFileBytes),
    );
    return wanted
      .filter(({ id }) => sizes.has(id))
      .map(({ path, name, id }) => ({ path, names: [name], size: sizes.get(id) ?? 0, bytes: blobs.get(id) }));
  }

  async read(paths: readonly string[]): Promise<Map<string, Buffer>> {
    const files = await this.#load(paths);
    return new Map(files.flatMap(({ names: [name = ''], bytes }) => (bytes ? [[name, bytes] as const] : [])));
  }

  /** What `discover` would find if this tree were checked out. */
  async ruleFiles(project: Project): Promise<FoundFile[]> {
    const links = this.files.filter((path) => isRuleFolder(path) && this.#linkOn(path));
    const linked = (await this.#follow(links)).flatMap((folder, at) =>
      this.files
        .filter((path) => path.startsWith(`${folder}/`))
        .map((path) => links[at] + path.slice(folder.length)),
    );
    const isOwn = (path: string): boolean => !isInDependency(path) && !project.isExcluded(path);
    const files = await this.#load(
      [...this.files, ...linked].filter((path) => isRuleFile(project, path) && isOwn(path)),
    );
    return markGenerated(project, mergeNames(files.filter(({ path }) => isOwn(path))));
  }
}
