import type { Span } from '../../core/edits.ts';
import { commentsOf } from '../../syntax/comments/index.ts';
import { perSource, textOf, type Source } from '../../syntax/source.ts';
import type { Rule } from '../rule.ts';

// wellkept-ignore[-file] [rule or category, ...]: reason
const DIRECTIVE = /^\W*wellkept-ignore(-file)?\b(.*)/gm;

interface Suppression {
  line: number;
  span: Span;
  /** Empty for every rule. */
  names: string[];
  hasReason: boolean;
}

function readTail(tail: string): Pick<Suppression, 'names' | 'hasReason'> {
  const [head = '', ...reason] = tail.replace(/\*\/.*/, '').split(/:| -- /);
  const words = head.split(/[\s,]+/).filter(Boolean);
  const listsRules = words.every((word) => /^[a-z]+(-[a-z]+)+$/.test(word));
  return { names: listsRules ? words : [], hasReason: !listsRules || reason.join('').trim() !== '' };
}

export const suppressionsOf = perSource((source: Source): Suppression[] => {
  if (!source.text.includes('wellkept-ignore')) return [];
  const { lines, text } = source;
  const comments = commentsOf(source);
  const commentLines = new Set<number>();
  for (const comment of comments) {
    const first = lines.lineAt(comment.start);
    const standsAlone = /^\s*\{?$/.test(text.slice(lines.startOf(first), comment.start));
    for (let line = standsAlone ? first : first + 1; line <= lines.lastLineOf(comment); line++)
      commentLines.add(line);
  }
  return comments.flatMap((comment) =>
    Array.from(textOf(source, comment).matchAll(DIRECTIVE), ([, wholeFile, tail = '']) => {
      const line = lines.lineAt(comment.start);
      // On a line of its own it covers the comments below it and the first line of code.
      let last = line;
      while (commentLines.has(last)) last++;
      const span = wholeFile ? { start: 0, end: text.length } : lines.spanOf(line, last);
      return { line, span, ...readTail(tail) };
    }),
  );
});

/** A model's edit has a category and no rule, so any suppression on its lines holds against it. */
export function isSuppressed(
  source: Source,
  spans: readonly Span[],
  rule?: Pick<Rule, 'name' | 'category'>,
): boolean {
  return suppressionsOf(source).some(
    ({ span, names }) =>
      (!rule || names.length === 0 || names.includes(rule.name) || names.includes(rule.category)) &&
      spans.some(({ start, end }) => start < span.end && Math.max(end, start + 1) > span.start),
  );
}
