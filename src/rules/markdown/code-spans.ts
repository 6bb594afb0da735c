import type { Span } from '../../core/edits.ts';

/** The code spans of a paragraph, backticks included, as CommonMark pairs them. */
export function codeSpans(text: string): Span[] {
  const runs = Array.from(text.matchAll(/`+/g), ({ index, 0: run }) => ({
    start: index,
    end: index + run.length,
  }));
  // Each length's runs, last first, so that an opener with no partner costs no search.
  const waiting = new Map<number, Span[]>();
  for (const run of runs.toReversed()) {
    const sameLength = waiting.get(run.end - run.start) ?? [];
    sameLength.push(run);
    waiting.set(run.end - run.start, sameLength);
  }
  const spans: Span[] = [];
  for (const run of runs) {
    if (run.start < (spans.at(-1)?.end ?? 0)) continue;
    const start = isEscaped(text, run.start) ? run.start + 1 : run.start;
    const closers = waiting.get(run.end - start) ?? [];
    while ((closers.at(-1)?.start ?? Infinity) < run.end) closers.pop();
    const closer = closers.at(-1);
    if (closer) spans.push({ start, end: closer.end });
  }
  return spans;
}

export function isEscaped(text: string, offset: number): boolean {
  let at = offset;
  while (text[at - 1] === '\\') at--;
  return (offset - at) % 2 === 1;
}

/** The same text at the same offsets, with each code span filled with backticks. */
export function maskCode(text: string): string {
  if (!text.includes('`')) return text;
  let masked = '';
  for (const { start, end } of codeSpans(text))
    masked += text.slice(masked.length, start) + '`'.repeat(end - start);
  return masked + text.slice(masked.length);
}
