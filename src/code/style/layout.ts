const TOKEN = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`|(?:\/\/|#).*|[\p{L}\p{N}_$]+|\S/gu;

/** The tokens of some lines, without what a formatter decides: spacing, quotes, semicolons and last commas. */
export function withoutLayout(text: string): string {
  const tokens = text.match(TOKEN) ?? [];
  return tokens
    .filter((token, at) => token !== ';' && !(token === ',' && /^[)\]}]$/.test(tokens[at + 1] ?? '')))
    .map((token) => token.replace(/^'([^]*)'$/, '"$1"'))
    .join('\n');
}
