import { textOf, type Source } from '../source.ts';
import type { Comment } from './index.ts';
import type { Subject } from './subject.ts';

/** Whether the language's usual checks expect a comment on this declaration: golint, RuboCop, the C# compiler. */
export function expectsDoc(source: Source, subject: Subject): boolean {
  const head = textOf(source, subject).slice(0, 400);
  if (source.language === 'go') {
    return (
      !source.path.endsWith('_test.go') &&
      /^(?:package |func (?:\([^)]*\) )?[A-Z]|(?:type|var|const) [A-Z(]|[A-Z])/.test(head)
    );
  }
  if (source.language === 'csharp') return !/^(?:\[.*\]\s*)*(?:private|internal)\b/.test(head);
  return source.language === 'ruby' && /^(?:class|module)\b/.test(head);
}

/** In Go, Ruby, C and C++, a plain comment above a declaration is its documentation. */
export function isPlainDoc(source: Source, comment: Comment, subject: Subject): boolean {
  if (comment.placement !== 'alone' || source.lines.lineAt(subject.start) !== comment.lastLine + 1)
    return false;
  if (source.language === 'go') return subject.isTopLevel && subject.role !== 'element';
  return ['ruby', 'c', 'cpp'].includes(source.language) && subject.role === 'declaration';
}
