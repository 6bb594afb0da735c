import { folderOf } from '../../core/paths.ts';
import { governedFolder, isRuleFolder, locationOf } from '../../conventions/agents.ts';

/** Why an agent reads a file. A `document` is one that another file imports, or tells the agent to read. */
export type FileKind = 'rule' | 'skill' | 'command' | 'subagent' | 'hooks' | 'document';

const HOME = String.raw`(?:^|/)\.(?:claude|agents|codex|cursor|gemini|github|windsurf|opencode|cline|clinerules)`;

const PLACES: [FileKind, RegExp][] = [
  ['skill', new RegExp(String.raw`${HOME}/skills?/.+/SKILL\.md$`)],
  ['command', new RegExp(String.raw`${HOME}/(?:commands?/.+|prompts/.+\.prompt)\.md$`)],
  ['command', /(?:^|\/)\.(?:windsurf|clinerules)\/workflows\/.+\.md$/],
  ['subagent', new RegExp(String.raw`${HOME}/agents?/.+\.md$`)],
  ['hooks', /(?:^|\/)\.(?:claude|gemini)\/settings(?:\.local)?\.json$/],
  ['hooks', /(?:^|\/)\.(?:(?:cursor|codex|windsurf)\/hooks|github\/hooks\/[^/]+)\.json$/],
];

// A Claude Code plugin keeps the same files beside its manifest.
const PLUGIN_PLACES: [FileKind, RegExp][] = [
  ['skill', /(?:^|\/)skills\/[^/]+\/SKILL\.md$/],
  ['command', /(?:^|\/)commands\/[^/]+\.md$/],
  ['subagent', /(?:^|\/)agents\/[^/]+\.md$/],
  ['hooks', /(?:^|\/)hooks\/hooks\.json$/],
];

const AGENT_FOLDER = new RegExp(`${HOME}(?:$|/(?:skills?|commands?|agents?)(?:$|/))`);

export interface Placement {
  kind: FileKind;
  /** The folder that the file speaks for: `api` for `api/.claude/skills/x/SKILL.md`. */
  folder: string;
}

/** Undefined for a path at which no agent looks. `exists` tells whether the project has a file. */
export function placementOf(path: string, exists: (path: string) => boolean): Placement | undefined {
  if (locationOf(path)) return { kind: 'rule', folder: governedFolder(path) };
  if (!/\.(?:md|json)$/.test(path) || path.endsWith('/README.md')) return undefined;
  for (const place of [...PLACES, ...PLUGIN_PLACES]) {
    const match = place[1].exec(path);
    if (!match) continue;
    const folder = path.slice(0, match.index);
    if (PLACES.includes(place) || exists(`${folder && `${folder}/`}.claude-plugin/plugin.json`))
      return { kind: place[0], folder };
  }
  return undefined;
}

/** The pages beside a skill are mostly guides to a library, with samples of its use. */
export function isSkillPage({ kind, path }: { kind: FileKind; path: string }): boolean {
  return kind === 'document' && /(?:^|\/)skills\//.test(path);
}

/** Whether a folder is an agent's own, and so is searched even when it is ignored or a link. */
export function isAgentFolder(path: string): boolean {
  return isRuleFolder(path) || AGENT_FOLDER.test(path);
}

/** The folders that a path in a file of these names may start from, nearest first. The root comes last. */
export function startingFolders(names: readonly string[], exists: (path: string) => boolean): string[] {
  const own = names.flatMap((name) => [folderOf(name), placementOf(name, exists)?.folder ?? '']);
  return [...new Set(own.filter(Boolean)), ''];
}
