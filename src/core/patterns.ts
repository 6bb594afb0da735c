export type PathMatcher = (path: string) => boolean;

/** Matches repository paths against gitignore patterns, minding case as git does. */
export async function gitignoreMatcher(patterns: readonly string[] = []): Promise<PathMatcher> {
  if (patterns.length === 0) return () => false;
  const { default: ignore } = await import('ignore');
  const matcher = ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);
  return (path) => matcher.ignores(path);
}
