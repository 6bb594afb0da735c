import type { Comment } from '../../syntax/comments/index.ts';
import { codeIn, commentFrom, type Subject } from '../../syntax/comments/subject.ts';
import type { Source } from '../../syntax/source.ts';
import { declares, isAction, performs, spellsOut } from './actions.ts';
import { rootOf, vocabularyOf, wordSet, wordsIn } from './words.ts';

const GRAMMAR = wordSet(`
  a an the this that these those it its their our some any all each every of to for in into on onto at by as with from
  via using through over up out back and or if whether when then now here there is are was were be been being has have
  had we let will should got new given specified provided than together finally next also`);

/** Nouns that name a kind of thing in a program, and so add nothing to its name. */
const KINDS = wordSet(`
  function functions method methods helper utility class interface type types struct enum variable variables constant
  constants field fields property properties parameter parameters argument arguments value values result results object
  objects instance data item items element elements entry entries list array string component hook handler handlers
  callback section statement structure logic operation info information details content contents test tests case
  basic simple main correct correctly properly expected necessary required appropriate actual final existing current
  true false representing represents containing contains holds`);

/** How much of a comment the code says too. */
export interface Overlap {
  /** Words that the code bears out. */
  shared: number;
  /** Words that it does not. */
  added: string[];
  opensWithAction: boolean;
}

export function overlapOf(text: string, code: string, kind: 'code' | 'signature' = 'code'): Overlap {
  const vocabulary = vocabularyOf(code);
  const words = wordsIn(text);
  const overlap: Overlap = { shared: 0, added: [], opensWithAction: false };
  let expectsVerb = true;
  for (const [at, word] of words.entries()) {
    if (GRAMMAR.has(word)) {
      expectsVerb ||= word === 'and' || word === 'or' || word === 'to' || word === 'then';
      continue;
    }
    const root = rootOf(word);
    const joined = [`${words[at - 1] ?? ''}${word}`, `${word}${words[at + 1] ?? ''}`];
    const isShared =
      joined.some((compound) => vocabulary.has(rootOf(compound))) ||
      vocabulary.has(root) ||
      spellsOut(code, root) ||
      (expectsVerb && (kind === 'code' ? performs(code, root) : declares(code, root)));
    if (overlap.shared + overlap.added.length === 0 && expectsVerb) overlap.opensWithAction = isAction(root);
    if (isShared) overlap.shared++;
    else if (!KINDS.has(word)) overlap.added.push(word);
    expectsVerb = kind === 'signature' || (expectsVerb && KINDS.has(word) && !isShared);
  }
  return overlap;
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

/** The code that a reader takes in with the comment: its line, a signature, or the paragraph below it. */
export function codeUnder(source: Source, comment: Comment, subject: Subject): string {
  const lastLine = source.lines.lineAt(subject.start) + MOST_LINES_READ - 1;
  let end = Math.min(subject.headEnd, source.lines.endOf(lastLine));
  if (comment.placement === 'trailing') end = comment.outer.start;
  else if (subject.role === 'statement') end = endOfParagraph(source, subject, lastLine);
  return codeIn(source, { start: subject.start, end: Math.min(end, subject.start + MOST_CHARACTERS_READ) });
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
