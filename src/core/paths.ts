import { isUtf8 } from 'node:buffer';
import { isAbsolute, join, relative, sep } from 'node:path';

const RAW_BYTE_BASE = 0xdc00;

/** A byte that is not UTF-8 becomes a lone surrogate, so that `encodePath` can restore it. */
export function decodePath(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString('utf8');
  let path = '';
  for (let at = 0; at < bytes.length;) {
    const length = [1, 2, 3, 4].find((size) => isUtf8(bytes.subarray(at, at + size)));
    path += length
      ? bytes.toString('utf8', at, at + length)
      : String.fromCharCode(RAW_BYTE_BASE + bytes.readUInt8(at));
    at += length ?? 1;
  }
  return path;
}

export function encodePath(path: string): Buffer {
  if (path.isWellFormed()) return Buffer.from(path);
  return Buffer.concat(
    Array.from(path, (char) =>
      char.isWellFormed() ? Buffer.from(char) : Buffer.of(char.charCodeAt(0) - RAW_BYTE_BASE),
    ),
  );
}

/** What to hand to `node:fs` for a path that git reported. */
export function diskPath(root: string, path: string): string | Buffer {
  return path.isWellFormed() ? join(root, path) : encodePath(join(root, path));
}

/** Relative, with forward slashes; empty for the root itself. */
export function relativePath(root: string, absolute: string): string {
  return relative(root, absolute).split(sep).join('/');
}

export function isInside(root: string, absolute: string): boolean {
  const path = relative(root, absolute);
  return path !== '..' && !path.startsWith(`..${sep}`) && !isAbsolute(path);
}

/** The folder of a repository path; empty at the root. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

function codePointRank(unit: number): number {
  return unit >= 0xd800 && unit <= 0xdfff ? unit + 0x10000 : unit;
}

/** Code point order, which git and Python share. JavaScript's default differs above U+FFFF. */
export function comparePaths(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let at = 0; at < shared; at++) {
    const left = a.charCodeAt(at);
    const right = b.charCodeAt(at);
    if (left !== right) return codePointRank(left) - codePointRank(right);
  }
  return a.length - b.length;
}

const NAMED_ESCAPES: Record<string, string> = {
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
};
const ESCAPE_NAMES = new Map(Object.entries(NAMED_ESCAPES).map(([name, char]) => [char, name]));

/** Reads a name in git's C-quoted form. Any other name comes back as it is. */
export function unquotePath(name: string): string {
  if (name.length < 2 || !name.startsWith('"') || !name.endsWith('"')) return name;
  const bytes = encodePath(name.slice(1, -1))
    .toString('latin1')
    .replace(/\\([0-3][0-7]{2}|.)/gs, (_, escape: string) =>
      escape.length === 3 ? String.fromCharCode(parseInt(escape, 8)) : (NAMED_ESCAPES[escape] ?? escape),
    );
  return decodePath(Buffer.from(bytes, 'latin1'));
}

/** Writes git's C-quoted form where a name needs it. `alsoEscape` names further characters that do. */
export function quotePath(name: string, alsoEscape = ''): string {
  const escaped = Array.from(name, (char) => {
    if (char === '"' || char === '\\') return `\\${char}`;
    if (ESCAPE_NAMES.has(char)) return `\\${ESCAPE_NAMES.get(char)}`;
    if (!/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/u.test(char) && !alsoEscape.includes(char)) return char;
    return Array.from(encodePath(char), (byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('');
  }).join('');
  return escaped === name ? name : `"${escaped}"`;
}

/** The three lines that open one file's patch. */
export function patchHeader(path: string): string {
  const from = quotePath(`a/${path}`);
  const to = quotePath(`b/${path}`);
  // Git ends a name that holds a space with a tab.
  const tab = path.includes(' ') ? '\t' : '';
  return `diff --git ${from} ${to}\n--- ${from}${tab}\n+++ ${to}${tab}\n`;
}
