import { nameOf } from '../../core/paths.ts';
import { wordSet } from '../../core/text.ts';
import type { Comment } from '../../syntax/comments/index.ts';
import {
  codeIn,
  commentFrom,
  ownerNamesOf,
  spelledOut,
  type Subject,
  type SyntaxNode,
} from '../../syntax/comments/subject.ts';
import type { Source } from '../../syntax/source.ts';
import { declares, isAction, performs, spellsOut } from './actions.ts';
import { rootOf, vocabularyOf, wordsIn } from './words.ts';

const GRAMMAR = wordSet(`
  a an the this that these those it its they them their our some any all each every of to for in into on onto at by as
  with from via using based per through over up out back and or if whether when then now here there is are was were be
  been being has have had we let will got called named given specified specific provided than together finally also`);

/** Words for a kind of thing in a program, and praise for it. They add nothing to its name. */
const PADDING = wordSet(`
  function functions functionality method methods helper utility class interface type types struct enum variable
  variables constant constants field fields property properties parameter parameters argument arguments value values
  result results object objects instance data item items element elements entry entries component hook handler handlers
  callback section statement structure logic operation operations info information details content contents test tests
  correct correctly properly necessary appropriate representing represents containing contains hold holds`);

/** Padding in a line of narration. Of a member or a value, they say which one it is. */
const QUALIFIERS = wordSet('state basic simple main expected actual final existing current');

/** Not "or": in "create or get", the second verb tells something that the code's own word hides. */
const BEFORE_VERB = wordSet('and then');

/** What a comment's words are weighed against. */
export interface Backdrop {
  /** The code that the comment describes. */
  code: string;
  /** A signature says what it does by its name alone, and has no operators. */
  kind: 'statements' | 'line' | 'signature';
  /** What the reader knows already: the names of the file, the class and the function. */
  context?: string;
}

/** How much of a comment the code says too. */
export interface Overlap {
  /** Words that the code bears out. */
  shared: number;
  /** Words that it does not. */
  added: string[];
  opensWithAction: boolean;
}

export function overlapOf(text: string, { code, kind, context = '' }: Backdrop): Overlap {
  const vocabulary = vocabularyOf(code);
  const words = wordsIn(text.replace(/\bto store\b/, ''));
  const unshared: string[] = [];
  let shared = 0;
  let expectsVerb = true;
  for (const [at, word] of words.entries()) {
    if (GRAMMAR.has(word)) {
      expectsVerb ||= BEFORE_VERB.has(word);
      continue;
    }
    const root = rootOf(word);
    const compounds = [`${words[at - 1] ?? ''}${word}`, `${word}${words[at + 1] ?? ''}`];
    const isShared: boolean =
      vocabulary.has(root) ||
      compounds.some((compound) => vocabulary.has(rootOf(compound))) ||
      (kind === 'signature'
        ? declares(code, word)
        : spellsOut(code, word) || (expectsVerb && performs(code, word)));
    const isPadding = PADDING.has(word) || (kind === 'statements' && QUALIFIERS.has(word));
    if (isShared) shared++;
    else if (!isPadding) unshared.push(word);
    expectsVerb &&= isPadding && !isShared;
  }
  const known = vocabularyOf(unshared.length > 0 ? context : '');
  const opening = words.find((word) => !GRAMMAR.has(word)) ?? '';
  const added = unshared.filter((word) => !known.has(rootOf(word)));
  return { shared, added, opensWithAction: isAction(opening) };
}

export function addsNothing({ shared, added }: Overlap): boolean {
  return shared > 0 && added.length === 0;
}

const MOST_LINES_READ = 12;
const MOST_CHARACTERS_READ = 1200;

function endOfParagraph(source: Source, subject: Subject, lastLine: number): number {
  const { lines } = source;
  const indent = lines.indentOf(lines.lineAt(subject.start)).length;
  const nextComment = commentFrom(source, subject.end);
  let line = Math.min(lines.lastLineOf(subject), lastLine);
  const continues = (next: number): boolean =>
    !lines.isBlank(next) &&
    lines.indentOf(next).length >= indent &&
    !(nextComment?.firstLine === next && nextComment.placement === 'alone');
  while (line < lastLine && continues(line + 1)) line++;
  return lines.endOf(line);
}

/** The code that a reader takes in with the comment: its line, its member, or the paragraph below it. */
export function backdropOf(source: Source, comment: Comment, subject: Subject): Backdrop {
  const lastLine = source.lines.lineAt(subject.start) + MOST_LINES_READ - 1;
  let end = Math.min(subject.end, source.lines.endOf(lastLine));
  if (comment.placement === 'trailing') end = comment.outer.start;
  else if (subject.role === 'statement' || comment.outer.start < comment.start)
    end = endOfParagraph(source, subject, lastLine);
  const written = codeIn(source, {
    start: subject.start,
    end: Math.min(end, subject.start + MOST_CHARACTERS_READ),
  });
  const code = spelledOut(source, subject, written);
  const isLine = comment.placement === 'trailing' || subject.role === 'member';
  return { code, kind: isLine ? 'line' : 'statements', context: contextOf(source, subject.node) };
}

/** The declaration that a doc comment describes, as far as its callers see it. */
export function signatureOf(
  source: Source,
  { start, headEnd, node }: Pick<Subject, 'start' | 'headEnd' | 'node'>,
): Backdrop {
  const head = codeIn(source, { start, end: Math.min(headEnd, start + MOST_CHARACTERS_READ) });
  return {
    code: `${head} ${ownerNamesOf(source, node)[0] ?? ''}`,
    kind: 'signature',
    context: contextOf(source, node),
  };
}

/** The first lines of a declaration's body. */
export function bodyOf(source: Source, { headEnd, node }: Pick<Subject, 'headEnd' | 'node'>): string {
  const lastLine = source.lines.lineAt(headEnd) + MOST_LINES_READ;
  const end = Math.min(node.end, source.lines.endOf(lastLine), headEnd + MOST_CHARACTERS_READ);
  return codeIn(source, { start: headEnd, end });
}

export function codeAround(source: Source, { outer }: Comment): string {
  const start = Math.max(outer.start - MOST_CHARACTERS_READ, 0);
  return codeIn(source, { start, end: outer.end + MOST_CHARACTERS_READ });
}

function contextOf(source: Source, node: SyntaxNode): string {
  return [nameOf(source.path), ...ownerNamesOf(source, node)].join(' ');
}

/** The end of a sentence of evidence. */
export function describeAdded(added: readonly string[]): string {
  return added.length > 0 ? ` and adds only ${added.map((word) => `"${word}"`).join(', ')}` : '';
}

/** The code that a heading stands over, as far as a reader sees it at a glance. */
export function codeAfter(source: Source, { outer }: Comment): string {
  return codeIn(source, {
    start: outer.end,
    end: Math.min(outer.end + MOST_CHARACTERS_READ, source.text.length),
  });
}
