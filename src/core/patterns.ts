export type PathMatcher = (path: string) => boolean;

/** The longest text that every path matched by the pattern holds. */
function literalOf(pattern: string): string {
  const runs = pattern.replace(/[[\\].*/s, '').split(/[*?/\s]/);
  return runs.reduce((longest, run) => (run.length > longest.length ? run : longest));
}

/** Matches repository paths against gitignore patterns, minding case as git does. */
export async function gitignoreMatcher(patterns: readonly string[] = []): Promise<PathMatcher> {
  if (patterns.length === 0) return () => false;
  const { default: ignore } = await import('ignore');
  const matcher = ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);
  // Most paths share no text with any pattern, and that is much quicker to see than a match.
  const literals = patterns
    .flatMap((lines) => lines.split(/\r?\n/))
    .filter((pattern) => !/^(?:[!#]|\s*$)/.test(pattern))
    .map(literalOf);
  const mayMatch = new RegExp(literals.map((literal) => literal.replace(/\W/g, '\\$&')).join('|'));
  return (path) => mayMatch.test(path) && matcher.ignores(path);
}

/** One pattern that matches where any of the alternatives does. Their own flags are dropped. */
export function unionOf(flags: string, ...alternatives: RegExp[]): RegExp {
  return new RegExp(alternatives.map(({ source }) => source).join('|'), flags);
}

/** A union that ignores case, and in which `^` and `$` match at each line. */
export function anyOf(...alternatives: RegExp[]): RegExp {
  return unionOf('im', ...alternatives);
}
