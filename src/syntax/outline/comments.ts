import { LONGEST_LINE } from './model.ts';

export interface CommentSyntax {
  /** Matches the mark that starts a line comment. */
  line?: RegExp;
  block?: [open: string, close: string];
}

export interface ScannedComment {
  /** Without comment marks. */
  lines: string[];
  /** The index of the line after it. */
  next: number;
}

export const SLASHES: CommentSyntax = { line: /^\/\/[/!]?/, block: ['/*', '*/'] };
export const HASHES: CommentSyntax = { line: /^#+(?!!)/ };
export const DASHES: CommentSyntax = { line: /^--+(?: \|)?/, block: ['/*', '*/'] };
export const MARKUP: CommentSyntax = { block: ['<!--', '-->'] };

/** The text from `open` on line `at` to the next `close`. */
export function readDelimited(
  lines: readonly string[],
  at: number,
  open: string,
  close: string,
): ScannedComment {
  const inside: string[] = [];
  let next = at;
  for (let isClosed = false; !isClosed && next < lines.length; next++) {
    const line = lines[next] ?? '';
    const text = next === at ? line.slice(line.indexOf(open) + open.length) : line;
    const end = text.indexOf(close);
    isClosed = end !== -1;
    inside.push((isClosed ? text.slice(0, end) : text).slice(0, LONGEST_LINE));
  }
  return { lines: inside, next };
}

/** The comment that takes up line `at`, with the line comments that continue it. */
export function readComment(
  lines: readonly string[],
  at: number,
  { line, block }: CommentSyntax,
): ScannedComment | undefined {
  if (block && lines[at]?.trimStart().startsWith(block[0])) {
    const comment = readDelimited(lines, at, ...block);
    return { ...comment, lines: comment.lines.map((text) => text.replace(/^\s*[*!]+/, '')) };
  }
  const texts: string[] = [];
  for (let next = at; next < lines.length; next++) {
    const text = (lines[next] ?? '').trimStart();
    const mark = line?.exec(text)?.[0];
    if (mark === undefined) break;
    texts.push(text.slice(mark.length, LONGEST_LINE));
  }
  return texts.length > 0 ? { lines: texts, next: at + texts.length } : undefined;
}

/** The Python docstring that starts on line `at`. */
export function readDocstring(lines: readonly string[], at: number): ScannedComment | undefined {
  const quote = /^\s*[ru]?("""|'''|"|')/i.exec(lines[at]?.slice(0, LONGEST_LINE) ?? '')?.[1];
  if (!quote || (quote.length === 1 && !lines[at]?.trimEnd().endsWith(quote))) return undefined;
  return readDelimited(lines, at, quote, quote);
}
