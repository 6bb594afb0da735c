import type { Span } from '../core/edits.ts';

// Where a grammar cannot follow a file, a plain lexer can still vouch for its comments.

/** Splits a text into comments, strings, runs of white space and other tokens, leaving nothing out. */
export type Lexer = (text: string) => string[];

function isComment(token: string): boolean {
  return token.startsWith('//') || token.startsWith('/*');
}

/** Whether the brackets balance, and the lexer too finds each of the comments. */
export function lexerAgrees(lexer: Lexer, text: string, comments: readonly Span[]): boolean {
  const commentAt = new Map<number, string>();
  let depth = 0;
  let offset = 0;
  for (const token of lexer(text)) {
    if (isComment(token)) commentAt.set(offset, token.trimEnd());
    else if (token === '{' || token === '(') depth++;
    else if (token === '}' || token === ')') depth--;
    offset += token.length;
  }
  return (
    depth === 0 &&
    comments.every(({ start, end }) => commentAt.get(start) === text.slice(start, end).trimEnd())
  );
}

/** The tokens, and between them only whether there is a line break, a space, a comment alone or nothing. */
export function tokenOutlineOf(tokens: readonly string[]): string[] {
  const outline: string[] = [];
  let gap = '\n';
  for (const token of tokens) {
    if (isComment(token)) gap ||= '/**/';
    else if (token.trim() === '') gap = gap === '\n' || token.includes('\n') ? '\n' : ' ';
    else {
      outline.push(gap, token);
      gap = '';
    }
  }
  return outline;
}

export interface StringSyntax {
  closer: string;
  /** What makes the next character plain text, if anything does. */
  escape?: string;
  /** What opens code inside the string. It ends in a bracket, and the code ends at the one that matches. */
  interpolation: string;
}

/**
 * A lexer for languages whose block comments nest and whose strings hold code. `token` matches any token, and of a
 * block comment or a string only the opening. `stringAfter` tells the strings from the other tokens.
 */
export function nestingLexer(
  token: RegExp,
  stringAfter: (opening: string) => StringSyntax | undefined,
): Lexer {
  const sticky = new RegExp(token.source, 'y');
  return (text) => {
    const endOfComment = (from: number): number => {
      const marks = /\/\*|\*\/|$/g;
      marks.lastIndex = from;
      for (let depth = 1; depth > 0 && marks.lastIndex < text.length;)
        depth += marks.exec(text)?.[0] === '/*' ? 1 : -1;
      return marks.lastIndex;
    };
    const endOfCode = (from: number): number => {
      let at = from;
      for (let depth = 1; depth > 0 && at < text.length; at = endOfToken(at)) {
        if ('({'.includes(text.charAt(at))) depth++;
        else if (')}'.includes(text.charAt(at))) depth--;
      }
      return at;
    };
    const endOfString = (from: number, { closer, escape, interpolation }: StringSyntax): number => {
      let at = from;
      // Of four quotes in a row, the last three close the string.
      while (
        at < text.length &&
        !(text.startsWith(closer, at) && !(closer.length > 2 && text.startsWith(closer, at + 1)))
      ) {
        if (text.startsWith(interpolation, at)) at = endOfCode(at + interpolation.length);
        else at += escape && text.startsWith(escape, at) ? escape.length + 1 : 1;
      }
      return at + closer.length;
    };
    const endOfToken = (from: number): number => {
      sticky.lastIndex = from;
      const opening = sticky.exec(text)?.[0] ?? ' ';
      const string = stringAfter(opening);
      if (string) return endOfString(from + opening.length, string);
      return opening === '/*' ? endOfComment(from + 2) : from + opening.length;
    };
    const tokens: string[] = [];
    for (let at = 0; at < text.length; at += tokens.at(-1)?.length ?? 1)
      tokens.push(text.slice(at, endOfToken(at)));
    return tokens;
  };
}
