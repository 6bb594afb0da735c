import { nameOf } from '../../core/paths.ts';
import { isInTests, isPlainDoc, isPublic } from '../../syntax/comments/doc-conventions.ts';
import { docstringsOf, type Comment } from '../../syntax/comments/index.ts';
import { opensBlock } from '../../syntax/comments/layout.ts';
import { isDocComment } from '../../syntax/comments/read-docs.ts';
import {
  codeIn,
  ownerNamesOf,
  spelledOut,
  subjectOf,
  type Subject,
  type SyntaxNode,
} from '../../syntax/comments/subject.ts';
import { perSource, type Source } from '../../syntax/source.ts';
import { proseOfDoc } from './doc-text.ts';

/** A comment and the code around it, as plain text. It is all that the judge sees of a file. */
export interface Reading {
  /** Without markers, and in a doc comment without the markup of its tags. */
  text: string;
  kind: 'above' | 'beside' | 'jsx' | 'doc';
  /** What the comment is about. `none` at the end of a block. */
  role: Subject['role'] | 'none';
  /** The line beside or below the comment. For a doc comment, the whole signature. */
  head: string;
  /** The lines of code that follow the head, without comments and empty lines. */
  below: string[];
  /** How many of those belong to the same paragraph as the head. */
  paragraph: number;
  /** The names of the file, the class and the function, and the lines of code just above. */
  context: string;
  /** It stands between two entries of a list, with no empty line above it. */
  dividesList: boolean;
  /** No empty line parts it from its code. */
  isAttached: boolean;
  isInTests: boolean;
  /** It documents something that other packages can use. */
  isPublic: boolean;
}

const MOST_LINES_BELOW = 14;
const MOST_CHARACTERS = 1200;
const LINES_ABOVE = 4;

const docstringsByStart = perSource(
  (source: Source) => new Map(docstringsOf(source).map((docstring) => [docstring.node.start, docstring])),
);

function namesAround(source: Source, node: SyntaxNode | undefined): string {
  return [nameOf(source.path), ...(node ? ownerNamesOf(source, node) : [])].join(' ');
}

function codeFrom(source: Source, start: number, end: number): string {
  return codeIn(source, { start, end: Math.min(end, start + MOST_CHARACTERS) });
}

type Following = Pick<Reading, 'below' | 'paragraph'>;

/** The code from `start` on, as far as it is indented by `indent` at least. */
function linesFrom(source: Source, start: number, end: number, indent: number): Following {
  const { lines } = source;
  const below: string[] = [];
  let paragraph = MOST_LINES_BELOW;
  const first = lines.lineAt(start);
  const last = Math.min(lines.lineAt(end), first + 2 * MOST_LINES_BELOW);
  for (let line = first; line <= last && below.length < MOST_LINES_BELOW; line++) {
    const from = Math.max(start, lines.startOf(line));
    const code = codeIn(source, { start: from, end: Math.min(lines.endOf(line), from + 200) }).trim();
    if (code && line > first && lines.indentOf(line).length < indent) break;
    if (code) below.push(code);
    else if (lines.isBlank(line)) paragraph = Math.min(paragraph, below.length);
  }
  return { below, paragraph: Math.min(paragraph, below.length) };
}

function readDoc(
  source: Source,
  text: string,
  { start, headEnd, node, role }: Pick<Subject, 'start' | 'headEnd' | 'node' | 'role'>,
  isPublished: boolean,
  bodyStart = headEnd,
): Reading {
  const end =
    role === 'declaration' ? headEnd : Math.min(headEnd, source.lines.endOf(source.lines.lineAt(node.start)));
  const body = role === 'declaration' ? bodyStart : end;
  return {
    text: proseOfDoc(text),
    kind: 'doc',
    role,
    head: codeFrom(source, start, end),
    ...(body < node.end ? linesFrom(source, body, node.end, 0) : { below: [], paragraph: 0 }),
    context: namesAround(source, node),
    dividesList: false,
    isAttached: true,
    isInTests: isInTests(source, start),
    isPublic: isPublished,
  };
}

/** Whether it is documentation, by its marker or, as in Go, by its place. */
export function isDoc(source: Source, comment: Comment): boolean {
  if (isDocComment(source, comment)) return true;
  const subject = source.syntax.docs.isPlain && subjectOf(source, comment);
  return subject !== undefined && isPlainDoc(source, comment, subject);
}

/** With `text`, a part of the comment is read in place of the whole. */
export function readingOf(source: Source, comment: Comment, text = comment.text): Reading {
  const { lines } = source;
  const docstring = comment.style === 'docstring' && docstringsByStart(source).get(comment.start);
  if (docstring) {
    const { definition: node, isDiscardable } = docstring;
    const declaration = { start: node.start, headEnd: comment.start, node, role: 'declaration' } as const;
    return readDoc(source, text, declaration, !isDiscardable, comment.end);
  }
  const subject = subjectOf(source, comment);
  const isBeside = comment.placement === 'trailing';
  if (subject && !isBeside && isDoc(source, comment))
    return readDoc(source, text, subject, isPublic(source, subject));

  const start = subject?.start ?? (isBeside ? lines.startOf(comment.firstLine) : comment.outer.end);
  const line = lines.lineAt(start);
  const head = codeFrom(source, start, lines.endOf(line));
  const end = subject && (isBeside || subject.role === 'member') ? subject.end : source.text.length;
  const above = comment.firstLine - 1;
  const before = codeFrom(source, lines.startOf(above - LINES_ABOVE + 1), lines.startOf(above + 1));
  const kindAbove = comment.outer.start < comment.start ? 'jsx' : 'above';
  return {
    text,
    kind: isBeside ? 'beside' : kindAbove,
    role: subject?.role ?? 'none',
    head: subject ? spelledOut(source, subject, head) : head,
    ...linesFrom(source, lines.endOf(line), end, lines.indentOf(line).length),
    context: `${namesAround(source, subject?.node)} ${before}`,
    dividesList: subject?.role === 'element' && !lines.isBlank(above) && !opensBlock(source, above),
    isAttached: isBeside || (subject !== undefined && line === comment.lastLine + 1),
    isInTests: isInTests(source, comment.start),
    isPublic: false,
  };
}
