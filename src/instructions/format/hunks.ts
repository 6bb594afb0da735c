import { applyEdits, type Edit } from '../../core/edits.ts';
import { Lines } from '../../core/lines.ts';

/** A line with its ending, as a patch shows it. */
export interface HunkLine {
  sign: ' ' | '-' | '+';
  text: string;
}

export interface Hunk {
  oldStart: number;
  newStart: number;
  lines: HunkLine[];
}

/** Edits that touch the same lines. `end` is exclusive, and equals `first` for whole lines that are added. */
interface LineEdit {
  first: number;
  end: number;
  edits: Edit[];
}

function groupByLine(lines: Lines, edits: readonly Edit[]): LineEdit[] {
  const groups: LineEdit[] = [];
  for (const edit of edits) {
    const first = lines.lineAt(edit.start);
    const addsLines = edit.end === lines.startOf(first) && edit.text.endsWith('\n');
    const end = addsLines ? first : lines.lastLineOf(edit) + 1;
    const last = groups.at(-1);
    if (last && first < last.end) {
      last.end = Math.max(last.end, end);
      last.edits.push(edit);
    } else groups.push({ first, end, edits: [edit] });
  }
  return groups;
}

/** Made from the edits, in order. Comparing the two texts would take quadratic time on a long list. */
export function hunksOf(text: string, edits: readonly Edit[], context: number): Hunk[] {
  const lines = new Lines(text);
  const between = (first: number, end: number): string =>
    text.slice(lines.startOf(first), lines.startOf(end));
  const hunks: Hunk[] = [];
  const add = (sign: HunkLine['sign'], source: string): number => {
    const texts = source.match(/[^\n]*\n|[^\n]+/g) ?? [];
    for (const line of texts) hunks.at(-1)?.lines.push({ sign, text: line });
    return texts.length;
  };
  let shownTo = -Infinity;
  let growth = 0;
  for (const { first, end, edits: own } of groupByLine(lines, edits)) {
    if (first - shownTo > 2 * context) {
      add(' ', between(shownTo, shownTo + context));
      shownTo = Math.max(first - context, 1);
      hunks.push({ oldStart: shownTo, newStart: shownTo + growth, lines: [] });
    }
    add(' ', between(shownTo, first));
    const offset = lines.startOf(first);
    const local = own.map((edit) => ({
      text: edit.text,
      start: edit.start - offset,
      end: edit.end - offset,
    }));
    growth -= add('-', between(first, end));
    growth += add('+', applyEdits(between(first, end), local));
    shownTo = end;
  }
  add(' ', between(shownTo, shownTo + context));
  return hunks;
}
