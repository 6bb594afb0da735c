// This file runs before every shell command and after every edit of an agent. It imports only what Node has loaded.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

export type HookEvent =
  { kind: 'command'; cwd: string; line: string } | { kind: 'write'; file: string; texts: string[] };

function fieldsOf(value: unknown): Record<string, unknown> {
  return Object(value) as Record<string, unknown>;
}

/** A cheap look that errs towards yes. The settings are read properly before anything is said. */
function mayBeOn(folder: string, settingsFile: string, key: string): boolean {
  const file = join(folder, settingsFile);
  // Without its zero bytes, the ASCII in a UTF-16 file reads as usual.
  if (existsSync(file) && readFileSync(file, 'latin1').replaceAll('\0', '').includes(`"${key}"`)) return true;
  return dirname(folder) !== folder && mayBeOn(dirname(folder), settingsFile, key);
}

function commandEvent(cwd: string, line: string): HookEvent | undefined {
  if (!/\bgit\b/.test(line) || !/\bcommit\b/.test(line)) return undefined;
  const mayLeaveFolder = /\b(cd|pushd)\s|\s-C\s/.test(line);
  return mayLeaveFolder || mayBeOn(cwd, '.filetree.json', 'commit_guard')
    ? { kind: 'command', cwd, line }
    : undefined;
}

function writeEvent(file: string, input: Record<string, unknown>): HookEvent | undefined {
  if (!mayBeOn(dirname(file), '.wellkept.json', 'feedback')) return undefined;
  const edits = Array.isArray(input.edits) ? input.edits.map(fieldsOf) : [input];
  const texts = edits
    .map((edit) => edit.content ?? edit.new_string)
    .filter((text) => typeof text === 'string');
  return { kind: 'write', file, texts };
}

/** Reads a host's hook input. Undefined for the usual case, in which there is nothing to look at. */
export function readHookEvent(json: string): HookEvent | undefined {
  const { hook_event_name: name, cwd, tool_input } = fieldsOf(JSON.parse(json.trim()));
  const input = fieldsOf(tool_input);
  const folder = resolve(typeof cwd === 'string' ? cwd : '.');
  if (typeof input.command === 'string' && name !== 'PostToolUse') return commandEvent(folder, input.command);
  if (typeof input.file_path === 'string' && name !== 'PreToolUse')
    return writeEvent(resolve(folder, input.file_path), input);
  return undefined;
}
