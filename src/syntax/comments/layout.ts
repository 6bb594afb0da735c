import { type Source } from '../source.ts';
import type { Comment } from './index.ts';
import { codeIn, commentFrom, nextCodeAt, subjectOf, type Subject, type SyntaxNode } from './subject.ts';

/** Wider than this, no usual formatter setting puts a list on one line. */
const WIDEST_LINE = 120;

const CLOSER =
  /^(?:[)\]}]|<\/|(?:end|else|elsif|elif|rescue|ensure|when|fi|done|esac)\b|;;|#\s*(?:endif|el))/;
const OPENER = /(?:[{([:]|\b(?:do|then|else|begin)|\bdo \|[^|]*\||(?<!=)>)$/;

function trailingCommentOn(source: Source, line: number): Comment | undefined {
  const comment = commentFrom(source, source.lines.startOf(line));
  return comment?.firstLine === line && comment.placement === 'trailing' ? comment : undefined;
}

function codeOfLine(source: Source, line: number): string {
  const { lines } = source;
  return line < 1 ? '' : codeIn(source, { start: lines.startOf(line), end: lines.endOf(line) }).trim();
}

/** Whether the line ends with the opening of a block, a list or a function. */
export function opensBlock(source: Source, line: number): boolean {
  const code = codeOfLine(source, line).slice(-WIDEST_LINE);
  if (source.syntax.layout.blockOpener?.test(code)) return true;
  return OPENER.test(code) && !/^#|\/>$|<\/[\w.]*>$|^export default/.test(code);
}

function isCloser({ syntax }: Source, code: string): boolean {
  return (syntax.layout.blockCloser ?? CLOSER).test(code);
}

export function closesBlock(source: Source, line: number): boolean {
  return line > source.lines.count || isCloser(source, source.lines.textOf(line).trimStart());
}

/** Whether the comment trails a brace that closes a block. */
export function followsCloser(source: Source, comment: Comment): boolean {
  return comment.placement === 'trailing' && codeOfLine(source, comment.firstLine) === '}';
}

/** Whether the comment is all that a block, a branch or a file holds. */
export function fillsBlock(source: Source, comment: Comment): boolean {
  const { lines, text } = source;
  const next = nextCodeAt(source, comment.outer.end);
  const following = text.slice(next, next + 12);
  const { placeholder, fileOpener } = source.syntax.layout;
  if (placeholder) {
    const code = comment.placement === 'alone' ? following : codeOfLine(source, comment.firstLine);
    return placeholder.test(code);
  }
  if (next < text.length && !isCloser(source, following) && !/^(?:case|default)\b/.test(following))
    return false;
  let line = comment.placement === 'alone' ? comment.firstLine - 1 : comment.firstLine;
  while (line > 0 && codeOfLine(source, line) === '' && comment.firstLine - line < WIDEST_LINE) line--;
  return (
    codeOfLine(source, line) === '' ||
    opensBlock(source, line) ||
    fileOpener?.test(lines.textOf(line)) === true
  );
}

/** Whether no formatter would put the node on one line. */
export function isTooWide(source: Source, { start, end }: SyntaxNode): boolean {
  const code = codeIn(source, { start, end: Math.min(end, start + 20 * WIDEST_LINE) });
  return code.replace(/\s+/g, ' ').length > WIDEST_LINE;
}

function adjacentTrailingComments(source: Source, { firstLine, lastLine }: Comment): Comment[] {
  if (!source.syntax.layout.alignsComments) return [];
  return [firstLine - 1, lastLine + 1].flatMap((line) => trailingCommentOn(source, line) ?? []);
}

/** Groups comments into the columns that a formatter aligns. Any other comment is a group of one. */
export function columnsOf(source: Source, comments: readonly Comment[]): [Comment, ...Comment[]][] {
  const columns: [Comment, ...Comment[]][] = [];
  for (const comment of comments) {
    const column = columns.at(-1);
    const [above] = comment.placement === 'trailing' ? adjacentTrailingComments(source, comment) : [];
    if (above && above.start === column?.at(-1)?.start) column.push(comment);
    else columns.push([comment]);
  }
  return columns;
}

/** Removing only a part of a column would move the rest. */
export function isWholeColumn(source: Source, column: readonly Comment[]): boolean {
  const starts = new Set(column.map(({ start }) => start));
  return column.every(
    (comment) =>
      comment.placement !== 'trailing' ||
      adjacentTrailingComments(source, comment).every(({ start }) => starts.has(start)),
  );
}

/** A formatter may have wrapped a statement only to make room for the comment at its end. */
function trailsWholeLine(source: Source, comment: Comment, { role, end }: Subject): boolean {
  return role === 'element' || end <= comment.start || opensBlock(source, comment.firstLine);
}

function endsStatements(source: Source, comment: Comment): boolean {
  const { syntax, text } = source;
  const next = nextCodeAt(source, comment.outer.end);
  if (next === text.length) return true;
  if (syntax.layout.needsSemicolons && !/[;}]$|^$/.test(codeOfLine(source, comment.firstLine - 1)))
    return false;
  return /^(?:\}|end\b|fi\b|done\b)/.test(text.slice(next, next + 5));
}

/** Between two lines, a comment separates the groups that a formatter aligns or sorts. */
function separatesGroups(source: Source, comment: Comment, subject: Subject): boolean {
  const { syntax, lines } = source;
  const above = comment.firstLine - 1;
  if (above === 0 || lines.isBlank(above) || lines.isBlank(comment.lastLine + 1) || opensBlock(source, above))
    return false;
  if (subject.isImport || adjacentTrailingComments(source, comment).length > 1) return true;
  return syntax.layout.alignsWithAbove?.(subject) ?? false;
}

/** Whether a formatter would leave the code around the comment as it is, once the comment is gone. */
export function leavesLayoutAlone(source: Source, comment: Comment): boolean {
  const isAlone = comment.placement === 'alone';
  const subject = subjectOf(source, comment);
  if (!subject) return isAlone ? endsStatements(source, comment) : followsCloser(source, comment);
  if (isAlone ? separatesGroups(source, comment, subject) : !trailsWholeLine(source, comment, subject))
    return false;
  const { layout } = source.syntax;
  if (subject.role !== 'element') return !layout.joinsBlock?.(source, subject);
  return subject.node.parent !== undefined && layout.keepsListBroken(source, comment, subject.node.parent);
}
