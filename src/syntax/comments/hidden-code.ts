import { textOf, type Source } from '../source.ts';
import type { Comment } from './index.ts';

/** Whether the compiler may end the comment at another place than our parser does. */
export function mayHideCode(source: Source, comment: Comment): boolean {
  const written = textOf(source, comment);
  if (/\r(?!\n)/.test(written) || source.syntax.hidesCode?.test(written)) return true;
  // After a continued line, the comment is what ends the command or the macro.
  const lineAbove = source.lines.endOf(comment.firstLine - 1);
  return source.family === 'tree' && comment.placement === 'alone' && source.text[lineAbove - 1] === '\\';
}
