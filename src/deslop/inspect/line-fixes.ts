import type { LineFix } from '../../core/diagnostics.ts';
import { applyEdits, type Edit } from '../../core/edits.ts';
import { Lines } from '../../core/lines.ts';
import type { Draft } from './draft.ts';

export type LineRange = Pick<LineFix, 'line' | 'endLine'>;

function linesTouched({ source: { lines, text } }: Draft, edits: readonly Edit[]): LineRange {
  const lastOf = (edit: Edit): number => {
    const leavesLineOpen = (edit.text.at(-1) ?? text[edit.start - 1] ?? '\n') !== '\n';
    return leavesLineOpen ? Math.min(lines.lineAt(edit.end), lines.count) : lines.lastLineOf(edit);
  };
  return {
    line: edits.reduce((first, { start }) => Math.min(first, lines.lineAt(start)), Infinity),
    endLine: edits.reduce((last, edit) => Math.max(last, lastOf(edit)), 0),
  };
}

/** The lines of the unedited file that edits to this draft reach. */
export function rangeOf(draft: Draft, edits: readonly Edit[]): LineRange {
  const { line, endLine } = linesTouched(draft, edits);
  return { line: draft.originOf(line), endLine: draft.originOf(endLine) };
}

export function spanning(ranges: readonly LineRange[]): LineRange {
  return ranges.reduce((a, b) => ({
    line: Math.min(a.line, b.line),
    endLine: Math.max(a.endLine, b.endLine),
  }));
}

/** Edits that were not made, as a replacement of whole lines of the unedited file. */
export function unmadeFix(draft: Draft, edits: readonly Edit[]): LineFix {
  const { line, endLine } = linesTouched(draft, edits);
  const { start, end } = draft.source.lines.spanOf(line, endLine);
  const shifted = edits.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }));
  return { ...rangeOf(draft, edits), text: applyEdits(draft.source.text.slice(start, end), shifted) };
}

function joinOverlapping(ranges: readonly LineRange[]): LineRange[] {
  const joined: LineRange[] = [];
  for (const { line, endLine } of ranges.toSorted((a, b) => a.line - b.line)) {
    const last = joined.at(-1);
    if (last && line <= last.endLine) last.endLine = Math.max(last.endLine, endLine);
    else joined.push({ line, endLine });
  }
  return joined;
}

/**
 * The edits that led from `original` to `edited`, as replacements of whole lines. Edits that share a line become one,
 * so the results never overlap, and together they give exactly the edited text.
 */
export function madeFixes(original: string, edited: Draft, ranges: readonly LineRange[]): LineFix[] {
  const fixes = joinOverlapping(ranges).map((range) => ({ ...range, text: edited.textFrom(range) }));
  const lines = new Lines(original);
  const splices = fixes.map(({ line, endLine, text }) => ({ ...lines.spanOf(line, endLine), text }));
  if (applyEdits(original, splices) === edited.source.text) return fixes;
  return [{ line: 1, endLine: lines.count, text: edited.source.text }];
}
