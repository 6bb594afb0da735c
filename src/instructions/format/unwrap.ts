import { inlineStructure, isParagraph } from '../markdown/blocks.ts';
import { isEscaped, maskCode } from '../markdown/code-spans.ts';
import { findListing, isBareCommand } from './entries.ts';
import { jointBetween } from './words.ts';

/** A bullet's text with its wrapped lines joined. */
export interface Unwrapped {
  text: string;
  /** The commands or examples that stood one to a line after `text`. Each becomes a sub-bullet. */
  entries: string[];
}

const LINE_BREAK = /(?<![ \t])[ \t]*(?:\r\n?|\n)[ \t]*/g;

const LONGEST_ADDRESS = 300;
const ENDS_IN_ADDRESS = /(?::\/\/|(?<![\w.])@|\.\/)[^\s)>，。、；：）]*$/;

function isHardBreak(text: string, space: string, at: number): boolean {
  return (
    / {2}[\r\n]/.test(space) || isEscaped(text, at) || /<br ?\/?>$/i.test(text.slice(Math.max(at - 6, 0), at))
  );
}

export function hasHardBreak(text: string): boolean {
  return [...text.matchAll(LINE_BREAK)].some(({ 0: space, index }) => isHardBreak(text, space, index));
}

/** `keeps` tells, by the number of the line above it (from 0), a break that must stay. */
function join(text: string, keeps: (line: number) => boolean): string {
  const masked = maskCode(text);
  let line = 0;
  return text.replace(LINE_BREAK, (space, at: number) => {
    if (keeps(line++) || isHardBreak(text, space, at)) return space;
    // In a code span the spaces before a line break are content.
    if (masked[at] === '`') return space.replace(/[\r\n].*/s, ' ');
    const before = text.slice(Math.max(at - LONGEST_ADDRESS, 0), at);
    const after = text.slice(at + space.length, at + space.length + 2);
    // Even between CJK characters, a space ends an address.
    return ENDS_IN_ADDRESS.test(before) ? ' ' : jointBetween(before, after);
  });
}

function meansTheSame(source: string, joined: string): boolean {
  if (!isParagraph(joined)) return false;
  return !/[[<]/.test(source) || inlineStructure(source) === inlineStructure(joined);
}

/** Hard breaks stay, and so do the lines of a listing that cannot become sub-bullets. */
export function unwrap(source: string, mayNest: boolean): Unwrapped {
  if (!/[\r\n]/.test(source)) return { text: source, entries: [] };
  const lines = source.split(LINE_BREAK);
  const masked = maskCode(source);
  const breaks = [...source.matchAll(LINE_BREAK)];
  const isInCode = (line: number): boolean => masked[breaks[line]?.index ?? -1] === '`';
  const found = findListing(lines);
  const listed = found && lines.slice(found.first, found.end);
  const listing = listed?.some((_, at) => isInCode((found?.first ?? 0) + at - 1)) ? undefined : found;
  const nests = mayNest && listing?.end === lines.length && !hasHardBreak(source);
  const entries = nests && listed?.every(isParagraph) ? listed : [];
  const lead = entries.length > 0 ? source.slice(0, breaks.at(-entries.length)?.index) : source;
  const text = join(
    lead,
    (line) =>
      (listing !== undefined && line + 1 >= listing.first && line < listing.end) ||
      (!isInCode(line) && isBareCommand(lines[line] ?? '') && isBareCommand(lines[line + 1] ?? '')),
  );
  const isSafe = meansTheSame(source, [text, ...entries].join('\n'));
  return isSafe ? { text, entries } : { text: source, entries: [] };
}
