import type { Language } from '../languages.ts';
import { textOf, type Source } from '../source.ts';
import type { Comment } from './index.ts';

const LINE_SPLICE = /(?:\\|\?\?\/)[ \t]*(?:\r?\n|$)/;

const ENDS_ELSEWHERE: Partial<Record<Language, RegExp>> = {
  java: /\\u(?!u*(?!00(?:0a|0d|2a|2f|5c))[\da-f]{4})/i,
  c: LINE_SPLICE,
  cpp: LINE_SPLICE,
  csharp: /[\u0085\u2028\u2029]/,
  php: /^(?:\/\/|#).*\?>/,
};

/** Whether the compiler may end the comment at another place than our parser does. */
export function mayHideCode(source: Source, comment: Comment): boolean {
  const written = textOf(source, comment);
  if (/\r(?!\n)/.test(written) || ENDS_ELSEWHERE[source.language]?.test(written)) return true;
  // After a continued line, the comment is what ends the command or the macro.
  const lineAbove = source.lines.endOf(comment.firstLine - 1);
  return source.family === 'tree' && comment.placement === 'alone' && source.text[lineAbove - 1] === '\\';
}
