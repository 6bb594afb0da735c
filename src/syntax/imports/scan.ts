// A search for a covering test may read every file of a package, so these scanners read text and build no
// tree. What they overlook only costs a match.

export interface Imports {
  loaded: string[];
  /** Modules that the file replaces with mocks. */
  mocked: string[];
}

/** The text without its comments. `tokens` matches comments in its first group, and strings outside it. */
export function withoutComments(text: string, tokens: RegExp): string {
  return text.replace(tokens, (token, comment?: string) => (comment === undefined ? token : ' '));
}

const C_TOKENS =
  /(\/\/.*|\/\*[^]*?(?:\*\/|$))|"""[^]*?"""|`[^`]*`|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\[^'\n]*|\\')'/g;

/** Go, Rust or Java without comments. */
export function codeOf(text: string): string {
  return withoutComments(text, C_TOKENS);
}

/** Go, Rust or Java with neither comments nor the content of strings. */
export function bareCodeOf(text: string): string {
  return text.replace(C_TOKENS, ' ');
}

export function firstGroups(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), (match) => match[1] ?? '');
}

/** The names of a file's top-level functions, classes and exported values, in any language. */
export function declaredNames(text: string): Set<string> {
  const declaration =
    /^(?:(?:export|default|async|pub|public|final|abstract) )*(?:function|class|def|fn|func|struct|enum|(?<=export )const) (\w+)/gm;
  return new Set(firstGroups(text, declaration));
}
