import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isVendoredPath } from '../../conventions/vendored.ts';
import { GENERATED_ATTRIBUTE, isOn } from '../../conventions/attributes.ts';
import type { RunContext } from '../../core/context.ts';
import type { SkippedFile } from '../../core/diagnostics.ts';
import { WellkeptError } from '../../core/errors.ts';
import { isUnreadable, readFileIfPresent, UNREADABLE } from '../../core/files.ts';
import { LIMITS } from '../../core/limits.ts';
import { comparePaths, folderOf, isInside, relativePath } from '../../core/paths.ts';
import { readAttributes } from '../../git/listing.ts';
import { isRuleFolder, locationOf } from '../../conventions/agents.ts';
import { isAgentFolder, placementOf } from './kinds.ts';
import { listWorktree, realPath, statIfPresent, walk } from './listing.ts';
import type { Project } from './project.ts';
import type { Found, FoundFile } from './rule-file.ts';

export interface ScopeOptions {
  /** Folders to search and files of any name, from the working folder. The whole project by default. */
  paths?: readonly string[];
  /** Refuse paths that lead outside the project. For paths that an agent chose. */
  confined?: boolean;
}

/** A path that may be a rule file, and the folder or file that the user named to reach it. */
interface Candidate {
  name: string;
  scope: string;
}

function isOutside(path: string): boolean {
  return /^(?:\.\.(?:\/|$)|[A-Za-z]:)/.test(path);
}

function below(folder: string, path: string): string | undefined {
  if (folder === '') return isOutside(path) ? undefined : path;
  return path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : undefined;
}

/** The named paths, from the root. A file keeps its own name even if it is a link, since agents go by name. */
export function resolveScope({ root }: Project, context: RunContext, options: ScopeOptions): string[] {
  if (!options.paths?.length) return [''];
  return options.paths.map((given) => {
    const absolute = resolve(context.cwd, given);
    const stats = given.includes('\0') ? undefined : statIfPresent('', absolute);
    if (!stats) throw new WellkeptError(`${given} does not exist.`, 'Name a folder to search, or a file.');
    const real = realPath('', absolute);
    if (
      options.confined &&
      (!isInside(root, real) || /(?:^|\/)\.git(?:\/|$)/i.test(relativePath(root, real)))
    ) {
      throw new WellkeptError(
        `${given} is outside the working tree.`,
        'Name a folder or file of the project.',
      );
    }
    const name = relativePath(root, absolute);
    if (stats.isDirectory()) return isAgentFolder(name) && !isOutside(name) ? name : relativePath(root, real);
    return relativePath(root, join(realPath('', dirname(absolute)), basename(absolute)));
  });
}

/** Which files a search is for. */
interface Search {
  isWanted(project: Project, path: string, exists: (path: string) => boolean): boolean;
  isOwnFolder(path: string): boolean;
}

const RULE_FILES: Search = {
  isWanted: (project, path) => locationOf(path) !== undefined || project.isIncluded(path),
  isOwnFolder: isRuleFolder,
};

/** Rule files, skills, commands, subagents and hook settings. */
export const ALL_INSTRUCTIONS: Search = {
  isWanted: (project, path, exists) => placementOf(path, exists) !== undefined || project.isIncluded(path),
  isOwnFolder: isAgentFolder,
};

function isInNestedRepository(root: string, path: string, scope: string): boolean {
  for (let folder = folderOf(path); folder.length > scope.length; folder = folderOf(folder)) {
    if (existsSync(join(root, folder, '.git'))) return true;
  }
  return false;
}

/** Whether a path of the scope lies outside the project, or in a repository nested in it. */
export function isForeign({ root }: Project, path: string): boolean {
  return isOutside(path) || isInNestedRepository(root, `${path}/`, '');
}

/** Git reports an ignored folder or a link as one entry. Those that belong to an agent are entered. */
function enterRuleFolders(
  root: string,
  search: Search,
  paths: readonly string[],
  entered: ReadonlySet<string>,
): string[] {
  return paths.flatMap((entry) => {
    const path = entry.endsWith('/') ? entry.slice(0, -1) : entry;
    if (!search.isOwnFolder(path) || !statIfPresent(root, path)?.isDirectory()) return [entry];
    const real = realPath(root, path);
    if (entered.has(real) || !isInside(root, real) || existsSync(join(real, '.git'))) return [];
    return enterRuleFolders(root, search, walk(root, path), new Set([...entered, real]));
  });
}

function searchFolder(
  project: Project,
  search: Search,
  scope: string,
  listed: readonly string[] | undefined,
): Candidate[] {
  const { root, repository } = project;
  const known = listed?.filter((path) => below(scope, path)) ?? [];
  // Git lists nothing under a folder that is ignored, a repository of its own, or outside.
  const paths = known.length > 0 || (listed && scope === '') ? known : walk(root, scope);
  const ownPaths = paths.filter((path) => !isVendoredPath(below(scope, path) ?? path));
  const exists = (path: string): boolean => statIfPresent(root, path) !== undefined;
  // With no repository the root is only the working folder, and may itself lie in `.claude/rules`.
  const rootName = repository ? '' : `${root.replaceAll('\\', '/')}/`;
  return enterRuleFolders(root, search, ownPaths, new Set())
    .filter(
      (name) =>
        !name.endsWith('/') && (search.isWanted(project, name, exists) || locationOf(rootName + name)),
    )
    .filter((name) => !project.isExcluded(name))
    .map((name) => ({ name, scope }));
}

/** Why a link that the search came upon is not followed. */
function refuseLink(project: Project, { scope }: Candidate, target: string): string | undefined {
  const inScope = below(scope, target);
  if (inScope === undefined && isOutside(target)) return 'it links to a file outside the project';
  if (isVendoredPath(inScope ?? target)) return 'it links into a dependency folder';
  const from = inScope === undefined ? '' : scope;
  return isInNestedRepository(project.root, target, from) ? 'it links into another repository' : undefined;
}

function readCandidate(project: Project, candidate: Candidate): FoundFile | SkippedFile | undefined {
  const { root } = project;
  const { name, scope } = candidate;
  const stats = statIfPresent(root, name);
  if (!stats?.isDirectory() && isUnreadable(root, name)) return { path: name, reason: UNREADABLE };
  if (!stats || stats.isDirectory()) return undefined;
  if (!stats.isFile()) return { path: name, reason: 'it is not a regular file' };
  if (!name.isWellFormed()) return { path: name, reason: 'its name is not UTF-8' };
  const path = relativePath(root, realPath(root, name));
  const refusal = name !== scope && path !== name ? refuseLink(project, candidate, path) : undefined;
  if (refusal) return { path: name, reason: refusal };
  if (project.isExcluded(path)) return { path: name, reason: 'the settings exclude it' };
  const bytes = stats.size > LIMITS.ruleFileBytes ? undefined : readFileIfPresent(root, path);
  return { path, names: [name], size: stats.size, bytes, namedByUser: isOutside(path) };
}

/** Each file once, under all of its names, sorted by path. */
export function mergeNames(files: readonly FoundFile[]): FoundFile[] {
  const byPath = new Map<string, FoundFile>();
  for (const file of files) {
    const names = new Set([...(byPath.get(file.path)?.names ?? []), ...file.names]);
    byPath.set(file.path, { ...file, names: [...names] });
  }
  return [...byPath.values()].sort((a, b) => comparePaths(a.path, b.path));
}

/** Flags the files that `.gitattributes` marks as generated. */
export async function markGenerated(
  { repository }: Project,
  files: readonly FoundFile[],
): Promise<FoundFile[]> {
  const paths = files.map(({ path }) => path).filter((path) => !isOutside(path));
  const attributes = repository && (await readAttributes(repository, paths, [GENERATED_ATTRIBUTE]));
  return files.map((file) => ({
    ...file,
    isGenerated: isOn(attributes?.get(file.path)?.[GENERATED_ATTRIBUTE]),
  }));
}

/** Files that another file names. Those that are not the project's own are left out. */
export function loadFiles(project: Project, names: readonly string[]): Promise<FoundFile[]> {
  const own = names.filter(
    (name) => !isVendoredPath(name) && !isForeign(project, name) && !project.isExcluded(name),
  );
  const results = own.flatMap((name) => readCandidate(project, { name, scope: '' }) ?? []);
  return markGenerated(project, mergeNames(results.filter((result) => 'names' in result)));
}

/** Reads the rule files of the worktree that lie in `scope`, as `resolveScope` gave it. */
export async function discover(
  project: Project,
  scope: readonly string[],
  search = RULE_FILES,
): Promise<Found> {
  const { root, repository } = project;
  const folders = new Set(scope.filter((path) => statIfPresent(root, path)?.isDirectory()));
  const listing = repository && folders.size > 0 ? await listWorktree(repository) : undefined;
  const listed = listing && [...listing.known, ...listing.ignored];
  const candidates = scope.flatMap((path) =>
    folders.has(path) ? searchFolder(project, search, path, listed) : [{ name: path, scope: path }],
  );
  const unique = new Map(candidates.map((candidate) => [candidate.name, candidate]));
  const results = [...unique.values()].flatMap((candidate) => readCandidate(project, candidate) ?? []);
  return {
    files: await markGenerated(project, mergeNames(results.filter((result) => 'names' in result))),
    skipped: results.filter((result) => 'reason' in result),
  };
}
