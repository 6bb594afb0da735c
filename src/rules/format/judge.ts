import { refuseCut, shortestPart, type Cut, type CutRules, type Divisible } from './cut.ts';
import * as lexicon from './lexicon.ts';
import { isEnglish, labelLength, readClause, shareSubject, type Reading } from './reading.ts';

export type Verdict =
  | { kind: 'keep' }
  | { kind: 'clear'; cut: Cut }
  | { kind: 'doubtful'; cut: Cut }
  /** A clear split, but for the minimum. `words` is the length of its shortest part. */
  | { kind: 'too-short'; words: number };

interface Clause extends Reading {
  followsSemicolon: boolean;
}

interface Bullet extends Divisible {
  hasLabel: boolean;
  readings: Clause[];
}

const KEEP: Verdict = { kind: 'keep' };

/** Past this a bullet would need wrapping, which is what makes a sub-list worth its lines. */
const LONG_CHARACTERS = 100;

/** More clauses than this make a paragraph, which no list of cuts would mend. */
const MOST_CLAUSES = 12;

function read(bullet: Divisible): Bullet {
  const { text, clauses } = bullet;
  const label = labelLength(text);
  const readings = clauses.map(({ start, end }, at) => ({
    ...readClause(text.slice(label < end ? Math.max(start, label) : start, end)),
    followsSemicolon: text[(clauses[at - 1]?.end ?? 0) - 1] === ';',
  }));
  return { ...bullet, hasLabel: label > 0, readings };
}

function standsApart(earlier: Clause, later: Clause): boolean {
  // "When X, do A; when Y, do B" has two conditions. With one, it may govern both clauses.
  const areCases = [earlier, later].every(({ plain }) => /^(?:when|whenever|if|before|after)\b/.test(plain));
  const isTied =
    earlier.hasCondition || later.hasCondition || later.followsSemicolon || lexicon.NARROWS.test(later.plain);
  // A command beside a prohibition is often one rule stated both ways.
  const sameSign = lexicon.PROHIBITION.test(earlier.plain) === lexicon.PROHIBITION.test(later.plain);
  const leans = lexicon.REFERS_BACK.test(later.plain) || lexicon.CONTINUES.test(later.plain);
  return (areCases || (!isTied && sameSign)) && !leans && !shareSubject(earlier, later);
}

function areIndependent({ hasLabel, readings, text }: Bullet): boolean {
  return (
    !hasLabel &&
    !/^[*_]|:\s*$/.test(text) &&
    readings.every(
      (later, at) =>
        later.mood === 'command' && readings.slice(0, at).every((earlier) => standsApart(earlier, later)),
    )
  );
}

function hasAnnouncedCases({ readings: [rule, ...rest], text }: Bullet): boolean {
  const isLong = text.replace(/\s+/g, ' ').length > LONG_CHARACTERS;
  return isLong && rule?.mood !== 'statement' && rest.every(({ plain }) => lexicon.ANNOUNCED.test(plain));
}

function couldStartBullet(clause: Clause, rule: Clause): boolean {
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
    const fits = (): boolean => shortestPart(bullet, [...before, at]) >= rules.minWords;
    if ((needsNoRule || (rule && couldStartBullet(clause, rule))) && fits()) before.push(at);
  });
  const [first] = readings;
  const starters = readings.filter((_, at) => before.includes(at));
  const looksSeparate =
    first &&
    !bullet.hasLabel &&
    !first.hasCondition &&
    starters.every(
      (clause) =>
        clause.mood === 'command' &&
        !clause.hasCondition &&
        !lexicon.REFERS_BACK.test(clause.plain) &&
        !shareSubject(first, clause),
    );
  const preferred = looksSeparate ? 'split' : 'sublist';
  const action = rules.actions.includes(preferred) ? preferred : rules.actions[0];
  return action && before.length > 0 ? { action, before } : undefined;
}

/** Acts on clear cases alone. A bullet with sub-bullets is never one, since they may belong to any clause. */
export function judgeBullet(divisible: Divisible, rules: CutRules, hasSubBullets: boolean): Verdict {
  const { length } = divisible.clauses;
  if (length < 2 || length > MOST_CLAUSES) return KEEP;
  const bullet = read(divisible);
  const before = Array.from({ length: length - 1 }, (_, at) => at + 1);
  if (!hasSubBullets && areIndependent(bullet)) {
    if (!rules.actions.includes('split')) return KEEP;
    const words = shortestPart(bullet, before);
    if (words >= rules.minWords) return { kind: 'clear', cut: { action: 'split', before } };
    const cut = suggest(bullet, rules);
    return cut ? { kind: 'doubtful', cut } : { kind: 'too-short', words };
  }
  if (!hasSubBullets && hasAnnouncedCases(bullet)) {
    if (!rules.actions.includes('sublist')) return KEEP;
    const cut: Cut = { action: 'sublist', before };
    if (!refuseCut(bullet, cut, rules)) return { kind: 'clear', cut };
  }
  const cut = suggest(bullet, rules);
  return cut ? { kind: 'doubtful', cut } : KEEP;
}
