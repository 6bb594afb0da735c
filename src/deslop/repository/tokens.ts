import type { CrossFile } from '../../code/cross-file.ts';
import { languageAt } from '../../languages/registry.ts';

// The whole repository is read with this lexer, since a parser would take ten times as long.

/** A file's tokens, without comments, the written types of variables, and the punctuation that formatters add or drop. */
export interface Tokens {
  texts: string[];
  /** What is compared: one number for all names, one for all literals, and its own for every other token. */
  shapes: number[];
  starts: number[];
  /** The positions of the tokens at which a statement may begin. */
  openers: number[];
}

export const NAME = 1;
export const LITERAL = 2;
const SKIPPED = 3;

/** FNV-1a. The cache stores these numbers, so a change here needs a new version of its format. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  // Thirty bits stay small integers, which V8 stores without boxing.
  return hash >>> 2;
}

export interface FunctionHead {
  name: string;
  start: number;
  indent: number;
}

const WORD = /[\w$\u00a1-\uffff]+/;
const NAME_START = /^[A-Za-z_$\u00a1-\uffff]/;
const DECLARES = new Set(['const', 'let', 'var', 'mut']);
const MOST_REMEMBERED = 50_000;

/** Whether the name follows `.` or `::`. Three dots spread a value. */
export function isMemberAt(texts: readonly string[], at: number): boolean {
  return texts[at - 1] === '.' ? texts[at - 2] !== '.' : texts[at - 1] === ':' && texts[at - 2] === ':';
}

/** Where the type begins, if the tokens from `from` on declare a variable with one, as `let sum: number` does. */
function annotationStart(
  texts: readonly string[],
  shapes: readonly number[],
  from: number,
): number | undefined {
  let name = from;
  while (DECLARES.has(texts[name] ?? '')) name++;
  const isTyped = shapes[name] === NAME && texts[name + 1] === ':' && (texts[name + 2] ?? ':') !== ':';
  return isTyped ? name + 1 : undefined;
}

export class Lexer {
  readonly language: CrossFile;
  readonly #piece: RegExp;
  readonly #blank: RegExp;
  readonly #head: RegExp;
  readonly #keywords: ReadonlySet<string>;
  readonly #shapes = new Map<string, number>();

  constructor(language: CrossFile) {
    const { comment, literal, keywords, functionHead } = language;
    this.language = language;
    this.#piece = new RegExp(
      String.raw`\s+|${comment.source}|${literal.source}|\d[\w.]*|${WORD.source}|[^]`,
      'g',
    );
    this.#blank = new RegExp(String.raw`\s|;|${comment.source}`, 'y');
    this.#head = new RegExp(String.raw`^([ \t]*)(?=\S[^\n]{0,400}$)(?:${functionHead.source})`, 'gm');
    this.#keywords = new Set(keywords.split(/\s+/));
  }

  #shapeOf(piece: string, text: string, start: number): number {
    this.#blank.lastIndex = start;
    if (this.#blank.test(text)) return SKIPPED;
    if (this.#keywords.has(piece)) return hashOf(/^(?:const|var)$/.test(piece) ? 'let' : piece);
    if (NAME_START.test(piece) && !/["'#]$/.test(piece)) return NAME;
    return piece.length > 1 || /\d/.test(piece) ? LITERAL : hashOf(piece);
  }

  read(text: string): Tokens {
    const [texts, shapes, starts, openers] = [[], [], [], []] as [string[], number[], number[], number[]];
    const pieces = text.match(this.#piece) ?? [];
    if (this.#shapes.size > MOST_REMEMBERED) this.#shapes.clear();
    let opens = true;
    for (let at = 0, start = 0; at < pieces.length; start += (pieces[at++] as string).length) {
      const piece = pieces[at] as string;
      if (piece === ' ') continue;
      let shape = this.#shapes.get(piece);
      if (shape === undefined) {
        shape = this.#shapeOf(piece, text, start);
        // The same text may be a docstring in one place and a string in another.
        if (piece.length < 24 && !/^r?(?:"{3}|'{3})/.test(piece)) this.#shapes.set(piece, shape);
      }
      if (shape === SKIPPED) {
        opens ||= piece === ';' || piece.includes('\n');
        continue;
      }
      const last = texts.length - 1;
      const closes = piece === ')' || piece === ']' || piece === '}';
      if (closes && texts[last] === ',') {
        texts.length = shapes.length = starts.length = last;
      } else if (piece === '(' && shapes[last] === NAME && isMemberAt(texts, last)) {
        // A method's name says what the code does, so it is part of the shape. A plain callee may be a parameter.
        shapes[last] = hashOf(texts[last] as string);
      } else if (piece === '=' && pieces[at - 1] === ' ' && pieces[at + 1] === ' ') {
        const type = annotationStart(texts, shapes, openers.at(-1) ?? 0);
        if (type) texts.length = shapes.length = starts.length = type;
      }
      if (opens && !closes) openers.push(texts.length);
      // A body that only returns a value is the same as one that is that value.
      const returnsAtOnce = piece === 'return' && (texts[last] === '{' || texts[last] === ':');
      opens = piece === '{' || (piece === '>' && texts[last] === '=') || returnsAtOnce;
      texts.push(piece);
      shapes.push(shape);
      starts.push(start);
    }
    return { texts, shapes, starts, openers };
  }

  isName(token: string): boolean {
    return NAME_START.test(token) && !/["'#]$/.test(token) && !this.#keywords.has(token);
  }

  functionHeads(text: string): FunctionHead[] {
    return Array.from(text.matchAll(this.#head), (match) => ({
      name: match.slice(2).find(Boolean) ?? '',
      start: match.index,
      indent: match[1]?.length ?? 0,
    }));
  }
}

const lexers = new Map<CrossFile, Lexer>();

/** Undefined for a file in which no copies are looked for. */
export async function lexerFor(path: string): Promise<Lexer | undefined> {
  const language = (await languageAt(path)?.crossFile?.())?.CROSS_FILE;
  if (language && !lexers.has(language)) lexers.set(language, new Lexer(language));
  return language && lexers.get(language);
}
