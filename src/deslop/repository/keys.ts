import { standsAlone } from '../../conventions/standalone.ts';
import { isTestPath } from '../../conventions/tests.ts';
import { reasonFromPath, reasonFromText } from '../scope/exclusions.ts';
import { hashOf, lexerFor, type Lexer, type Tokens } from './tokens.ts';

/** A larger file that is not source code is data. Larger source code is not searched for copies. */
export const LARGE_BYTES = 1024 * 1024;

/** Lists the source files whose content a partial clone lacks. */
export const ABSENT_KEY = hashOf('(absent)');

/** Lists the files in which a program starts. */
export const PROGRAM_KEY = hashOf('(program)');

/** So many tokens make one fingerprint. A shorter body cannot be found. */
export const FINGERPRINT_TOKENS = 12;

/** The hash of the shapes from one position on. */
export function fingerprintAt({ shapes }: Tokens, position: number): number {
  let hash = 0;
  for (let at = position; at < position + FINGERPRINT_TOKENS; at++) {
    hash = Math.imul(hash ^ (shapes[at] ?? 0), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash >>> 2;
}

/** `parseHTTPDate` gives `pars`, `http` and `date`. Four letters are enough to match `slug` with `slugify`. */
export function stemsOf(name: string): string[] {
  const words = name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? [];
  return words.filter((word) => word.length > 2).map((word) => word.slice(0, 4).toLowerCase());
}

/** The key under which the index lists the files with a function whose name has this stem. */
export function stemKey(stem: string): number {
  return hashOf(`(${stem}`);
}

/** Words as `git grep -w` sees them, apart from numbers. */
export function wordsIn(text: string): string[] {
  return text.match(/\b[A-Za-z_]\w*/g) ?? [];
}

const PROGRAM_NAME = /(?:^|\/)(?:_*main_*|app|cli|server|manage)\.\w+$/i;

export function startsProgram({ language }: Lexer, path: string, text: string): boolean {
  const starts = PROGRAM_NAME.test(path) || text.startsWith('#!') || language.entryPoint?.test(text) === true;
  return starts && !isTestPath(path) && !standsAlone(path);
}

/** The fingerprints of a file's statements and the stems of its functions' names. Generated code has none. */
export async function codeKeysOf(path: string, read: () => string | undefined): Promise<Set<number>> {
  const keys = new Set<number>();
  const lexer = await lexerFor(path);
  const text = lexer && !reasonFromPath(path) ? read() : undefined;
  if (!lexer || !text || text.length > LARGE_BYTES || reasonFromText(text)) return keys;
  if (startsProgram(lexer, path, text)) keys.add(PROGRAM_KEY);
  const tokens = lexer.read(text);
  for (const position of tokens.openers) keys.add(fingerprintAt(tokens, position));
  for (const { name } of lexer.functionHeads(text)) for (const stem of stemsOf(name)) keys.add(stemKey(stem));
  return keys;
}

/** All that the index holds for one file. */
export async function keysOf(path: string, text: string): Promise<Set<number>> {
  const keys = await codeKeysOf(path, () => text);
  for (const word of new Set(wordsIn(text))) keys.add(hashOf(word));
  return keys;
}
