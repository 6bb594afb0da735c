import { posix } from 'node:path';
import type { Edit } from '../../core/edits.ts';
import type { MissingPath } from './missing-paths.ts';

// A name with other characters might need quoting where it stands.
const PLAIN_PATH = /^[\p{L}\p{N}_.@+/[\]-]+$/u;

function relative(base: string, path: string): string {
  return posix.relative(`/${base}`, `/${path}`);
}

/** The new path in the form that the author gave the old one. Undefined where no form is sure to be read right. */
function restate(
  { reference, removed, isLink, passage, file }: MissingPath,
  path: string,
): string | undefined {
  if (reference.startsWith('/')) {
    const fromTop = relative(removed?.base ?? '', path);
    return fromTop.startsWith('../') ? undefined : `/${fromTop}`;
  }
  const old = reference.replace(/\/$/, '');
  const oldBase = removed?.base ?? removed?.path.slice(0, -old.length - 1);
  // A file that moved along with what it describes still speaks from its own folder.
  const movedAlong = file.folders.find(
    (folder) => folder && path.startsWith(`${folder}/`) && removed && !removed.path.startsWith(`${folder}/`),
  );
  const base =
    (isLink || passage.kind === 'entry' ? undefined : movedAlong) ?? oldBase ?? file.folders[0] ?? '';
  const fromBase = relative(base, path);
  const leavesBase = fromBase.startsWith('../');
  if (isLink || reference.startsWith('../') || !leavesBase)
    return fromBase && (reference.startsWith('./') && !leavesBase ? `./${fromBase}` : fromBase);
  // A drawing would need another branch, and a command runs in its folder.
  const isCommand = passage.kind === 'command' || /\S\s+\S/.test(passage.kind === 'code' ? passage.text : '');
  return passage.kind === 'entry' || isCommand ? undefined : path;
}

/** Undefined for a path that no module name can stand for. */
function moduleOf(path: string): string | undefined {
  const [, name] = /^([\w/]+?)(?:\/__init__)?\.py$/.exec(path) ?? [];
  return name?.replaceAll('/', '.');
}

/** The edit that makes a mention name `path`. */
export function rewritePath(mention: MissingPath, path: string): Edit | undefined {
  const { passage, offset, length, reference, isLink, separator } = mention;
  const restated = restate(mention, path);
  const text = isLink
    ? restated?.replace(/[ ()%#?]/g, (char) => `%${char.charCodeAt(0).toString(16).toUpperCase()}`)
    : restated;
  if (!text || text.startsWith('-') || !PLAIN_PATH.test(isLink ? text.replaceAll('%', '') : text))
    return undefined;
  const start = passage.start + offset;
  const whole = reference.endsWith('/') ? `${text}/` : text;
  // A module that left its top package may be imported from another root now.
  const keepsPackage = whole.split('/')[0] === reference.split('/')[0];
  const written =
    separator === '.' ? keepsPackage && moduleOf(whole) : whole.replaceAll('/', separator ?? '/');
  return written && whole !== reference ? { start, end: start + length, text: written } : undefined;
}
