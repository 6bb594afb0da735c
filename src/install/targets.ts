export const AGENT_NAMES = ['claude', 'codex', 'cursor', 'gemini', 'copilot', 'opencode'] as const;
export const TARGETS = [...AGENT_NAMES, 'git-hook'] as const;

export type AgentName = (typeof AGENT_NAMES)[number];
export type InstallTarget = (typeof TARGETS)[number];
