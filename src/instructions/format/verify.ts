import { parseRuleText } from '../files/rule-file.ts';
import { lastFilledLine, type Outline } from '../markdown/outline.ts';
import type { Style } from './style.ts';
import { transform } from './transform.ts';
import { capitalise, wordsOf } from './words.ts';

/** Bullets with nothing between them, and all that comes before them. */
interface Stretch {
  fixed: string;
  bullets: string[];
}

/** Parts a file into what may be rearranged and what may not, by its own parse and with no word from the edits. */
function stretchesOf({ text, lines, items }: Outline): Stretch[] {
  const stretches: Stretch[] = [];
  let taken = 0;
  for (const { isBullet, first, body, previous, parent } of items) {
    if (!isBullet) continue;
    const isSpaceFree = (previous ?? parent)?.isBullet === true;
    const fixedEnd = isSpaceFree ? lines.endOf(lastFilledLine(lines, first - 1)) : lines.startOf(first);
    const fixed = text.slice(taken, fixedEnd);
    if (fixed !== '' || stretches.length === 0) stretches.push({ fixed, bullets: [] });
    if (body) stretches.at(-1)?.bullets.push(text.slice(body.start, body.end));
    taken = body?.end ?? lines.startOf(first);
  }
  return [...stretches, { fixed: text.slice(taken), bullets: [] }];
}

function haveSameWords(before: readonly string[], after: readonly string[]): boolean {
  let next = 0;
  for (const original of before) {
    if (original === after[next]) {
      next++;
      continue;
    }
    const words = wordsOf(original);
    for (let at = 0; at < words.length;) {
      const part = wordsOf(after[next++] ?? '');
      const expected = words.slice(at, at + part.length);
      const isVerbatim = expected.join(' ') === part.join(' ');
      if (words[at - 1]?.endsWith(';')) expected[0] = capitalise(expected[0] ?? '');
      at += part.length;
      const ending = at < words.length ? expected.join(' ').replace(/;$/, '.') : expected.join(' ');
      if (part.length === 0 || (!isVerbatim && ending !== part.join(' '))) return false;
    }
  }
  return next === after.length;
}

function blockKinds({ blocks }: Outline): string {
  return blocks.flatMap(({ kind }) => (kind === 'paragraph' ? [] : kind)).join();
}

/** Why the formatted text may not replace the original. Undefined when all three invariants hold. */
export function findViolation(before: Outline, formatted: string, style: Style): string | undefined {
  const after = parseRuleText(formatted);
  if ('reason' in after) return `the result could not be checked, as ${after.reason}`;
  const old = stretchesOf(before);
  const now = stretchesOf(after.outline);
  const keepsRest = old.length === now.length && old.every(({ fixed }, at) => fixed === now[at]?.fixed);
  if (!keepsRest || blockKinds(before) !== blockKinds(after.outline))
    return 'text outside its bullets would change';
  if (!old.every(({ bullets }, at) => haveSameWords(bullets, now[at]?.bullets ?? [])))
    return 'its words would change';
  return transform(after, style, { skipDoubts: true }).edits.length > 0
    ? 'a second pass would change it again'
    : undefined;
}
