import type { Span } from '../../core/edits.ts';

function runEnd(text: string, start: number): number {
  let end = start;
  while (text[end] === '`') end++;
  return end;
}

/** The code spans of a paragraph, backticks included, as CommonMark pairs them. */
export function codeSpans(text: string): Span[] {
  const spans: Span[] = [];
  // Once a search has reached the end, this knows every run, so no opener without a partner searches again.
  const lastRunOfLength = new Map<number, number>();
  let hasSeenAll = false;
  const closerAfter = (from: number, length: number): number | undefined => {
    if (hasSeenAll && (lastRunOfLength.get(length) ?? -1) < from) return undefined;
    for (let at = text.indexOf('`', from); at !== -1;) {
      const end = runEnd(text, at);
      if (end - at === length) return end;
      if (!hasSeenAll) lastRunOfLength.set(end - at, at);
      at = text.indexOf('`', end);
    }
    hasSeenAll = true;
    return undefined;
  };
  for (let at = text.indexOf('`'); at !== -1;) {
    const opened = runEnd(text, at);
    const start = isEscaped(text, at) ? at + 1 : at;
    const end = start < opened ? closerAfter(opened, opened - start) : undefined;
    if (end) spans.push({ start, end });
    at = text.indexOf('`', end ?? opened);
  }
  return spans;
}

export function isEscaped(text: string, offset: number): boolean {
  let at = offset;
  while (at > 0 && text[at - 1] === '\\') at--;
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
