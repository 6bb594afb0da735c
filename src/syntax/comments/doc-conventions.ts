import { isTestPath } from '../../conventions/tests.ts';
import { contains } from '../../core/edits.ts';
import { perSource, type Source } from '../source.ts';
import type { Comment, Subject } from './model.ts';

/** Annotations and attributes, which stand before a declaration's modifiers. */
const ANNOTATIONS = /^(?:(?:@[\w.]+(?:\(.*\))?|#?\[.*\])\s+)*/;
const MARKED_PRIVATE = /^(?:(?:static|final|abstract|override) )*(?:private|internal)\s(?!protected)|^#\w/;

const privatePartsOf = perSource((source: Source) => source.syntax.privateParts?.(source) ?? []);
const testsStartOf = perSource((source: Source) =>
  isTestPath(source.path) ? 0 : (source.syntax.testsStart?.(source) ?? Infinity),
);

/** Whether the code at this offset belongs to the tests. */
export function isInTests(source: Source, offset: number): boolean {
  return offset >= testsStartOf(source);
}

/** Whether code outside the package and its tests can use the declaration, so that its doc comment is published. */
export function isPublic(source: Source, { node, isTopLevel }: Subject): boolean {
  if (isInTests(source, node.start) || !isTopLevel) return false;
  const head = source.text.slice(node.start, Math.min(node.end, node.start + 400)).replace(ANNOTATIONS, '');
  return (
    source.syntax.docs.isPublic?.(source, head, node) ??
    !(MARKED_PRIVATE.test(head) || privatePartsOf(source).some((part) => contains(part, node)))
  );
}

/** Whether a comment with no special marker is the documentation of what follows it. */
export function isPlainDoc(source: Source, comment: Comment, subject: Subject): boolean {
  const isAttached =
    comment.placement === 'alone' && source.lines.lineAt(subject.start) === comment.lastLine + 1;
  return isAttached && (source.syntax.docs.isPlain?.(subject) ?? false);
}
