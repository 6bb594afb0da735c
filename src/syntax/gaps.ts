import type { Gap } from './syntax.ts';

// The usual answers to `Syntax.meaningOfGap`.

export function freeForm(): string {
  return '';
}

/** A line break ends a statement, and a space parts words that would otherwise be one. */
export function linesAndSpaces(_source: unknown, { token, previous, breaksLine }: Gap): string {
  if (breaksLine) return '\n';
  return previous && previous.end < token.start ? ' ' : '';
}

/** A preprocessor's directive must begin its line. */
export function preprocessorLines(_source: unknown, { token, breaksLine }: Gap): string {
  return breaksLine && token.type.startsWith('#') ? '\n' : '';
}
