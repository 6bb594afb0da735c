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
export function uncommented(text: string): string {
  return withoutComments(text, C_TOKENS);
}

/** Go, Rust or Java with neither comments nor the content of strings. */
export function bareCode(text: string): string {
  return text.replace(C_TOKENS, ' ');
}

export function firstGroups(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), (match) => match[1] ?? '');
}

const PUBLIC_DECLARATIONS = [
  /^export (?:default )?(?:abstract |async )?(?:function|class|const) (\w+)/gm,
  /^(?:(?:async )?def|class) ([a-zA-Z]\w*)[(:]/gm,
  /^pub (?:async )?(?:fn|struct|enum) (\w+)/gm,
  /^public (?:final |abstract )?(?:class|enum|record) (\w+)/gm,
];

/** The names under which other files can use a file's functions and classes. */
export function publicNames(text: string): Set<string> {
  return new Set(PUBLIC_DECLARATIONS.flatMap((pattern) => firstGroups(text, pattern)));
}
