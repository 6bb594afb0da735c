import type { Span } from '../../core/edits.ts';
import { capitalise, countWords } from './words.ts';

/** Where a bullet is divided. It names places and never words, so no judge can change one. */
export interface Cut {
  action: 'split' | 'sublist';
  /** The clauses, counted from 0, that start a new bullet. */
  before: number[];
}

export interface CutRules {
  minWords: number;
  actions: readonly Cut['action'][];
}

/** A bullet's text and its clauses. */
export interface Divisible {
  text: string;
  clauses: Span[];
}

export function followsSemicolon({ text, clauses }: Divisible, clause: number): boolean {
  return clause > 0 && text[(clauses[clause - 1]?.end ?? 0) - 1] === ';';
}

/** The texts of the new bullets. A semicolon at a cut becomes a full stop, and the next letter a capital. */
export function partsOf(bullet: Divisible, before: readonly number[]): string[] {
  const { text, clauses } = bullet;
  return [0, ...before].map((from, index) => {
    const part = text.slice(clauses[from]?.start, clauses[(before[index] ?? clauses.length) - 1]?.end);
    const opened = followsSemicolon(bullet, from) ? capitalise(part) : part;
    return index < before.length ? opened.replace(/;$/, '.') : opened;
  });
}

export function shortestPart(bullet: Divisible, before: readonly number[]): number {
  return partsOf(bullet, before).reduce(
    (least, part) => Math.min(least, Math.floor(countWords(part))),
    Infinity,
  );
}

/** Why a cut may not be made. Every judge's cut passes through here. */
export function refuseCut(bullet: Divisible, { action, before }: Cut, rules: CutRules): string | undefined {
  const last = bullet.clauses.length - 1;
  if (!rules.actions.includes(action)) return `"${action}" is not allowed for this bullet`;
  if (before.length === 0) return '"before" names no clause';
  if (
    !before.every(
      (clause, at) => Number.isInteger(clause) && clause > (before[at - 1] ?? 0) && clause <= last,
    )
  ) {
    return `"before" must hold clause numbers from 1 to ${last}, in rising order`;
  }
  const words = shortestPart(bullet, before);
  if (action === 'sublist' || words >= rules.minWords) return undefined;
  return `it would leave a bullet of ${words} words, and the minimum is ${rules.minWords}`;
}
