// This file runs before every shell command and after every edit of an agent. It imports only what Node has loaded.
import { dirname, resolve } from 'node:path';
import { mayBeGuarded, mayBeOn } from './switches.ts';
import { END_OF_TURN } from './wording.ts';

/** Text that an agent has just put into a file. */
export interface Write {
  file: string;
  texts: string[];
}

export interface Turn {
  cwd: string;
  session: string;
  /** The host's log of the session. */
  transcript: string | undefined;
}

type Happening =
  | { kind: 'command'; cwd: string; line: string }
  | { kind: 'write'; writes: Write[] }
  | { kind: 'turn-start'; turn: Turn }
  /** `isRepeated` once a hook has already sent the agent back to work in this turn. */
  | { kind: 'turn-end'; turn: Turn; isRepeated: boolean };

/** `answer` puts a message for the agent into the form that this host reads. */
export type HookEvent = Happening & { answer(message: string): object };

type Fields = Record<string, unknown>;

function fieldsOf(value: unknown): Fields {
  return Object(value) as Fields;
}

function firstText(...values: unknown[]): string | undefined {
  return values.find((value) => typeof value === 'string');
}

/** The added lines of each file in the patch format of Codex, which Copilot and OpenCode use too. */
function writesInPatch(cwd: string, patch: string): Write[] {
  return patch
    .split(/^\*\*\* (?:Add|Update) File: /m)
    .slice(1)
    .map((section) => {
      const [name = '', ...lines] = section.split(/\r?\n/);
      const file = /^\*\*\* Move to: (.*)/.exec(lines[0] ?? '')?.[1] ?? name;
      const added = lines.filter((line) => line.startsWith('+')).map((line) => line.slice(1));
      return { file: resolve(cwd, file.trim()), texts: [added.join('\n')] };
    });
}

function writesIn(cwd: string, toolInput: unknown): Write[] {
  const input = fieldsOf(toolInput);
  const file = firstText(input.file_path, input.path, input.filePath);
  if (file === undefined) {
    return writesInPatch(cwd, firstText(toolInput, input.command, input.input, input.patchText) ?? '');
  }
  const edits = Array.isArray(input.edits) ? input.edits.map(fieldsOf) : [input];
  const texts = edits.flatMap(
    (edit) => firstText(edit.content, edit.file_text, edit.new_string, edit.new_str, edit.newString) ?? [],
  );
  return [{ file: resolve(cwd, file), texts }];
}

function commandEvent(cwd: string, line: string, isGemini: boolean): HookEvent | undefined {
  if (!/\bgit\b/.test(line) || !/\bcommit\b/.test(line) || !mayBeGuarded(cwd, line)) return undefined;
  const answer = (reason: string): object =>
    isGemini
      ? { decision: 'deny', reason }
      : {
          hookSpecificOutput: {
            hookEventName: 'PreToolUse',
            permissionDecision: 'deny',
            permissionDecisionReason: reason,
          },
        };
  return { kind: 'command', cwd, line, answer };
}

function writeEvent(cwd: string, event: Fields): HookEvent | undefined {
  const writes = writesIn(cwd, event.tool_input).filter(({ file }) =>
    mayBeOn(dirname(file), '.wellkept.json', 'feedback'),
  );
  const hookEventName = event.hook_event_name ?? 'PostToolUse';
  // Only Copilot sends "tool_result", and it reads the message from the top level.
  const answer = (additionalContext: string): object => ({
    hookSpecificOutput: { hookEventName, additionalContext },
    ...('tool_result' in event && { additionalContext }),
  });
  return writes.length > 0 ? { kind: 'write', writes, answer } : undefined;
}

function turnEvent(cwd: string, event: Fields, kind: 'turn-start' | 'turn-end'): HookEvent | undefined {
  // Compaction starts a "session" in the middle of a turn, and Cursor also reports a turn that the user stopped.
  if (event.source === 'compact' || event.status === 'aborted') return undefined;
  // Some hosts hand our own message to the agent as a new prompt.
  if (kind === 'turn-start' && firstText(event.prompt)?.includes(END_OF_TURN)) return undefined;
  if (!mayBeOn(cwd, '.wellkept.json', 'stop')) return undefined;
  const session = firstText(event.session_id, event.conversation_id) ?? '';
  const isCursor = event.hook_event_name === 'stop';
  return {
    kind,
    turn: { cwd, session, transcript: firstText(event.transcript_path) },
    isRepeated: Boolean(event.stop_hook_active || event.loop_count),
    answer: (reason) => (isCursor ? { followup_message: reason } : { decision: 'block', reason }),
  };
}

/** Reads a host's hook input. Undefined for the usual case, in which there is nothing to look at. */
export function readHookEvent(json: string): HookEvent | undefined {
  const event = fieldsOf(JSON.parse(json.trim()));
  const name = firstText(event.hook_event_name) ?? '';
  const cwd = resolve(firstText(event.cwd, fieldsOf(event.workspace_roots)[0]) ?? '.');
  if (/^(SessionStart|UserPromptSubmit|BeforeAgent|beforeSubmitPrompt)$/.test(name))
    return turnEvent(cwd, event, 'turn-start');
  if (/^(Stop|AfterAgent|stop)$/.test(name)) return turnEvent(cwd, event, 'turn-end');
  if (/^(PostToolUse|AfterTool)$/.test(name)) return writeEvent(cwd, event);

  const { command, dir_path, workdir } = fieldsOf(event.tool_input);
  if (typeof command !== 'string') return name === '' ? writeEvent(cwd, event) : undefined;
  if (event.tool_name === 'apply_patch') return undefined;
  return commandEvent(resolve(cwd, firstText(dir_path, workdir) ?? '.'), command, name === 'BeforeTool');
}
