import { posix } from 'node:path';
import picomatch from 'picomatch';
import { governedFolder, locationOf, type Agent } from '../../conventions/agents.ts';
import { isTestData } from '../../conventions/tests.ts';
import { Lines } from '../../core/lines.ts';
import { folderOf, nameOf } from '../../core/paths.ts';
import { decodeText } from '../../core/text.ts';
import { globsIn } from '../checks/dead-pattern.ts';
import { isPastLastHop, targetsOf } from '../files/imports.ts';
import type { Tree } from '../files/tree.ts';
import type { Inspection } from '../inspection.ts';
import { findFrontmatter, readKeys } from '../markdown/frontmatter.ts';

/** One file that one agent puts into its context. */
export interface Load {
  agent: Agent;
  /** With links resolved. */
  path: string;
  /** The path by which the agent finds it. */
  name: string;
  text: string;
  /** It is loaded for work in this folder and below. */
  folder: string;
  /** `matching` is for work on files that `globs` match, and `request` when the agent or the user asks for it. */
  when: 'always' | 'matching' | 'request';
  globs: string[];
  importedBy?: string;
}

/** The files of other agents that an agent reads as well as its own. */
const ALSO_READS: Partial<Record<Agent, RegExp>> = {
  Cursor: /^AGENTS\.md$/,
  Copilot: /^AGENTS\.md$/,
  Windsurf: /^AGENTS\.md$/,
  Cline: /^(?:AGENTS\.md|\.cursorrules|\.windsurfrules)$/,
};

export function isWithin(folder: string, path: string): boolean {
  return folder === '' || `${path}/`.startsWith(`${folder}/`);
}

export function readsAgentsMd(agent: Agent): boolean {
  return agent === 'Codex' || agent in ALSO_READS;
}

/** What the frontmatter of a file at `name` says about when it is loaded. */
function triggerOf(name: string, text: string): Pick<Load, 'when' | 'globs'> {
  const { agent, scopeKey } = locationOf(name) ?? {};
  if (!scopeKey) return { when: 'always', globs: [] };
  const lines = new Lines(text);
  const keys = readKeys({ lines, frontmatter: findFrontmatter(lines) });
  const valueOf = (key: string): string => keys.get(key)?.values[0]?.text.replace(/["']/g, '') ?? '';
  const globs = keys.get(scopeKey)?.values.flatMap((value) => globsIn(value.text)) ?? [];
  const isAlways =
    globs.some((glob) => /^\*\*(?:\/\*)?$/.test(glob)) ||
    (agent === 'Cursor' && valueOf('alwaysApply') === 'true') ||
    (agent === 'Windsurf' && valueOf('trigger') === 'always_on') ||
    (scopeKey === 'paths' && !keys.has('paths'));
  if (isAlways) return { when: 'always', globs: [] };
  const isByGlob = globs.length > 0 && !/^(?:manual|model_decision)$/.test(valueOf('trigger'));
  return isByGlob ? { when: 'matching', globs } : { when: 'request', globs: [] };
}

/** The agents among `inUse` that read a file of this name. */
export function readersOf(name: string, inUse: readonly Agent[], tree: Tree): Agent[] {
  const isBeside = (other: string): boolean => tree.has(posix.join(folderOf(name), other));
  const isHidden = (other: string): boolean => tree.has(other) || isBeside(other);
  return inUse.filter((agent) => {
    if (ALSO_READS[agent]?.test(nameOf(name))) return true;
    if (nameOf(name) === 'AGENTS.md' && agent === 'Claude Code')
      return !['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'].some(isHidden);
    if (nameOf(name) === 'AGENTS.md' && isBeside('AGENTS.override.md')) return false;
    return locationOf(name)?.agent === agent && !(agent === 'Cursor' && name.endsWith('.md'));
  });
}

/** Every load of the agents that have a file in the project, and of `also`. Imports follow their importer. */
export async function findLoads({ found, imports, tree }: Inspection, also: Agent[] = []): Promise<Load[]> {
  const named = found
    .flatMap((file) => file.names.map((name) => ({ ...file, name })))
    .filter(({ name }) => locationOf(name) && !isTestData(name));
  const owners = named.flatMap(({ name }) => locationOf(name)?.agent ?? []);
  // Claude Code falls back on AGENTS.md, so a project may use it with no file of its own.
  const inUse = [...new Set([...owners, ...also, 'Claude Code' as const])];
  const followed = imports.filter((each) => !each.isStuck && !isPastLastHop(each));
  const contents = await tree.read(followed.flatMap(targetsOf));
  const textOf = (bytes: Buffer | undefined): string => (bytes && decodeText(bytes)?.text) ?? '';
  const loads = new Map<string, Load>();
  const add = (load: Load): void => {
    const key = [load.agent, load.folder, load.path, load.when].join('\0');
    if (loads.has(key)) return;
    loads.set(key, load);
    for (const each of followed) {
      if (each.from.agent !== load.agent || ![load.path, load.name].includes(each.from.path)) continue;
      const name = targetsOf(each).find((target) => contents.has(target));
      if (!name) continue;
      const path = found.find(({ names }) => names.includes(name))?.path ?? name;
      add({ ...load, path, name, text: textOf(contents.get(name)), importedBy: load.name });
    }
  };
  for (const { path, name, bytes } of named) {
    const text = textOf(bytes);
    for (const agent of readersOf(name, inUse, tree))
      add({ agent, path, name, text, folder: governedFolder(name), ...triggerOf(name, text) });
  }
  return [...loads.values()];
}

const matchedFiles = new WeakMap<Load, Set<string>>();

/** The files of the project that the patterns of a load match. */
export function filesMatching(load: Load, tree: Tree): Set<string> {
  const known = matchedFiles.get(load);
  if (known) return known;
  const globs = load.globs.map((glob) => (glob.includes('/') ? glob.replace(/^\.?\//, '') : `**/${glob}`));
  const matches = picomatch(globs.filter(Boolean), { dot: true });
  const start = load.folder ? load.folder.length + 1 : 0;
  const files = new Set(
    tree.files.filter((path) => isWithin(load.folder, path) && (matches(path) || matches(path.slice(start)))),
  );
  matchedFiles.set(load, files);
  return files;
}

/** Whether the agent has `wide` in its context whenever it has `narrow`. */
export function accompanies(wide: Load, narrow: Load, tree: Tree): boolean {
  if (wide.agent !== narrow.agent || !isWithin(wide.folder, narrow.folder)) return false;
  if (wide.when === 'always' || wide.path === narrow.path) return true;
  if (wide.when !== 'matching' || narrow.when !== 'matching') return false;
  if (narrow.globs.every((glob) => wide.globs.includes(glob))) return true;
  const files = [...filesMatching(narrow, tree)];
  return files.length > 0 && files.every((path) => filesMatching(wide, tree).has(path));
}
