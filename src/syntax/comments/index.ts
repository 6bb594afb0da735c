import { sortSpans, type Span } from '../../core/edits.ts';
import { countWhile } from '../../core/lines.ts';
import { perSource, textOf, type ScriptSource, type Source, type TreeSource } from '../source.ts';
import { commentNodesOf } from '../tree-nodes.ts';
import type { Comment, CommentBlock, Docstring } from './model.ts';

export type { Comment, CommentBlock } from './model.ts';

const MARKER = /^(?:\/\/(?:\/(?!\/)|!)?|\/\*(?:\*(?![*/])|!)?|#|=begin|[ru]?(?:"""|'''|"|')|<!--|-->)/i;

function styleOf(marker: string): Comment['style'] {
  if (/["']/.test(marker)) return 'docstring';
  return marker.startsWith('/*') || marker === '=begin' ? 'block' : 'line';
}

function stripMarkers(written: string, marker: string): string {
  const body = written.slice(marker.length).replaceAll('\r\n', '\n');
  if (styleOf(marker) === 'line') return body.replace(/^ /, '');
  if (marker === '=begin') return body.replace(/^=end.*/m, '').trim();
  if (styleOf(marker) === 'docstring') return body.slice(0, -marker.replace(/^\w/, '').length).trim();
  return body
    .slice(0, -2)
    .replace(/\n[ \t]*\* ?/g, '\n')
    .trim();
}

function placementOf({ text, lines }: Source, { start, end }: Span): Comment['placement'] {
  let after = end;
  while (text[after] === ' ' || text[after] === '\t') after++;
  if (after < lines.endOf(lines.lineAt(end))) return 'inline';
  let before = start;
  while (text[before - 1] === ' ' || text[before - 1] === '\t') before--;
  return before === 0 || text[before - 1] === '\n' ? 'alone' : 'trailing';
}

/** The comment, or the string that documents, at a span. */
export function commentAt(source: Source, span: Span, container?: Span): Comment {
  const written = textOf(source, span).trimEnd();
  const own = { start: span.start, end: span.start + written.length };
  const outer = container ?? own;
  const marker = MARKER.exec(written)?.[0] ?? '';
  return {
    ...own,
    text: stripMarkers(written, marker),
    marker,
    style: styleOf(marker),
    placement: placementOf(source, outer),
    outer,
    firstLine: source.lines.lineAt(outer.start),
    lastLine: source.lines.lastLineOf(outer),
  };
}

function scriptComments(source: ScriptSource): Comment[] {
  const containers = new Map<number, Span>();
  for (const empty of source.nodes('JSXEmptyExpression')) {
    const { start, end } = empty.parent ?? empty;
    containers.set(empty.start + textOf(source, empty).search(/\S|$/), { start, end });
  }
  return ((source.ast.comments ?? []) as Span[]).map((span) => {
    const container = containers.get(span.start);
    const fillsContainer = container && source.text.slice(span.end, container.end).trim() === '}';
    return commentAt(source, span, fillsContainer ? container : undefined);
  });
}

export function docstringsOf(source: Source): readonly Docstring[] {
  return source.syntax.docs.strings?.(source) ?? [];
}

function treeComments(source: TreeSource): Comment[] {
  const docstrings = docstringsOf(source).flatMap(({ node, isDiscardable }) => (isDiscardable ? node : []));
  return sortSpans([...commentNodesOf(source), ...docstrings]).map((node) => commentAt(source, node));
}

/** In source order. Includes the docstrings that count as comments. */
export const commentsOf = perSource((source: Source): readonly Comment[] =>
  source.family === 'script' ? scriptComments(source) : treeComments(source),
);

export function isShebang({ start, marker, text }: Comment): boolean {
  return start === 0 && marker === '#' && text.startsWith('!');
}

function isOneLine({ style, marker, firstLine, lastLine, start, outer }: Comment): boolean {
  return style === 'line' || (marker === '/*' && firstLine === lastLine && start === outer.start);
}

function continues({ lines }: Source, above: Comment, comment: Comment): boolean {
  if (!isOneLine(comment) || !isOneLine(above) || comment.placement !== 'alone' || isShebang(above))
    return false;
  if (above.marker !== comment.marker || above.lastLine + 1 !== comment.firstLine) return false;
  if (above.placement === 'alone') return true;
  return lines.indentOf(comment.firstLine).length >= above.start - lines.startOf(above.firstLine);
}

function joinComments(parts: readonly [Comment, ...Comment[]]): CommentBlock {
  const [first] = parts;
  const last = parts.at(-1) ?? first;
  return {
    ...first,
    end: last.end,
    text: parts.map(({ text }) => text).join('\n'),
    outer: { start: first.outer.start, end: last.outer.end },
    lastLine: last.lastLine,
    parts,
  };
}

export const commentBlocksOf = perSource((source: Source): readonly CommentBlock[] => {
  const runs: [Comment, ...Comment[]][] = [];
  for (const comment of commentsOf(source)) {
    const run = runs.at(-1);
    if (run && continues(source, run.at(-1) ?? run[0], comment)) run.push(comment);
    else runs.push([comment]);
  }
  return runs.map(joinComments);
});

/** With -1, the last block before the span. With 1, the one after the block that starts there. */
export function blockBeside(source: Source, span: Span, step: 1 | -1): CommentBlock | undefined {
  const blocks = commentBlocksOf(source);
  return blocks[countWhile(blocks, ({ start }) => start < span.start) + step];
}
