import { hooksStep } from './hook-entries.ts';
import { jsonServerStep, openCodeServerStep, tomlServerStep } from './mcp-entry.ts';
import { openCodePluginStep, skillSteps } from './own-files.ts';
import type { Setup, Step } from './step.ts';
import type { AgentName } from './targets.ts';

interface Agent {
  title: string;
  /** Files and folders that show that a repository uses it. */
  signs: string[];
  steps(setup: Setup): Step[];
  /** What the user must still do, since no file of the repository can. */
  lastStep: string;
}

const TURN_EVENTS = { UserPromptSubmit: '', Stop: '' };
/** Longer than the time limit for a test run. */
const TOOL_TIMEOUT_SECONDS = 900;

/** Codex starts a server with almost no environment, and these tell a test runner where its tools are. */
const TOOLCHAIN_VARIABLES = [
  'VIRTUAL_ENV',
  'CONDA_PREFIX',
  'PYTHONPATH',
  'JAVA_HOME',
  'MAVEN_OPTS',
  'GRADLE_USER_HOME',
  'GOROOT',
  'GOPATH',
  'GOFLAGS',
  'GOCACHE',
  'GOMODCACHE',
  'CARGO_HOME',
  'CARGO_TARGET_DIR',
  'RUSTUP_HOME',
  'RUSTUP_TOOLCHAIN',
  'NODE_PATH',
  'NODE_OPTIONS',
];

// Most agents also read .agents/skills. Each gets a folder of its own, so that removing one leaves the others working.
export const AGENTS: Record<AgentName, Agent> = {
  claude: {
    title: 'Claude Code',
    signs: ['.claude', 'CLAUDE.md'],
    steps: (setup) => [
      ...skillSteps('.claude/skills', setup),
      jsonServerStep('.mcp.json', 'mcpServers', setup),
      hooksStep(
        {
          path: '.claude/settings.json',
          events: { PreToolUse: 'Bash|PowerShell', PostToolUse: 'Write|Edit|MultiEdit', ...TURN_EVENTS },
          layout: 'grouped',
          fields: { timeout: 30 },
          root: '$CLAUDE_PROJECT_DIR',
          neverFail: '; exit 0',
        },
        setup,
      ),
    ],
    lastStep: 'Restart Claude Code, and approve the wellkept MCP server when it asks.',
  },
  codex: {
    title: 'Codex',
    signs: ['.codex', '.agents'],
    steps: (setup) => [
      ...skillSteps('.agents/skills', setup),
      tomlServerStep('.codex/config.toml', setup, {
        tool_timeout_sec: TOOL_TIMEOUT_SECONDS,
        env_vars: TOOLCHAIN_VARIABLES,
      }),
      hooksStep(
        {
          path: '.codex/hooks.json',
          events: { PreToolUse: 'Bash', PostToolUse: 'apply_patch', ...TURN_EVENTS },
          layout: 'grouped',
          fields: { timeout: 30 },
          root: '$(git rev-parse --show-toplevel)',
          neverFail: ' || exit 0',
        },
        setup,
      ),
    ],
    lastStep:
      'Restart Codex, trust this folder when it asks, then approve the hooks under /hooks. Until then it ignores the MCP server and the hooks.',
  },
  cursor: {
    title: 'Cursor',
    signs: ['.cursor', '.cursorrules'],
    steps: (setup) => [
      ...skillSteps('.cursor/skills', setup),
      jsonServerStep('.cursor/mcp.json', 'mcpServers', setup),
      hooksStep(
        {
          path: '.cursor/hooks.json',
          events: { beforeSubmitPrompt: '', stop: '' },
          layout: 'flat',
          fields: { timeout: 30 },
          root: '.',
          neverFail: '; exit 0',
        },
        setup,
      ),
    ],
    lastStep: 'Restart Cursor, and switch the wellkept MCP server on in its settings.',
  },
  gemini: {
    title: 'Gemini CLI',
    signs: ['.gemini', 'GEMINI.md'],
    steps: (setup) => [
      ...skillSteps('.gemini/skills', setup),
      jsonServerStep('.gemini/settings.json', 'mcpServers', setup),
      hooksStep(
        {
          path: '.gemini/settings.json',
          events: {
            BeforeTool: 'run_shell_command',
            AfterTool: 'write_file|replace',
            BeforeAgent: '',
            AfterAgent: '',
          },
          layout: 'grouped',
          fields: { name: 'wellkept', timeout: 30_000 },
          root: '.',
          neverFail: '; exit 0',
        },
        setup,
      ),
    ],
    lastStep:
      'Restart Gemini CLI, and trust this folder when it asks. Until then it ignores the MCP server and the hooks.',
  },
  copilot: {
    title: 'GitHub Copilot',
    signs: ['.github/copilot-instructions.md', '.github/instructions', '.github/skills', '.github/hooks'],
    steps: (setup) => [
      ...skillSteps('.github/skills', setup),
      jsonServerStep('.github/mcp.json', 'mcpServers', setup, { type: 'stdio', tools: ['*'] }),
      jsonServerStep('.vscode/mcp.json', 'servers', setup, { type: 'stdio' }),
      hooksStep(
        {
          path: '.github/hooks/wellkept.json',
          events: { PreToolUse: 'Bash', PostToolUse: '', ...TURN_EVENTS },
          layout: 'flat',
          fields: { cwd: '.', timeoutSec: 30 },
          root: '.',
          neverFail: '; exit 0',
        },
        setup,
      ),
    ],
    lastStep:
      'Restart Copilot, and trust this folder when it asks. Until then it ignores the MCP server and the hooks.',
  },
  opencode: {
    title: 'OpenCode',
    signs: ['.opencode', 'opencode.json', 'opencode.jsonc'],
    steps: (setup) => [
      ...skillSteps('.opencode/skills', setup),
      openCodeServerStep(setup, TOOL_TIMEOUT_SECONDS),
      openCodePluginStep(setup),
    ],
    lastStep: 'Restart OpenCode.',
  },
};
