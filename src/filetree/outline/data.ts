import { outlineCode } from '../../syntax/outline/code.ts';
import { HASH_COMMENTS } from './dialects.ts';
import { fieldOf } from './documents.ts';
import { emptyOutline, type FileOutline } from '../../syntax/outline/model.ts';

function parseObject(text: string): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'object' && value !== null && !Array.isArray(value) ? { ...value } : {};
  } catch {
    // A broken file still gets a summary, from its name.
    return {};
  }
}

export function outlineJson(text: string): FileOutline {
  const object = parseObject(text);
  const field = (key: string): string | undefined =>
    typeof object[key] === 'string' ? object[key] : undefined;
  return {
    ...emptyOutline(),
    header: field('description'),
    title: field('title'),
    topics: Object.keys(object),
  };
}

/** An opening comment that touches a setting explains that setting, unless it speaks of the file. */
function isAboutFirstKey(lines: readonly string[]): boolean {
  const end = lines.findIndex((line) => !/^(?:#|---$)/.test(line));
  const comment = lines.slice(0, end).join(' ');
  return (
    end > 0 &&
    lines[end]?.trim() !== '' &&
    !/\b(?:this (?:file|workflow)|config(?:uration)?|settings) /i.test(comment)
  );
}

/** YAML, TOML and INI. Only keys and descriptions are read, since a value may be a password. */
export function outlineSettings(text: string, lines: readonly string[]): FileOutline {
  const outline = outlineCode(lines, HASH_COMMENTS);
  const tables = Array.from(text.matchAll(/^\[+([\w.:-]+)\]/gm), ([, name = '']) => name);
  const keys = Array.from(text.matchAll(/^([A-Za-z_][\w.-]*) ?[:=]/gm), ([, name = '']) => name);
  const describesItself = tables.some((name) => /^(?:package|project|tool\.poetry|metadata)$/.test(name));
  return {
    ...outline,
    header:
      fieldOf(describesItself ? text : (text.split(/^\[/m)[0] ?? ''), 'description') ??
      (isAboutFirstKey(lines) ? undefined : outline.header),
    title: /^\[/m.test(text) ? undefined : fieldOf(text, 'name'),
    topics: [...new Set(tables.length > 0 ? tables : keys)],
  };
}
