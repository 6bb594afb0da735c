import { outlineCode } from '../../syntax/outline/code.ts';
import { HASH_COMMENTS } from './dialects.ts';
import { fieldOf } from './documents.ts';
import { emptyOutline, type FileOutline } from '../../syntax/outline/model.ts';

function parseObject(text: string): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'object' && value !== null && !Array.isArray(value) ? { ...value } : {};
  } catch {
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

/** YAML, TOML and INI. Only keys and descriptions are read, since a value may be a password. */
export function outlineSettings(text: string, lines: readonly string[]): FileOutline {
  const outline = outlineCode(lines, HASH_COMMENTS);
  const tables = Array.from(text.matchAll(/^\[+([\w.:-]+)\]/gm), ([, name = '']) => name);
  const keys = Array.from(text.matchAll(/^([A-Za-z_][\w.-]*) ?[:=]/gm), ([, name = '']) => name);
  return {
    ...outline,
    header: fieldOf(text, 'description') ?? outline.header,
    title: tables.length === 0 ? fieldOf(text, 'name') : undefined,
    topics: [...new Set(tables.length > 0 ? tables : keys)],
  };
}
