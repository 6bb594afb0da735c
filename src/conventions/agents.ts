export type Agent = 'Claude Code' | 'Codex' | 'Cursor' | 'Copilot' | 'Gemini' | 'Windsurf' | 'Cline';

/** A place where an agent looks for instructions. */
export interface Location {
  agent: Agent;
  pattern: RegExp;
  /** The frontmatter key that ties a rule to some files. Without one, the agent reads no frontmatter there. */
  scopeKey?: 'paths' | 'globs' | 'applyTo';
}

const LOCATIONS: Location[] = [
  { agent: 'Claude Code', pattern: /(?:^|\/)\.claude\/rules\/.+\.md$/s, scopeKey: 'paths' },
  { agent: 'Claude Code', pattern: /(?:^|\/)(?:\.claude\/)?CLAUDE(?:\.local)?\.md$/ },
  { agent: 'Codex', pattern: /(?:^|\/)AGENTS(?:\.override)?\.md$/ },
  { agent: 'Cursor', pattern: /(?:^|\/)\.cursor\/rules\/.+\.mdc?$/s, scopeKey: 'globs' },
  { agent: 'Cursor', pattern: /(?:^|\/)\.cursorrules$/ },
  {
    agent: 'Copilot',
    pattern: /(?:^|\/)\.github\/instructions\/.+\.instructions\.md$/s,
    scopeKey: 'applyTo',
  },
  { agent: 'Copilot', pattern: /(?:^|\/)\.github\/copilot-instructions\.md$/ },
  { agent: 'Gemini', pattern: /(?:^|\/)(?:\.gemini\/)?GEMINI\.md$/ },
  { agent: 'Windsurf', pattern: /(?:^|\/)\.(?:windsurf|devin)\/rules\/.+\.md$/s, scopeKey: 'globs' },
  { agent: 'Windsurf', pattern: /(?:^|\/)\.windsurfrules$/ },
  {
    agent: 'Cline',
    pattern: /(?:^|\/)\.clinerules\/(?!workflows\/|hooks\/|skills\/).+\.(?:md|txt)$/s,
    scopeKey: 'paths',
  },
  { agent: 'Cline', pattern: /(?:^|\/)\.cline\/rules\/.+\.(?:md|txt)$/s, scopeKey: 'paths' },
  { agent: 'Cline', pattern: /(?:^|\/)\.clinerules$/ },
];

// One cheap test spares most of a large repository the list above.
const MAY_BE_RULE_FILE = /(?:\.mdc?|\.txt|rules)$/;

const RULE_FOLDER =
  /(?:^|\/)(?:\.(?:claude|cursor|windsurf|devin|gemini|github|cline)(?:$|\/(?:rules|instructions)(?:$|\/))|\.clinerules(?:$|\/))/;

export function locationOf(path: string): Location | undefined {
  return MAY_BE_RULE_FILE.test(path) ? LOCATIONS.find(({ pattern }) => pattern.test(path)) : undefined;
}

/** The folder that a rule file speaks for: `api` for both `api/CLAUDE.md` and `api/.claude/rules/x.md`. */
export function governedFolder(path: string): string {
  return path.slice(0, locationOf(path)?.pattern.exec(path)?.index ?? Math.max(path.lastIndexOf('/'), 0));
}

/** Whether a folder is one of an agent's own, which is worth entering even when it is ignored or a link. */
export function isRuleFolder(path: string): boolean {
  return RULE_FOLDER.test(path);
}
