import type { Span } from '../../core/edits.ts';
import { isParagraph } from '../markdown/blocks.ts';
import { isEscaped, maskCode } from '../markdown/code-spans.ts';

const LONGEST_ABBREVIATION = 10;
// Single letters cover initials and "e.g.".
const ABBREVIATION =
  /^(?:(?:[^\d`]\.){0,3}[^\d`]|vs|cf|ca|etc|approx|incl|excl|resp|esp|viz|al|no|nr|fig|sec|min|max|mrs?|ms|dr|st|inc|ltd|bzw|ggf|usw|vgl|evtl|inkl|ex|eg|ie|напр)$/i;
const ENTITY = /&#?\w{1,32}$/;
const CLOSERS: Record<string, string> = {
  '(': ')',
  '[': ']',
  '{': '}',
  '“': '”',
  '«': '»',
  '（': '）',
  '「': '」',
};
const MARK = /<!--|-->|<\/?[A-Za-z]|>|\*+|_+|~~|["()[\]{}“”«»（）「」]|[.!?;。！？]/g;
const AFTER_STOP = /[*_~"”»]{0,4}([ \t\r\n]*)/y;
const LOOK_BACK = 40;

/** Keeps track of the brackets, quotes and emphasis that are open, since no clause ends inside them. */
function track(open: string[], text: string, mark: string, at: number): void {
  const before = text[at - 1] ?? ' ';
  const after = text[at + mark.length] ?? ' ';
  const isPaired = /^[*_~"]/.test(mark);
  if (open.at(-1) === mark && !(isPaired && /\s/.test(before))) open.pop();
  else if (isPaired && !/[A-Za-z0-9\u00C0-\u1FFF]/.test(before) && /[^\s.,/]/.test(after)) open.push(mark);
  else if (mark === '<!--') open.push('-->');
  else if (mark.startsWith('<')) open.push('>');
  else if (CLOSERS[mark]) open.push(CLOSERS[mark]);
}

function endsClause(text: string, mark: string, at: number, gap: Span): boolean {
  const before = text.slice(Math.max(at - LOOK_BACK, 0), at);
  const next = text.slice(gap.end, gap.end + LOOK_BACK);
  if (!/^[*_~"“[]{0,4}[A-Za-z`\u00C0-\u1FFF\u3041-\uD7AF]/.test(next) || /^\[[xX]\]/.test(next)) return false;
  if (/[。！？]/.test(mark)) return true;
  if (gap.start === gap.end || !/[^\s.]$/.test(before)) return false;
  if (mark === ';') return gap.start === at + 1 && !ENTITY.test(before);
  const letter = next.replace(/^[*_~"“[]+/, '').charAt(0);
  const word =
    before
      .slice(-LONGEST_ABBREVIATION)
      .split(/[\s(["“*_]/)
      .at(-1) ?? '';
  return letter === letter.toUpperCase() && !ABBREVIATION.test(word) && !/^\d+$/.test(before);
}

/** The sentences and semicolon clauses of a bullet's text. Only whitespace lies between them. */
export function findClauses(source: string): Span[] {
  const text = maskCode(source);
  const clauses: Span[] = [];
  const open: string[] = [];
  let start = 0;
  let gap: Span | undefined;
  const closeClause = (): void => {
    if (gap && open.length === 0) {
      clauses.push({ start, end: gap.start });
      start = gap.end;
    }
    gap = undefined;
  };
  for (const { index, 0: mark } of text.matchAll(MARK)) {
    // The marks that follow a stop, as in `**Done.** Next`, are counted before the stop is judged.
    if (gap && index >= gap.start) closeClause();
    if (isEscaped(text, index)) continue;
    if (!/^[.!?;。！？]/.test(mark)) {
      track(open, text, mark, index);
      continue;
    }
    AFTER_STOP.lastIndex = index + 1;
    const space = AFTER_STOP.exec(text)?.[1] ?? '';
    const found = { start: AFTER_STOP.lastIndex - space.length, end: AFTER_STOP.lastIndex };
    if (endsClause(text, mark, index, found)) gap = found;
  }
  closeClause();
  clauses.push({ start, end: source.length });
  // A clause that could not stand at the start of a bullet rules out every cut.
  const canStand =
    clauses.length === 1 || clauses.every((clause) => isParagraph(source.slice(clause.start, clause.end)));
  return canStand ? clauses : [{ start: 0, end: source.length }];
}
