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
  const text = existsSync(file) ? readFileSync(file, 'latin1').replaceAll('\0', '') : '';
  if (new RegExp(`"${key}"(?!\\s*:\\s*false)`).test(text)) return true;
  return dirname(folder) !== folder && mayBeOn(dirname(folder), settingsFile, key);
}

const CHANGE_OF_FOLDER = /(?:\bcd|\bpushd|\s-C)\s+(?:-\S+\s+)*((?:"[^"]*"|'[^']*'|[^\s;&|()'"])+)/g;
const MOST_CHANGES_OF_FOLDER = 4;

function mayBeGuarded(cwd: string, line: string): boolean {
  const targets = Array.from(line.matchAll(CHANGE_OF_FOLDER), ([, target = '']) =>
    target.replace(/["']/g, ''),
  );
  if (targets.length > MOST_CHANGES_OF_FOLDER || targets.some((target) => target.includes('\\'))) return true;
  // Any of the changes may be in force when the commit runs.
  const folders = [cwd];
  for (const target of targets) folders.push(...folders.map((folder) => resolve(folder, target)));
  return folders.some((folder) => mayBeOn(folder, '.filetree.json', 'commit_guard'));
}

function commandEvent(cwd: string, line: string): HookEvent | undefined {
  const mayCommit = /\bgit\b/.test(line) && /\bcommit\b/.test(line);
  return mayCommit && mayBeGuarded(cwd, line) ? { kind: 'command', cwd, line } : undefined;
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
