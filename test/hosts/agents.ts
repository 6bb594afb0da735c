import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { delimiter } from 'node:path';
import { expect, inject, onTestFinished } from 'vitest';
import { Project } from '../support/project.ts';
import { serveScript, type Script } from './scripted-model.ts';
import { succeed } from './support.ts';
import { anthropic, chatCompletions, gemini, responses, type Call, type Wire } from './wires.ts';

interface Launch {
  project: Project;
  home: Project;
  url: string;
  /** Resolves when the script has ended. */
  ended: Promise<unknown>;
  env: Record<string, string>;
  prompt: string;
  args: string[];
}

/** How to start one real agent host against a scripted model, and what its tools are called. */
export interface Agent {
  wire: Wire;
  launch(launch: Launch): Promise<string>;
  loadSkill(name: string): Call;
  shell(command: string): Call;
  write(path: string, content: string): Call;
  mcpTool(name: string): string;
}

export const QUIET_CLAUDE = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', DISABLE_AUTOUPDATER: '1' };

export const claude: Agent = {
  wire: anthropic,
  // Nothing runs unless a skill or `--allowedTools` permits it.
  launch: ({ project, url, env, prompt, args }) =>
    succeed(project.root, ['claude', '-p', prompt, '--permission-mode', 'manual', ...args], {
      ...env,
      ANTHROPIC_API_KEY: 'dummy',
      ANTHROPIC_BASE_URL: url,
      ...QUIET_CLAUDE,
    }),
  loadSkill: (skill) => ['Skill', { skill }],
  shell: (command) => ['Bash', { command }],
  write: (file_path, content) => ['Write', { file_path, content }],
  mcpTool: (name) => `mcp__wellkept__${name}`,
};

const codexShell = (cmd: string): Call => ['exec_command', { cmd, login: false, yield_time_ms: 30_000 }];

const codex: Agent = {
  wire: responses,
  launch({ project, home, url, env, prompt }) {
    home.write({
      '.codex/config.toml': [
        'model = "scripted"\nmodel_provider = "scripted"\ncheck_for_update_on_startup = false',
        '[analytics]\nenabled = false\n[feedback]\nenabled = false\n[features]\nplugins = false\napps = false',
        `[model_providers.scripted]\nname = "scripted"\nbase_url = "${url}/v1"\nenv_key = "KEY"\nwire_api = "responses"`,
        `[projects.${JSON.stringify(project.root)}]\ntrust_level = "trusted"`,
      ].join('\n'),
    });
    // The flag stands in for the user, who approves the hooks under /hooks. The sandbox stays on.
    const args = ['exec', '--sandbox', 'workspace-write', '--dangerously-bypass-hook-trust', prompt];
    return succeed(project.root, ['codex', ...args], { ...env, KEY: 'dummy' });
  },
  loadSkill: (name) => codexShell(`cat .agents/skills/${name}/SKILL.md`),
  shell: codexShell,
  write: (path, content) =>
    codexShell(
      `apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: ${path}\n${content.replace(/^(?=.)/gm, '+')}*** End Patch\nEOF`,
    ),
  mcpTool: (name) => `mcp__wellkept.${name}`,
};

const geminiCli: Agent = {
  wire: gemini,
  launch({ project, home, url, env, prompt }) {
    const settings = {
      security: { auth: { selectedType: 'gemini-api-key' } },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    };
    home.write({ '.gemini/settings.json': JSON.stringify(settings) });
    return succeed(project.root, ['gemini', '-m', 'gemini-2.5-flash', '--yolo', '-p', prompt], {
      ...env,
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_API_KEY: 'dummy',
      GEMINI_CLI_TRUST_WORKSPACE: 'true',
    });
  },
  loadSkill: (name) => ['activate_skill', { name }],
  shell: (command) => ['run_shell_command', { command }],
  write: (file_path, content) => ['write_file', { file_path, content }],
  mcpTool: (name) => `mcp_wellkept_${name}`,
};

export const copilot: Agent = {
  wire: chatCompletions,
  launch({ project, home, url, env, prompt }) {
    home.write({ '.copilot/config.json': JSON.stringify({ trustedFolders: [project.root] }) });
    return succeed(project.root, ['copilot', '--no-auto-update', '--allow-all-tools', '-p', prompt], {
      ...env,
      COPILOT_OFFLINE: 'true',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_MODEL: 'scripted',
    });
  },
  loadSkill: (skill) => ['skill', { skill }],
  shell: (command) => ['bash', { command, description: 'Run it', initial_wait: 60 }],
  write: (path, file_text) => ['create', { path, file_text }],
  mcpTool: (name) => `wellkept-${name}`,
};

const opencode: Agent = {
  wire: chatCompletions,
  // `opencode run` exits when the session first falls idle, so a server keeps it going, as the interactive client does.
  async launch({ project, home, url, ended, env: base, prompt }) {
    const provider = {
      npm: '@ai-sdk/openai-compatible',
      options: { baseURL: `${url}/v1`, apiKey: 'dummy' },
      models: { scripted: {} },
    };
    const settings = {
      autoupdate: false,
      share: 'disabled',
      model: 'local/scripted',
      provider: { local: provider },
    };
    home.write({ '.config/opencode/opencode.json': JSON.stringify(settings), '.npmrc': 'offline=true\n' });
    const env = { ...base, OPENCODE_DISABLE_MODELS_FETCH: '1' };
    const server = spawn('opencode', ['serve', '--hostname', '127.0.0.1'], {
      cwd: project.root,
      env,
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    const closed = once(server, 'exit');
    onTestFinished(async () => void (server.kill(), await closed));
    const address = await new Promise<string>((resolve) =>
      server.stdout.on('data', (text) => /http:\S+/.exec(text)?.forEach(resolve)),
    );
    const output = await succeed(
      project.root,
      ['opencode', 'run', '--attach', address, '--dir', project.root, prompt],
      env,
    );
    await Promise.race([ended, once(AbortSignal.timeout(60_000), 'abort')]);
    return output;
  },
  loadSkill: (name) => ['skill', { name }],
  shell: (command) => ['bash', { command, description: 'Run it' }],
  write: (filePath, content) => ['write', { filePath, content }],
  mcpTool: (name) => `wellkept_${name}`,
};

export const AGENTS = { claude, codex, gemini: geminiCli, copilot, opencode };

export const pathWithWellkept = () => `${inject('installed').bin}${delimiter}${process.env.PATH}`;

/** All that a host gets beside its dummy key: an empty home, programs, and a name to commit under. */
export function bareEnvironment(home: Project, PATH = process.env.PATH) {
  const identity = Object.entries(process.env).filter(([name]) => /^GIT_(AUTHOR|COMMITTER)/.test(name));
  return { HOME: home.root, PATH, ...Object.fromEntries(identity) };
}

/** Runs one prompt. It fails unless the script reaches its end and the host then lets the model stop. */
export async function converse(
  agent: Agent,
  project: Project,
  { prompt = 'Go.', args = [], home = new Project(), PATH = process.env.PATH },
  script: Script,
) {
  const { url, state, ended } = await serveScript(agent.wire, script);
  const output = await agent.launch({
    project,
    home,
    url,
    ended,
    env: bareEnvironment(home, PATH),
    prompt,
    args,
  });
  if (state.failure) throw state.failure;
  expect(state, output).toMatchObject({ isDone: true, requestsAfterEnd: 0 });
}
