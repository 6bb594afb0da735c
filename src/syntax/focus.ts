// Reading every node of a file of megabytes takes many seconds and gigabytes. So for a small edit the whole text is
// parsed, and only the nodes near the edit are kept.
import { overlaps, type Edit, type Span } from '../core/edits.ts';
import { LIMITS } from '../core/limits.ts';
import { countWhile, Lines } from '../core/lines.ts';

/** The parts of a text whose nodes are wanted: sorted, and apart from each other. */
export type Focus = readonly Span[];

const MARGIN_LINES = 200;
/** A node up to this size is kept whole or not at all, so no ordinary function loses a statement. */
const WHOLE_NODE_CHARACTERS = 64 * 1024;

/** The start of a large text, where its imports are, and what surrounds these lines. Undefined if all is wanted. */
export function focusOn(text: string, wanted: readonly number[]): Focus | undefined {
  if (text.length <= LIMITS.wholeTreeBytes) return undefined;
  const lines = new Lines(text);
  // It holds for the whole file wherever it stands.
  const suppressions = Array.from(text.matchAll(/wellkept-ignore-file/g), ({ index }) => lines.lineAt(index));
  const focus: Span[] = [];
  for (const line of [1, ...suppressions, ...wanted].sort((a, b) => a - b)) {
    const [span, last] = [lines.spanOf(line - MARGIN_LINES, line + MARGIN_LINES), focus.at(-1)];
    if (last && span.start <= last.end) last.end = span.end;
    else focus.push(span);
  }
  const size = focus.reduce((sum, { start, end }) => sum + end - start, 0);
  return size * 2 < text.length ? focus : undefined;
}

/** The same parts once the edits are made. */
export function focusAfter(focus: Focus, edits: readonly Edit[]): Focus {
  const moved = (offset: number): number =>
    edits
      .filter(({ start }) => start < offset)
      .reduce((sum, { start, end, text }) => sum + text.length - (end - start), offset);
  return focus.map(({ start, end }) => ({ start: moved(start), end: moved(end) }));
}

export function isInFocus(focus: Focus, span: Span): boolean {
  const part = focus[countWhile(focus, ({ end }) => end <= span.start)];
  return part !== undefined && overlaps(part, span);
}

/** Whether the node is so large that it keeps only those of its statements or items that are in focus. */
export function isThinned({ start, end }: Span): boolean {
  return end - start > WHOLE_NODE_CHARACTERS;
}
