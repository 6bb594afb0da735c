import type { Code } from '../../../code/code.ts';
import { deletion, removeLines } from '../../../code/rewrites.ts';
import { contains, sortSpans, type Edit, type Span } from '../../../core/edits.ts';
import type { ChangedSource } from '../../rule.ts';

/** Whether an older declaration or import would lose its last use, which only an edit outside the change could mend. */
function strandsOldName(file: ChangedSource, code: Code, dead: Span): boolean {
  return code.inside(dead, 'name').some((use) => {
    if (!code.isVariable(use) || code.variables(code.nameOf(use), dead).some((own) => code.isWritten(own)))
      return false;
    const [first, ...more] = code.mentions(code.nameOf(use)).filter((other) => !contains(dead, other));
    // `import { a }` holds two nodes for one name.
    if (!first || more.some(({ start }) => start !== first.start)) return false;
    return !file.isNew(first) && !code.enclosing(first, 'routine');
  });
}

/** Pieces that follow one another are deleted as one, so that they leave the right blank lines. Each gets its share. */
function deletionsOf(code: Code, pieces: readonly Span[]): Map<Span, Edit> {
  const { lines } = code.source;
  const runs: Span[][] = [];
  for (const piece of sortSpans(pieces).filter((one) => removeLines(code, one))) {
    const previous = runs.at(-1)?.at(-1);
    const follows =
      previous &&
      previous.end < piece.start &&
      code.text({ start: previous.end, end: piece.start }).trim() === '';
    if (follows) runs.at(-1)?.push(piece);
    else runs.push([piece]);
  }
  const deletions = new Map<Span, Edit>();
  for (const run of runs) {
    const [whole] = removeLines(code, { start: run[0]?.start ?? 0, end: run.at(-1)?.end ?? 0 }) ?? [];
    if (!whole) continue;
    const cuts = [
      whole.start,
      ...run.slice(1).map(({ start }) => lines.startOf(lines.lineAt(start))),
      whole.end,
    ];
    for (const [at, piece] of run.entries())
      deletions.set(piece, deletion({ start: cuts[at] as number, end: cuts[at + 1] as number }));
  }
  return deletions;
}

/** The next line may join the one above the gap, or become a docstring. */
function isFragile(code: Code, { end }: Span): boolean {
  const [next] = /^;?(?:\s|\/\/.*|#.*|\/\*[^]*?\*\/)*/.exec(code.text({ start: end, end: end + 2000 })) ?? [
    '',
  ];
  return /[-+([`<'"/]/.test(code.source.text.charAt(end + next.length));
}

/**
 * The edits that delete each piece of dead code, with the imports that a compiler would then refuse.
 * Undefined for a piece that must stay for now.
 */
export function removalsOf(file: ChangedSource, code: Code, pieces: readonly Span[]): (Edit[] | undefined)[] {
  const isDead = (use: Span): boolean => pieces.some((piece) => contains(piece, use));
  const imports =
    pieces.length > 0 ? code.find('requiredImports').filter(({ uses }) => uses.every(isDead)) : [];
  const deletions = deletionsOf(
    code,
    pieces.filter((piece) => !isFragile(code, piece) && !strandsOldName(file, code, piece)),
  );
  return pieces.map((piece) => {
    const lines = deletions.get(piece);
    if (!lines) return undefined;
    const edits = [lines];
    for (const { uses, removal } of imports) {
      const own = uses.filter((use) => contains(piece, use));
      if (own.length === 0) continue;
      // Pieces that share an import go one at a time, and the last takes it along.
      if (own[0] !== uses[0] || !removal) return undefined;
      if (own.length === uses.length) edits.push(...removal);
    }
    return withoutOverlaps(edits);
  });
}

/** Deletions of neighbouring lines may claim the same blank line. */
function withoutOverlaps(deletions: readonly Edit[]): Edit[] {
  const merged: Edit[] = [];
  for (const edit of sortSpans(deletions)) {
    const last = merged.at(-1);
    if (last && edit.start <= last.end) last.end = Math.max(last.end, edit.end);
    else merged.push({ ...edit });
  }
  return merged;
}
