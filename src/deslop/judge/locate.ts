import { overlaps, type Edit, type Span } from '../../core/edits.ts';
import { lineEndingOf } from '../../core/text.ts';
import type { Draft } from '../inspect/draft.ts';
import type { HunkPassage } from './passages.ts';
import type { ProposedEdit } from './schema.ts';

/** A plan shows every line ending as LF, whatever the file has. */
function occurrences(draft: Draft, { line, endLine }: HunkPassage, old: string): Span[] {
  const { lines, text } = draft.source;
  const isBlankAndNew = (at: number): boolean => draft.isNewLine(at) && lines.isBlank(at);
  let [first, last] = [line, endLine];
  while (isBlankAndNew(first - 1)) first--;
  while (isBlankAndNew(last + 1)) last++;
  const own = lines.spanOf(first, last);
  // The quote may run on into the next question, where a very long function had to be cut.
  const reach = old.split('\n').length - 1;
  const region = lines.spanOf(Math.max(first - reach, 1), last + reach);
  const written = text.slice(region.start, region.end);
  const shown = written.replaceAll('\r\n', '\n');
  const offsetInFile = (offset: number): number => {
    let at = 0;
    for (let passed = 0; passed < offset; passed++) at += written.startsWith('\r\n', at) ? 2 : 1;
    return region.start + at;
  };
  const found: Span[] = [];
  for (let at = shown.indexOf(old); at !== -1 && found.length < 2; at = shown.indexOf(old, at + 1)) {
    const span = { start: offsetInFile(at), end: offsetInFile(at + old.length) };
    if (overlaps(own, span) && draft.isNew(span)) found.push(span);
  }
  return found;
}

/** A deletion takes along the indentation, the line ending and the blank line that it would strand. */
export function deletionOf(draft: Draft, span: Span): Edit {
  const { lines, text } = draft.source;
  const [first, last] = [lines.lineAt(span.start), lines.lastLineOf(span)];
  const before = text.slice(lines.startOf(first), span.start);
  const endsLine = text.slice(span.end, lines.endOf(last)).trim() === '';
  if (!endsLine) return { ...span, text: '' };
  if (before.trim() !== '') {
    return {
      start: lines.startOf(first) + before.trimEnd().length,
      end: Math.max(span.end, lines.endOf(last)),
      text: '',
    };
  }
  const opensBlock = first === 1 || lines.isBlank(first - 1) || /[{(:[]\s*$/.test(lines.textOf(first - 1));
  const strandsBlank = opensBlock && draft.isNewLine(last + 1) && lines.isBlank(last + 1);
  return { ...lines.spanOf(first, strandsBlank ? last + 1 : last), text: '' };
}

/** The splice that an answer means, or why it means none. */
export function locate(draft: Draft, passage: HunkPassage, proposed: ProposedEdit): Edit | string {
  const old = proposed.old.replaceAll('\r\n', '\n');
  if (old === '') return '"old" is empty.';
  const [span, second] = occurrences(draft, passage, old);
  if (!span) return '"old" does not occur in the changed lines of this question.';
  if (second) return '"old" occurs more than once in the changed lines of this question; quote more of it.';
  if (proposed.new === '') return deletionOf(draft, span);
  return { ...span, text: proposed.new.replace(/\r?\n/g, lineEndingOf(draft.source.text)) };
}
