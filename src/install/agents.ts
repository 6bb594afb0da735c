import { claudeHooksStep } from './claude-hooks.ts';
import { jsonServerStep, tomlServerStep } from './mcp-entry.ts';
import { skillSteps } from './skills.ts';
import type { Setup, Step } from './step.ts';
import type { Target } from './targets.ts';

// Most agents also read .agents/skills. Each gets a folder of its own, so that removing one leaves the others working.
export const AGENTS: Record<Exclude<Target, 'git-hook'>, (setup: Setup) => Step[]> = {
  claude: (setup) => [
    ...skillSteps('.claude/skills', setup),
    jsonServerStep('.mcp.json', 'mcpServers', setup),
    claudeHooksStep(setup),
  ],
  codex: (setup) => [...skillSteps('.agents/skills', setup), tomlServerStep('.codex/config.toml', setup)],
  cursor: (setup) => [
    ...skillSteps('.cursor/skills', setup),
    jsonServerStep('.cursor/mcp.json', 'mcpServers', setup),
  ],
  gemini: (setup) => [
    ...skillSteps('.gemini/skills', setup),
    jsonServerStep('.gemini/settings.json', 'mcpServers', setup),
  ],
  copilot: (setup) => [
    ...skillSteps('.github/skills', setup),
    jsonServerStep('.github/mcp.json', 'mcpServers', setup, { type: 'stdio', tools: ['*'] }),
    jsonServerStep('.vscode/mcp.json', 'servers', setup, { type: 'stdio' }),
  ],
};
