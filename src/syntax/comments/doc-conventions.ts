import { textOf, type Source } from '../source.ts';
import type { Comment, Subject } from './model.ts';

/** Whether the language's usual linter expects a comment on this declaration. */
export function expectsDoc(source: Source, subject: Subject): boolean {
  return source.syntax.docs.isExpected?.(source, textOf(source, subject).slice(0, 400)) ?? false;
}

/** Whether a comment with no special marker is the documentation of what follows it. */
export function isPlainDoc(source: Source, comment: Comment, subject: Subject): boolean {
  const isAttached =
    comment.placement === 'alone' && source.lines.lineAt(subject.start) === comment.lastLine + 1;
  return isAttached && (source.syntax.docs.isPlain?.(subject) ?? false);
}
