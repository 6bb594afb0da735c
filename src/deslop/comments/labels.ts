import { wordSet } from '../../core/text.ts';
import type { Comment } from '../../syntax/comments/index.ts';
import type { Source } from '../../syntax/source.ts';
import { textOf } from '../../syntax/source.ts';
import { wordsIn } from './words.ts';

const RULE = String.raw`[-=*#~_/+─━═—•·]`;
const RULED_LINE = new RegExp(String.raw`^(?:${RULE} ?){4,}$|^-{3}$|^={3}$`);
const FRAME = new RegExp(String.raw`^${RULE}+\s*|\s*(?<!${RULE})${RULE}+$`, 'g');
const FRAMED_TITLE = new RegExp(
  String.raw`^(?:[-=*#~─━═]{2,}\s.*\s${RULE}{2,}|[-=*─━═]{3,}.*[-=*─━═]{3,}|(?:[=─━═]{2,}|-{3,})\s+\w.*)$`,
);

/** Set in from its marker, a ruled line points at a part of the line above. */
const UNDERLINE = /^(?:#|\/\/) {3,}[-~=_ ]+$/;

const SECTION_NAMES = wordSet(`
  imports exports constants types interfaces helpers utilities utils functions methods variables globals fields
  properties getters setters accessors constructors definitions declarations handlers hooks classes dependencies`);
const SECTION_QUALIFIERS = wordSet(
  'helper utility private public internal main type global event static and section',
);

/** What follows the number in a date or an ordinal, as in `1. January` and `3. Quartal`. */
const COUNTED = [
  'jan(?:uary?)?|feb(?:ruary?)?|mar(?:ch)?|märz|apr(?:il)?|ma[iy]|jun[ei]?|jul[iy]?|aug(?:ust)?',
  'sept?(?:ember)?|o[ck]t(?:ober)?|nov(?:ember)?|de[cz](?:ember)?',
  '(?:mon|tues|wednes|thurs|fri|satur|sun)day|quarter|quartal|century',
].join('|');

/** `Step 2:`, `2.` or `2)` at the start of a comment. */
export const STEP_LABEL = new RegExp(
  String.raw`^(?:step \d{1,2}[a-z]?(?:[:.)]| [-–—]|$)|\d{1,2}[a-z]?[.)](?= )(?! +(?:${COUNTED})\b))\s*(?=\D|$)`,
  'i',
);

/** `Phase 2:` or `Task 4.1:`. Such a number may be a name that the project uses elsewhere. */
export const PLAN_LABEL = /^(?:task|phase|stage|part) \d+(?:\.\d+)*[a-z]?:/i;

/** The lines of text in a comment that is drawn as a heading. Undefined for any other comment. */
export function bannerTitle(source: Source, comment: Comment): string[] | undefined {
  if (comment.placement !== 'alone' || comment.style === 'docstring') return undefined;
  if (UNDERLINE.test(textOf(source, comment))) return undefined;
  const lines = comment.text.split('\n').flatMap((line) => line.trim() || []);
  const [first = '', last = first] = [lines[0], lines.at(-1)];
  const isDrawn =
    (RULED_LINE.test(first) && (RULED_LINE.test(last) || lines.length === 2)) ||
    (lines.length === 2 && RULED_LINE.test(last)) ||
    (lines.length === 1 &&
      (FRAMED_TITLE.test(first) || /^(?:#{3}|\/{4}|\/\*{4})/.test(textOf(source, comment))));
  return isDrawn
    ? lines.flatMap((line) => (RULED_LINE.test(line) ? [] : line.replace(FRAME, '') || []))
    : undefined;
}

/** A heading such as "Helper functions", which names a kind of code and nothing in it. */
export function isSectionName(text: string): boolean {
  const words = wordsIn(text);
  return (
    /^[a-z &/]+$/i.test(text) &&
    words.some((word) => SECTION_NAMES.has(word)) &&
    words.every((word) => SECTION_NAMES.has(word) || SECTION_QUALIFIERS.has(word))
  );
}
