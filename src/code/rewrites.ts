import type { Edit, Span } from '../core/edits.ts';
import { lineEndingOf } from '../core/text.ts';
import type { Code } from './code.ts';
import type { Node } from './facts.ts';
import { crossesWidth, mayRewrap } from './wrapping.ts';

export function deletion({ start, end }: Span): Edit {
  return { start, end, text: '' };
}

function startsLine({ source: { lines, text } }: Code, offset: number): boolean {
  return text.slice(lines.startOf(lines.lineAt(offset)), offset).trim() === '';
}

function endsLine({ source: { lines, text } }: Code, span: Span): boolean {
  return /^;?$/.test(text.slice(span.end, lines.endOf(lines.lastLineOf(span))).trim());
}

/** Whether a comment stands on the span's lines or on the line above. */
export function isCommented(code: Code, span: Span): boolean {
  const { lines } = code.source;
  return code.hasComment(lines.spanOf(lines.lineAt(span.start) - 1, lines.lastLineOf(span)));
}

/** Whether the line above holds a comment that a tool may apply to this statement. */
export function isUnderDirective(code: Code, { start }: Span): boolean {
  const { lines } = code.source;
  const above = lines.spanOf(lines.lineAt(start) - 1);
  return code.hasComment(above) && /@|\*\/|lint|ignore|noinspection|fmt:/.test(code.text(above));
}

/** Deletes the span's lines, and the blank lines that only set them apart. Undefined if it shares a line. */
export function removeLines(code: Code, span: Span): Edit[] | undefined {
  if (!startsLine(code, span.start) || !endsLine(code, span)) return undefined;
  const { lines } = code.source;
  const first = lines.lineAt(span.start);
  const last = lines.lastLineOf(span);
  let above = first - 1;
  let below = last + 1;
  while (above >= 1 && lines.isBlank(above)) above -= 1;
  while (below <= lines.count && lines.isBlank(below)) below += 1;
  const endsBlock = below > lines.count || lines.indentOf(below).length < lines.indentOf(first).length;
  const opensBlock = above === first - 1 && lines.indentOf(above).length < lines.indentOf(first).length;
  const keepsGapBelow = above > 0 && (endsBlock || (!opensBlock && below - last > first - above));
  return [deletion(keepsGapBelow ? lines.spanOf(above + 1, last) : lines.spanOf(first, below - 1))];
}

/** Replaces an expression, unless a comment would go or a formatter would then wrap its statement otherwise. */
export function replace(code: Code, node: Node, text: string): Edit[] | undefined {
  const { start } = code.statementAround(node) ?? node;
  const { lines } = code.source;
  // Only the nearest lines can be joined to this one.
  const nearby = { start: Math.max(start, lines.startOf(lines.lineAt(node.start) - 8)), end: node.end };
  // A comment at the end of the line may be aligned with others, or silence a checker about this.
  const rest = { start: node.start, end: lines.endOf(lines.lastLineOf(node)) };
  const before = lines.textOf(lines.lineAt(node.start)).length;
  const after = node.start - lines.startOf(lines.lineAt(node.start)) + text.length + rest.end - node.end;
  const joinsLines = code.text(node).includes('\n');
  const movesBreaks = joinsLines
    ? start < lines.startOf(lines.lineAt(node.start)) || crossesWidth(code, 0, after)
    : mayRewrap(code, nearby, after - before);
  if (movesBreaks || isUnderDirective(code, node) || text.includes('\n') || code.hasComment(rest))
    return undefined;
  return [{ start: node.start, end: node.end, text }];
}

/** Deletes some items of a list that is separated by commas. One item must stay. */
export function removeItems(
  code: Code,
  items: readonly Span[],
  isGone: (item: Span) => boolean,
): Edit[] | undefined {
  const { lines } = code.source;
  const lastKept = items.findLastIndex((item) => !isGone(item));
  const edits: Edit[] = [];
  for (const [index, item] of items.entries()) {
    const before = items[index - 1] ?? item;
    const after = items[index + 1] ?? item;
    if (!isGone(item)) continue;
    if (lines.textOf(lines.lineAt(item.start)).trim() === `${code.text(item)},`) {
      edits.push(deletion(lines.spanOf(lines.lineAt(item.start))));
      continue;
    }
    const span =
      index < lastKept ? { start: item.start, end: after.start } : { start: before.end, end: item.end };
    if (code.text(span).includes('\n')) return undefined;
    edits.push(deletion(span));
  }
  return edits;
}

/** Whether the block's statements can stand in place of `host` and no name changes its meaning. */
export function canLift(code: Code, block: Node, host: Node): boolean {
  if (!code.isStatement(host) || code.isConditional(host) || !code.canLift(block, host)) return false;
  if (isUnderDirective(code, host)) return false;
  const scope = code.enclosing(host, 'routine');
  return code
    .statementsOf(block)
    .filter((statement) => code.declares(statement))
    .flatMap((statement) => code.inside(statement, 'name'))
    .filter((name) => code.isVariable(name) && code.isWritten(name))
    .map((name) => code.nameOf(name))
    .every((name) => code.mentions(name, scope).length === code.mentions(name, block).length);
}

/** The lines between a block's head and its end, less the blank ones at either edge. */
function linesWithin(code: Code, block: Node): { first: number; last: number } | undefined {
  const { lines, text } = code.source;
  const statements = code.statementsOf(block);
  const [opening] = statements;
  const closing = statements.at(-1);
  if (!opening || !closing || !startsLine(code, opening.start)) return undefined;
  const hasBraces = block.start < opening.start && text[block.start] === '{';
  if (hasBraces && !startsLine(code, block.end - 1)) return undefined;
  let first = lines.lineAt(opening.start);
  const isComment = (line: number): boolean => /^\s*(?:\/[/*]|\*|#)/.test(lines.textOf(line));
  for (let line = first - 1; line > 0 && (isComment(line) || lines.isBlank(line)); line -= 1)
    if (isComment(line)) first = line;
  let last = lines.lastLineOf(block) - (hasBraces ? 1 : 0);
  while (lines.isBlank(last)) last -= 1;
  return { first, last };
}

function outdent(code: Code, first: number, last: number, indent: string): Edit[] | undefined {
  const { lines } = code.source;
  const span = lines.spanOf(first, last);
  const deep = lines.indentOf(first);
  if (!deep.startsWith(indent) || mayRewrap(code, span, indent.length - deep.length)) return undefined;
  if (code.inside(span, 'string').some((literal) => code.text(literal).includes('\n'))) return undefined;
  const edits: Edit[] = [];
  for (let line = first; line <= last; line += 1) {
    if (lines.isBlank(line)) continue;
    if (!lines.indentOf(line).startsWith(deep)) return undefined;
    const start = lines.startOf(line);
    edits.push({ start, end: start + deep.length, text: indent });
  }
  return edits;
}

/**
 * Leaves the block's statements, one level up, in place of all of `host` from the offset `from`.
 * Undefined if a comment would go or the layout is unusual. `canLift` says whether the meaning stays.
 */
export function lift(code: Code, block: Node, host: Node, from = host.start): Edit[] | undefined {
  const { lines, text } = code.source;
  if (!startsLine(code, host.start) || !endsLine(code, host)) return undefined;
  const indent = lines.indentOf(lines.lineAt(host.start));
  const range = linesWithin(code, block);
  if (!range) {
    const [only, other] = code.statementsOf(block);
    if (!only || other || code.text(only).includes('\n') || code.hasComment({ start: from, end: host.end }))
      return undefined;
    const opening = from === host.start ? '' : lineEndingOf(text) + indent;
    return [{ start: from, end: host.end, text: opening + code.text(only) }];
  }
  const { first, last } = range;
  const line = lines.lineAt(from);
  const wholeLines = lines.spanOf(from === host.start ? line : line + 1, first - 1);
  const isMidLine = from !== host.start && from < lines.endOf(line);
  const head = isMidLine ? { start: from, end: lines.endOf(first - 1) } : wholeLines;
  const tail = lines.spanOf(last + 1, lines.lastLineOf(host));
  const body =
    code.hasComment(head) || code.hasComment(tail) ? undefined : outdent(code, first, last, indent);
  return body && [deletion(head), ...body, ...(tail.start < tail.end ? [deletion(tail)] : [])];
}
