import type { TreeNode } from '../../syntax/source.ts';

export const COMMENT = String.raw`//(?:\\\r?\n|[^\n])*|/\*[^]*?(?:\*/|$)`;
export const QUOTED = String.raw`"(?:\\[^]|[^"\\])*"?|'(?:\\.|[^'\\\n]){1,10}'`;
export const WORD = String.raw`\d[\w']*|\w+|\\\r?\n|\s+|[^]`;
export const C_TOKEN = new RegExp(
  String.raw`${COMMENT}|(?:u8|[uUL])?R"([^(\s]{0,16})\([^]*?(?:\)\1"|$)|${QUOTED}|${WORD}`,
  'g',
);
/** What no grammar can follow: conditional compilation, macros, and C#'s empty collection. */
const DEFEATS_GRAMMAR = /^[ \t]*#[ \t]*(?:if|define|include[ \t]*")|\b[A-Z]+_[A-Z_]+\b|[=(,>] ?\[\]/m;

function isComment(token: string): boolean {
  return token.startsWith('//') || token.startsWith('/*');
}

/**
 * Whether a C, C++ or C# file whose tree has errors can be trusted for its comments all the same:
 * the errors have a likely cause, the brackets balance, and a plain lexer agrees about every comment.
 */
export function hasSoundComments(lexer: RegExp, text: string, comments: readonly TreeNode[]): boolean {
  if (!DEFEATS_GRAMMAR.test(text)) return false;
  const commentAt = new Map<number, string>();
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(lexer)) {
    if (isComment(token)) commentAt.set(index, token.trimEnd());
    else if (token === '{' || token === '(') depth++;
    else if (token === '}' || token === ')') depth--;
  }
  return (
    depth === 0 &&
    comments.every(({ start, end }) => commentAt.get(start) === text.slice(start, end).trimEnd())
  );
}

/** The tokens, and between them only whether there is a line break, a space or nothing. */
export function tokenOutlineOf(lexer: RegExp, text: string): string[] {
  const outline: string[] = [];
  let gap = '\n';
  for (const [token] of text.matchAll(lexer)) {
    if (isComment(token)) gap ||= ' ';
    else if (token.trim() === '') gap = gap === '\n' || token.includes('\n') ? '\n' : ' ';
    else {
      outline.push(gap, token);
      gap = '';
    }
  }
  return outline;
}
