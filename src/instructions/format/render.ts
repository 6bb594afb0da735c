import { columnsOf } from '../markdown/outline.ts';
import { findClauses } from './clauses.ts';
import { partsOf, type Cut, type CutRules, type Divisible } from './cut.ts';
import { judgeBullet } from './judge.ts';

/** Where a bullet stands, which decides how its parts are written. */
export interface Place {
  /** The indentation, the marker and the space after it. */
  prefix: string;
  /** The same for its first sub-bullet, if it has one. */
  childPrefix?: string;
  /** Whether a blank line comes between it and a bullet split from it. */
  isSpaced: boolean;
  lineEnding: string;
}

function contentIndent(prefix: string): string {
  return ' '.repeat(columnsOf(prefix));
}

/** A task box belongs to the whole bullet, so such a bullet is never split. */
export function rulesFor(text: string, rules: CutRules): CutRules {
  return /^\[[ xX]\]\s/.test(text)
    ? { ...rules, actions: rules.actions.filter((action) => action !== 'split') }
    : rules;
}

/** A part may hold a clear case of its own, which a second pass would otherwise find. */
function renderPart(text: string, place: Place, rules: CutRules): string {
  const bullet = { text, clauses: findClauses(text) };
  const verdict = judgeBullet(bullet, rulesFor(text, rules), {
    hasSubBullets: place.childPrefix !== undefined,
    skipDoubts: true,
  });
  return verdict.kind === 'clear' ? renderCut(bullet, verdict.cut, place, rules) : text;
}

/** The bullet's new text, from after its own marker. */
export function renderCut(bullet: Divisible, cut: Cut, place: Place, rules: CutRules): string {
  const { prefix, lineEnding, isSpaced } = place;
  const parts = partsOf(bullet, cut.before);
  if (cut.action === 'split') {
    return parts
      .map((part, at) =>
        renderPart(part, at < parts.length - 1 ? { ...place, childPrefix: undefined } : place, rules),
      )
      .join(lineEnding.repeat(isSpaced ? 2 : 1) + prefix);
  }
  return renderSublist(parts, place, rules);
}

/** The first part stays the bullet's own text, and the others become its sub-bullets. */
export function renderSublist(parts: readonly string[], place: Place, rules: CutRules): string {
  const { prefix, lineEnding } = place;
  const childPrefix = place.childPrefix ?? `${contentIndent(prefix)}- `;
  const childPlace = { prefix: childPrefix, isSpaced: false, lineEnding };
  const indent = (part: string): string =>
    part.replace(/(\r\n?|\n)[ \t]+/g, `$1${contentIndent(childPrefix)}`);
  return parts
    .map((part, at) => (at === 0 ? part : renderPart(indent(part), childPlace, rules)))
    .join(lineEnding + childPrefix);
}
