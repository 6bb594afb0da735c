/** UTF-16 offsets; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** Replaces the span with `text`. Nothing is ever reprinted. */
export interface Edit extends Span {
  text: string;
}

export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function sortSpans<T extends Span>(spans: readonly T[]): T[] {
  return spans.toSorted((a, b) => a.start - b.start || a.end - b.end);
}

/** Whether any two overlap. */
export function clash(spans: readonly Span[]): boolean {
  return sortSpans(spans).some((span, at, sorted) => overlaps(span, sorted[at - 1] ?? { start: 0, end: 0 }));
}

export function applyEdits(text: string, edits: readonly Edit[]): string {
  const parts: string[] = [];
  let copiedTo = 0;
  for (const edit of sortSpans(edits)) {
    if (edit.start < copiedTo || edit.end < edit.start || edit.end > text.length) {
      throw new RangeError(`The edit at ${edit.start}-${edit.end} overlaps another or leaves the text`);
    }
    parts.push(text.slice(copiedTo, edit.start), edit.text);
    copiedTo = edit.end;
  }
  parts.push(text.slice(copiedTo));
  return parts.join('');
}
