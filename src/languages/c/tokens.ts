export const COMMENT = String.raw`//(?:\\\r?\n|[^\n])*|/\*[^]*?(?:\*/|$)`;
export const QUOTED = String.raw`"(?:\\[^]|[^"\\])*"?|'(?:\\.|[^'\\\n]){1,10}'`;
export const WORD = String.raw`\d[\w']*|\w+|\\\r?\n|\s+|[^]`;

export const TOKEN = new RegExp(
  String.raw`${COMMENT}|(?:u8|[uUL])?R"([^(\s]{0,16})\([^]*?(?:\)\1"|$)|${QUOTED}|${WORD}`,
  'g',
);

/** What no grammar can follow: conditional compilation, macros, and C#'s empty collection. */
export const DEFEATS_GRAMMAR = /^[ \t]*#[ \t]*(?:if|define|include[ \t]*")|\b[A-Z]+_[A-Z_]+\b|[=(,>] ?\[\]/m;
