import type { Edit, Span } from '../../core/edits.ts';
import { isShebang, type Comment } from '../../syntax/comments/index.ts';
import { closesBlock, leavesLayoutAlone, opensBlock } from '../../syntax/comments/layout.ts';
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

/** Removes the comment and leaves the file tidy. Undefined where a formatter would then move code. */
export function removalOf(file: ChangedSource, comment: Comment): Fix | undefined {
  const { source } = file;
  const isAlone = comment.placement === 'alone';
  if (comment.placement === 'inline' || (!isAlone && comment.firstLine !== comment.lastLine))
    return undefined;
  if ((isAlone && followsComment(source, comment)) || !leavesLayoutAlone(source, comment)) return undefined;
  const edit: Edit = {
    ...(isAlone ? linesToRemove(file, comment) : trailingSpan(source, comment)),
    text: '',
  };
  return { edits: [edit] };
}
