export const TARGETS = ['claude', 'codex', 'cursor', 'gemini', 'copilot', 'git-hook'] as const;

export type Target = (typeof TARGETS)[number];
