import type { Edit, Span } from '../../core/edits.ts';
import { isShebang, type Comment } from '../../syntax/comments/index.ts';
import { closesBlock, isWholeColumn, leavesLayoutAlone, opensBlock } from '../../syntax/comments/layout.ts';
import { commentFrom } from '../../syntax/comments/subject.ts';
import type { Source } from '../../syntax/source.ts';
import type { ChangedSource, Fix } from '../rule.ts';

function blankLinesFrom({ lines }: Source, first: number, step: 1 | -1): number {
  let line = first;
  while (line >= 1 && line <= lines.count && lines.isBlank(line)) line += step;
  return Math.abs(line - first);
}

/** The comment's lines, and the blank lines that only set it apart. The wider of the two gaps around it stays. */
function linesToRemove(file: ChangedSource, { firstLine, lastLine }: Comment): Span {
  const { source } = file;
  const before = blankLinesFrom(source, firstLine - 1, -1);
  const after = blankLinesFrom(source, lastLine + 1, 1);
  let spare = Math.min(before, after);
  const lineAbove = firstLine - before - 1;
  if (lineAbove === 0 || opensBlock(source, lineAbove)) spare = after;
  else if (closesBlock(source, lastLine + after + 1)) spare = before;

  let [first, last] = [firstLine, lastLine];
  for (; spare > 0 && last < lastLine + after && file.isNewLine(last + 1); spare--) last++;
  for (; spare > 0 && first > firstLine - before && file.isNewLine(first - 1); spare--) first--;
  return source.lines.spanOf(first, last);
}

function trailingSpan({ text, lines }: Source, { outer, lastLine }: Comment): Span {
  let { start } = outer;
  while (text[start - 1] === ' ' || text[start - 1] === '\t') start--;
  return { start, end: lines.endOf(lastLine) };
}

/** Such a comment may continue the one above it, or be what a directive there applies to. */
function followsComment(source: Source, { firstLine, outer }: Comment): boolean {
  const above = commentFrom(source, source.lines.startOf(firstLine - 1));
  if (above && above.outer.start < outer.start) return above.placement === 'alone' && !isShebang(above);
  return firstLine > 1 && /\*\/\s*$/.test(source.lines.textOf(firstLine - 1));
}

function deletionOf(file: ChangedSource, comment: Comment): Edit[] {
  const { source } = file;
  const isAlone = comment.placement === 'alone';
  const isEntangled = isAlone ? followsComment(source, comment) : comment.firstLine !== comment.lastLine;
  if (isEntangled || !leavesLayoutAlone(source, comment)) return [];
  return [{ ...(isAlone ? linesToRemove(file, comment) : trailingSpan(source, comment)), text: '' }];
}

/** Removes a comment, or a column of them, and leaves the file tidy. Undefined where a formatter would then move code. */
export function removalOf(file: ChangedSource, column: readonly Comment[]): Fix | undefined {
  const edits = column.flatMap((comment) => deletionOf(file, comment));
  return edits.length === column.length && isWholeColumn(file.source, column) ? { edits } : undefined;
}
