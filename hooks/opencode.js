// OpenCode has plugins in place of hook settings. This one passes its events to `wellkept hook`.
import { execFile } from 'node:child_process';
import { resolve } from 'node:path';

const COMMAND = ['wellkept'];

// Windows looks for a program in the working folder first, unless the process that starts it has this variable.
function withoutLookupInFolder(start) {
  const name = 'NoDefaultCurrentDirectoryInExePath';
  if (process.env[name]) return start();
  process.env[name] = '1';
  try {
    return start();
  } finally {
    delete process.env[name];
  }
}

export const Wellkept = async ({ client, directory, worktree }) => {
  // A wellkept that is missing or broken gives no answer, and so stops nothing.
  const ask = (hook_event_name, session_id, fields) =>
    new Promise((done) => {
      const [program, ...args] = COMMAND;
      const options = { cwd: resolve(worktree), timeout: 30_000 };
      const child = withoutLookupInFolder(() =>
        execFile(program, [...args, 'hook'], options, (_, output) => done(output)),
      );
      child.stdin
        ?.on('error', () => {})
        .end(JSON.stringify({ hook_event_name, session_id, cwd: directory, ...fields }));
    })
      .then(JSON.parse)
      .catch(() => ({}));
  const sentBack = new Set();

  return {
    'chat.message': async ({ sessionID }) => void (await ask('UserPromptSubmit', sessionID)),
    'tool.execute.before': async ({ tool, sessionID }, { args }) => {
      if (tool !== 'bash') return;
      const { hookSpecificOutput } = await ask('PreToolUse', sessionID, { tool_input: args });
      if (hookSpecificOutput) throw new Error(hookSpecificOutput.permissionDecisionReason);
    },
    'tool.execute.after': async ({ tool, sessionID, args }, result) => {
      if (!/^(write|edit|apply_patch)$/.test(tool)) return;
      const { hookSpecificOutput } = await ask('PostToolUse', sessionID, { tool_input: args });
      if (hookSpecificOutput) result.output += `\n\n${hookSpecificOutput.additionalContext}`;
    },
    event: async ({ event: { type, properties } }) => {
      const id = properties?.sessionID;
      // A turn that failed, or that the user stopped, is not sent back to work.
      if (type === 'session.error') sentBack.add(id);
      if (type !== 'session.idle' || (await client.session.get({ path: { id } })).data?.parentID) return;
      const { reason } = await ask('Stop', id, { stop_hook_active: sentBack.delete(id) });
      if (!reason) return;
      sentBack.add(id);
      await client.session.prompt({ path: { id }, body: { parts: [{ type: 'text', text: reason }] } });
    },
  };
};
