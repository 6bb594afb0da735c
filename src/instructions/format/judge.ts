import { followsSemicolon, shortestPart, type Cut, type CutRules, type Divisible } from './cut.ts';
import * as lexicon from './lexicon.ts';
import { isEnglish, labelLength, mayOpenCommand, readClause, shareSubject, type Reading } from './reading.ts';
import { countWords } from './words.ts';

export type Verdict =
  | { kind: 'keep' }
  | { kind: 'clear'; cut: Cut }
  | { kind: 'doubtful'; cut: Cut }
  /** A clear split, but for the minimum. `words` is the length of its shortest part. */
  | { kind: 'too-short'; words: number };

interface Bullet extends Divisible {
  hasLabel: boolean;
  readings: Reading[];
}

const KEEP: Verdict = { kind: 'keep' };

/** Past this a bullet would need wrapping, which is what makes a sub-list worth its lines. */
const LONG_CHARACTERS = 100;

/** More clauses than this make a paragraph, which no list of cuts would mend. */
const MOST_CLAUSES = 12;

function read(bullet: Divisible): Bullet {
  const { text, clauses } = bullet;
  const label = labelLength(text);
  const readings = clauses.map(({ start, end }, at) =>
    readClause(text.slice(label < end ? Math.max(start, label) : start, end), followsSemicolon(bullet, at)),
  );
  return { ...bullet, hasLabel: label > 0, readings };
}

function standsApart(earlier: Reading, later: Reading): boolean {
  // "When X, do A; when Y, do B" has two conditions. With one, it may govern both clauses.
  const areCases = [earlier, later].every(({ plain }) => /^(?:when|whenever|if|before|after)\b/.test(plain));
  const isTied =
    earlier.hasCondition ||
    /\b(?:if|when|whenever|unless)\b/.test(earlier.plain) ||
    later.hasCondition ||
    later.followsSemicolon ||
    lexicon.NARROWS.test(later.plain);
  // A command beside a prohibition is often one rule stated both ways.
  const sameSign = lexicon.PROHIBITION.test(earlier.plain) === lexicon.PROHIBITION.test(later.plain);
  const leans =
    lexicon.REFERS_BACK.test(later.plain) ||
    lexicon.CONTINUES.test(later.plain) ||
    lexicon.STEP_PAIRS.some(([first, then]) => first.test(earlier.plain) && then.test(later.plain));
  return (areCases || (!isTied && sameSign)) && !leans && !shareSubject(earlier, later);
}

function areIndependent({ hasLabel, readings, text }: Bullet): boolean {
  return (
    !hasLabel &&
    mayOpenCommand(text) &&
    !/:\s{0,9}$/.test(text) &&
    readings.every(
      (later, at) =>
        later.mood === 'command' && readings.slice(0, at).every((earlier) => standsApart(earlier, later)),
    )
  );
}

function isLong({ text }: Bullet): boolean {
  return text.replace(/\s+/g, ' ').length > LONG_CHARACTERS;
}

/** Whether the clauses after the first are all announced as exceptions or examples of a long rule. */
function hasAnnouncedCases(bullet: Bullet, { minWords }: CutRules): boolean {
  const [rule, ...rest] = bullet.readings;
  if (!isLong(bullet)) return false;
  if (rest.every(({ plain }) => lexicon.LABELLED.test(plain))) return true;
  // A fragment such as "except in tests" reads well where it is.
  const isFragment = ({ plain, text }: Reading): boolean =>
    /^(?:except|e\.g\.)\s/.test(plain) && countWords(text) < minWords;
  return (
    rule?.mood !== 'statement' &&
    rest.every((clause) => lexicon.ANNOUNCED.test(clause.plain) && !isFragment(clause))
  );
}

function couldStartBullet(clause: Reading, rule: Reading): boolean {
  if (lexicon.ANNOUNCED.test(clause.plain) || lexicon.CONTRAST.test(clause.plain)) return true;
  if (clause.mood === 'statement' || lexicon.CONTINUES.test(clause.plain)) return false;
  if (!clause.followsSemicolon || (clause.hasCondition && rule.hasCondition)) return true;
  return !lexicon.REFERS_BACK.test(clause.plain) && !shareSubject(rule, clause);
}

/** The cut that a person or a model might want: a rule, then more that reads like a rule or a case of it. */
function suggest(bullet: Bullet, rules: CutRules): Cut | undefined {
  const { readings } = bullet;
  // This judge cannot read another language, so there it leaves every sentence to one that can.
  const isForeign = !bullet.hasLabel && !readings.some(isEnglish);
  const before: number[] = [];
  readings.forEach((clause, at) => {
    const rule = readings.slice(0, at).find(({ mood }) => mood !== 'statement');
    const needsNoRule =
      at > 0 && (isForeign ? !clause.followsSemicolon : lexicon.ANNOUNCED.test(clause.plain));
    const isShortCase =
      isLong(bullet) && lexicon.LABELLED.test(clause.plain) && rules.actions.includes('sublist');
    const fits = (): boolean => isShortCase || shortestPart(bullet, [...before, at]) >= rules.minWords;
    if ((needsNoRule || (rule && couldStartBullet(clause, rule))) && fits()) before.push(at);
  });
  const [first] = readings;
  if (!first || before.length === 0) return undefined;
  const starters = readings.filter((_, at) => before.includes(at));
  const looksSeparate =
    !bullet.hasLabel &&
    !first.hasCondition &&
    shortestPart(bullet, before) >= rules.minWords &&
    starters.every(
      (clause) =>
        clause.mood === 'command' &&
        !clause.hasCondition &&
        !lexicon.REFERS_BACK.test(clause.plain) &&
        !shareSubject(first, clause),
    );
  const preferred = looksSeparate ? 'split' : 'sublist';
  const action = rules.actions.includes(preferred) ? preferred : rules.actions[0];
  return action && { action, before };
}

/** A quick test that every clear case passes. It spares a check the reading of most bullets. */
export function mayBeClear(text: string): boolean {
  return /except|example|instance|e\.g\./i.test(text) || mayOpenCommand(text);
}

function clearVerdict(bullet: Bullet, rules: CutRules): Verdict | undefined {
  const before = bullet.clauses.slice(1).map((_, at) => at + 1);
  if (areIndependent(bullet)) {
    if (!rules.actions.includes('split')) return KEEP;
    const words = shortestPart(bullet, before);
    return words < rules.minWords
      ? { kind: 'too-short', words }
      : { kind: 'clear', cut: { action: 'split', before } };
  }
  if (!hasAnnouncedCases(bullet, rules)) return undefined;
  if (!rules.actions.includes('sublist')) return KEEP;
  return { kind: 'clear', cut: { action: 'sublist', before } };
}

export interface Circumstances {
  /** Such a bullet is never a clear case, since they may belong to any of its clauses. */
  hasSubBullets: boolean;
  /** Gives the same clear cases sooner. */
  skipDoubts?: boolean;
}

export function judgeBullet(
  divisible: Divisible,
  rules: CutRules,
  { hasSubBullets, skipDoubts }: Circumstances,
): Verdict {
  const { length } = divisible.clauses;
  if (length < 2 || length > MOST_CLAUSES) return KEEP;
  const bullet = read(divisible);
  const verdict = hasSubBullets ? undefined : clearVerdict(bullet, rules);
  if (skipDoubts || (verdict && verdict.kind !== 'too-short')) return verdict ?? KEEP;
  const cut = suggest(bullet, rules);
  return cut ? { kind: 'doubtful', cut } : (verdict ?? KEEP);
}
