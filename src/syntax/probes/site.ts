import type { Edit, Span } from '../../core/edits.ts';
import type { Lines } from '../../core/lines.ts';

/** Code that runs as a unit: a statement, a body, or an operand that is evaluated only sometimes. */
export interface Site extends Span {
  /** False for what shares a line with the code that leads to it, and for a bare pair of braces. */
  standsAlone: boolean;
  /** Insertions that run `marker` whenever the site is entered. Missing where the language allows none. */
  place?: (marker: string) => Edit[];
}

export interface Prober {
  sites: Site[];
  /** Declarations that never run, such as imports. A test covers them by compiling them. */
  compiled?: readonly Span[];
  /** Code that creates the file. */
  marker(file: string): string;
  /** What the file needs once, before any marker. */
  header?: Edit;
  /** A sticky pattern for white space and comments, where comments do not begin with a slash. */
  trivia?: RegExp;
}

export function insertion(at: number, text: string): Edit {
  return { start: at, end: at, text };
}

export function around(span: Span, before: string, after: string): Edit[] {
  return [insertion(span.start, before), insertion(span.end, after)];
}

export function statementSite({ start, end }: Span, place?: Site['place']): Site {
  return { start, end, standsAlone: true, place };
}

export function blockSite({ start, end }: Span, place?: Site['place']): Site {
  return { start, end, standsAlone: false, place };
}

export function operandSite(
  source: { lines: Lines },
  operand: Span,
  whole: Span,
  place?: Site['place'],
): Site {
  const standsAlone = source.lines.lineAt(operand.start) !== source.lines.lineAt(whole.start);
  return { start: operand.start, end: operand.end, standsAlone, place };
}
