import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parse, stringify, TomlError } from 'smol-toml';
import { WellkeptError } from '../core/errors.ts';
import { lineEndingOf } from '../core/text.ts';
import { JsonFile } from './json-file.ts';
import type { Content, Setup, Step } from './step.ts';

const SERVER = 'wellkept';

function launchOf({ invocation }: Setup): { command: string; args: string[] } {
  const [command = '', ...args] = invocation.words;
  return { command, args: [...args, 'mcp'] };
}

/** Whether `install` wrote this entry, here or on another machine. */
function isOurs(entry: unknown): boolean {
  const { command, args } = Object(entry) as Record<string, unknown>;
  return /^(wellkept|npx --no-install wellkept|node .*\/dist\/wellkept\.cjs) mcp$/.test(
    [command, args ?? []].flat().join(' '),
  );
}

function isForeign(entry: unknown, path: string, { note }: Setup): boolean {
  if (entry === undefined || isOurs(entry)) return false;
  note(`${path} has a "${SERVER}" server of your own making, which was left as it is.`);
  return true;
}

/** `extra` holds the fields that this host wants beside the command. */
export function jsonServerStep(
  path: string,
  section: string,
  setup: Setup,
  extra: Record<string, unknown> = {},
): Step {
  const at = [section, SERVER];
  const { command, args } = launchOf(setup);
  // OpenCode's "local" server has the program and its arguments in one list.
  const launch = extra.type === 'local' ? { command: [command, ...args] } : { command, args };
  const edit = (content: Content): Content => {
    const file = new JsonFile(path, content);
    const entry = file.get(at);
    if (isForeign(entry, path, setup) || (setup.remove && entry === undefined)) return content;
    if (setup.remove) file.remove(at);
    else if (entry === undefined) file.add(at, { ...extra, ...launch });
    else for (const [key, value] of Object.entries(launch)) file.replace([...at, key], value);
    return file.text;
  };
  return { path, edit };
}

/** OpenCode adds `$schema` to settings that lack it, which would leave a change in the repository. */
export function openCodeServerStep(setup: Setup, timeoutSeconds: number): Step {
  const path = existsSync(join(setup.root, 'opencode.jsonc')) ? 'opencode.jsonc' : 'opencode.json';
  const blank = '{\n  "$schema": "https://opencode.ai/config.json"\n}\n';
  const { edit } = jsonServerStep(path, 'mcp', setup, { type: 'local', timeout: timeoutSeconds * 1000 });
  return {
    path,
    edit(content) {
      const text = edit(content ?? blank);
      return text === blank && content !== blank ? undefined : text;
    },
  };
}

const TABLE = `[mcp_servers.${SERVER}]`;

/** The document with our entry taken out, and that entry. */
function readToml(text: string): { entry: unknown; rest: object } | TomlError {
  try {
    const { mcp_servers: servers, ...others } = parse(text);
    const { [SERVER]: entry, ...otherServers } = Object(servers) as Record<string, unknown>;
    return { entry, rest: { others, otherServers } };
  } catch (error) {
    if (error instanceof TomlError) return error;
    throw error;
  }
}

/** Takes out our table and its subtables. Comment lines stay, since they may be about what follows. */
function withoutTable(text: string): string {
  const kept: string[] = [];
  let isOurs = false;
  for (const line of text.split(/(?<=\n)/)) {
    const header = line.trimStart().startsWith('[');
    if (header)
      isOurs = line
        .trimStart()
        .replace(/^(\[[^.]*\.[^.\]]*)\..*/s, '$1]')
        .startsWith(TABLE);
    if (header && isOurs && kept.at(-1)?.trim() === '') kept.pop();
    if (!isOurs || /^\s*(#|$)/.test(line)) kept.push(line);
  }
  return kept.join('');
}

function withTable(text: string, entry: object): string {
  const ending = lineEndingOf(text);
  const table = stringify({ mcp_servers: { [SERVER]: entry } }).trim();
  const gap = text === '' ? '' : ending.repeat(text.endsWith('\n') ? 1 : 2);
  return `${text}${gap}${table.replaceAll('\n', ending)}${ending}`;
}

/** The user's own values outrank `defaults`. */
export function tomlServerStep(path: string, setup: Setup, defaults: object): Step {
  const edit = (content: Content): Content => {
    const before = readToml(content ?? '');
    if (before instanceof TomlError) {
      throw new WellkeptError(
        `${path} is not valid TOML: see line ${before.line}.`,
        `Correct ${path}, then run the command again.`,
      );
    }
    const entry = { ...launchOf(setup), ...defaults, ...Object(before.entry), ...launchOf(setup) };
    const isDone = setup.remove ? !before.entry : isDeepStrictEqual(entry, { ...Object(before.entry) });
    if (isDone || isForeign(before.entry, path, setup)) return content;
    const cleared = before.entry ? withoutTable(content ?? '') : (content ?? '');
    const text = setup.remove ? cleared : withTable(cleared, entry);
    // The edit goes by lines, and TOML has other ways to write a table.
    const after = readToml(text);
    if (
      after instanceof TomlError ||
      !isDeepStrictEqual(after.rest, before.rest) ||
      (setup.remove && after.entry)
    ) {
      throw new WellkeptError(
        `${path} lists its servers in a form that cannot be edited safely.`,
        'Write each one as a [mcp_servers.NAME] table, then run the command again.',
      );
    }
    return text.trim() === '' ? undefined : text;
  };
  return { path, edit };
}
