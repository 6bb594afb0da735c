import type { Edit } from '../../core/edits.ts';
import type { RuleText } from '../files/rule-file.ts';
import { lastFilledLine, type Item, type Outline } from '../markdown/outline.ts';
import { findClauses } from './clauses.ts';
import type { Cut, CutRules, Divisible } from './cut.ts';
import { judgeBullet, mayBeClear } from './judge.ts';
import { renderCut, renderSublist, rulesFor, type Place } from './render.ts';
import type { Style, Transform } from './style.ts';
import { hasHardBreak, unwrap } from './unwrap.ts';

export interface BulletEdit extends Edit {
  /** The first line of the bullet that it belongs to. */
  line: number;
  transform: Transform;
}

/** A bullet that the built-in judge would not decide. */
export interface Doubt extends Divisible {
  line: number;
  section: string;
  /** The first line of the item that it sits under. */
  parent: string | undefined;
  hasSubBullets: boolean;
  rules: CutRules;
  suggested: Cut;
}

export interface Transformed {
  edits: BulletEdit[];
  doubts: Doubt[];
  /** Bullets that would be split, but for the minimum. */
  tooShort: { line: number; words: number }[];
}

export interface TransformOptions {
  /** The cuts that a person or a model chose, by the bullet's line. */
  decided?: ReadonlyMap<number, Cut>;
  /** Gives the same edits sooner, and no doubts. */
  skipDoubts?: boolean;
}

const MAY_HOLD_CLAUSES = /[.!?;][*_~"”»]{0,4}\s|[。！？]./s;

/** The ending of a line, or of the one before it at the end of the file. */
function lineEndingAt({ text, lines }: Outline, line: number): string {
  const endingOf = (at: number): string => text.slice(lines.endOf(at), lines.startOf(at + 1));
  return endingOf(line) || (line > 1 && endingOf(line - 1)) || '\n';
}

/** One blank line above a top-level bullet. Above a sub-bullet none is added, and at most one stays. */
function space(outline: Outline, { first, parent, previous }: Item): Edit | undefined {
  const { lines } = outline;
  if (previous ? !previous.isBullet || previous.endsInOpenFence : !parent?.body) return undefined;
  const above = lastFilledLine(lines, first - 1);
  if (!previous && above !== parent?.body?.last) return undefined;
  const start = lines.startOf(first);
  if (above < first - 2) return { start: lines.startOf(above + 2), end: start, text: '' };
  return above === first - 1 && !parent
    ? { start, end: start, text: lineEndingAt(outline, above) }
    : undefined;
}

/** New bullets need the whole of the bullet's text, with nothing after it but sub-bullets. */
function isDivisible({ lines }: Outline, { body, last, firstChild }: Item): boolean {
  return (
    body?.last === last ||
    (firstChild?.isBullet === true && lastFilledLine(lines, firstChild.first - 1) === body?.last)
  );
}

function placeOf(outline: Outline, { prefix, firstChild, parent, first }: Item, style: Style): Place {
  return {
    prefix,
    childPrefix: firstChild?.prefix,
    isSpaced: !parent && style.only.includes('space'),
    lineEnding: lineEndingAt(outline, first),
  };
}

/** The edits for one file. */
export function transform(
  { outline, isOffLimits }: RuleText,
  style: Style,
  { decided, skipDoubts }: TransformOptions = {},
): Transformed {
  const result: Transformed = { edits: [], doubts: [], tooShort: [] };
  const cutRules = {
    minWords: style.minWords,
    actions: style.only.filter((name) => name === 'split' || name === 'sublist'),
  };

  const chooseCut = (item: Item, bullet: Divisible): Cut | undefined => {
    const { first: line, section, parent, firstChild } = item;
    const hasSubBullets = firstChild !== undefined;
    const rules = rulesFor(bullet.text, cutRules);
    const verdict = judgeBullet(bullet, rules, { hasSubBullets, skipDoubts });
    if (verdict.kind === 'too-short') result.tooShort.push({ line, words: verdict.words });
    if (verdict.kind !== 'doubtful') return verdict.kind === 'clear' ? verdict.cut : undefined;
    const parentText = parent && outline.lines.textOf(parent.first).trim();
    result.doubts.push({
      ...bullet,
      line,
      section,
      parent: parentText,
      hasSubBullets,
      rules,
      suggested: verdict.cut,
    });
    return decided?.get(line);
  };

  for (const item of outline.items) {
    const { first: line, body } = item;
    if (!item.isBullet || isOffLimits(line)) continue;
    const spacing = style.only.includes('space') ? space(outline, item) : undefined;
    if (spacing) result.edits.push({ ...spacing, line, transform: 'space' });
    if (!body || isOffLimits(body.last)) continue;
    const { start, end } = body;
    const source = outline.text.slice(start, end);
    // Cuts fall on whitespace, so joining first gives what joining last would, and the judge sees one form.
    const mayDivide = isDivisible(outline, item);
    const { text, entries } = style.only.includes('unwrap')
      ? unwrap(source, mayDivide)
      : { text: source, entries: [] };
    if (entries.length > 0) {
      const rendered = renderSublist([text, ...entries], placeOf(outline, item, style), cutRules);
      result.edits.push({ start, end, text: rendered, line, transform: 'unwrap' });
      continue;
    }
    const hasKeptBreaks = style.only.includes('unwrap') ? /[\r\n]/.test(text) : hasHardBreak(text);
    const isJudged =
      mayDivide && MAY_HOLD_CLAUSES.test(text) && !hasKeptBreaks && (!skipDoubts || mayBeClear(text));
    const bullet = isJudged ? { text, clauses: findClauses(text) } : undefined;
    const cut = bullet && chooseCut(item, bullet);
    if (bullet && cut) {
      const rendered = renderCut(bullet, cut, placeOf(outline, item, style), cutRules);
      result.edits.push({ start, end, text: rendered, line, transform: cut.action });
    } else if (text !== source) result.edits.push({ start, end, text, line, transform: 'unwrap' });
  }
  return result;
}
