import { wordSet } from '../../core/text.ts';
import { isDirective, termsOf, type Statement } from './statements.ts';
import { agentsWithBoth, isTemplate, type Survey } from './survey.ts';
import { TOPICS } from './topics.ts';

const MOST_PAIRS = 20;
const MOST_TERMS = 30;
/** A term that more rules than this hold says nothing of their subject. */
const MOST_HOLDERS = 40;
/** The share of the shorter rule's terms that the other must hold. */
const LEAST_OVERLAP = 1 / 3;
const EMPTY_TERMS = wordSet(
  'to of in on for with and or it its as by at from this if when not use prefer run add keep writ befor after each every new',
);

interface Rule {
  statement: Statement;
  terms: Set<string>;
  /** Those that follow a word of refusal in their clause. */
  rejected: Set<string>;
}

function ruleOf(statement: Statement): Rule {
  const meaningful = (terms: string[]): Set<string> =>
    new Set(terms.filter((term) => !EMPTY_TERMS.has(term)));
  const rejected = statement.plain.split(/[,;.] | [-–—] /).flatMap((clause) => {
    const terms = termsOf(clause.replace(/\b(?:instead of|rather than|over)\b/g, 'not'));
    return terms.includes('not') ? terms.slice(terms.indexOf('not')) : [];
  });
  // "Use tabs" and "Indent by two spaces" share a topic, though no word.
  const text = statement.plain.toLowerCase().replaceAll('`', '');
  const topics = Object.entries(TOPICS).flatMap(([topic, claim]) => (claim(text) ? topic : []));
  return {
    statement,
    terms: meaningful([...termsOf(statement.plain), ...topics]),
    rejected: meaningful(rejected),
  };
}

/** High for two rules on one subject, of which one refuses what the other asks, or which each add their own word. */
function tensionOf(a: Rule, b: Rule): number {
  const shared = [...a.terms].filter((term) => b.terms.has(term));
  const overlap = shared.length / Math.min(a.terms.size, b.terms.size);
  const isOpposed = shared.some((term) => a.rejected.has(term) !== b.rejected.has(term));
  const isAlternative = shared.length < a.terms.size && shared.length < b.terms.size;
  const share = shared.length / Math.max(a.terms.size, b.terms.size);
  if (overlap < LEAST_OVERLAP || (!isOpposed && !isAlternative)) return 0;
  return share + (isOpposed ? 0.25 : 0);
}

/** The pairs of rules, loaded together, that are likeliest to conflict. Only a judge can say whether they do. */
export function findLikelyConflicts(survey: Survey): [Statement, Statement][] {
  const rules = survey.statements
    .filter((each) => isDirective(each) && !each.isLead && !each.isStep && !isTemplate(each.file))
    .map(ruleOf)
    .filter(({ terms }) => terms.size <= MOST_TERMS);
  const holders = new Map<string, Rule[]>();
  const pairs: { pair: [Statement, Statement]; tension: number }[] = [];
  for (const rule of rules) {
    const earlier = [...rule.terms].map((term) => holders.get(term) ?? []);
    for (const other of new Set(earlier.filter(({ length }) => length <= MOST_HOLDERS).flat())) {
      const [a, b] = [rule.statement, other.statement];
      const tension = tensionOf(rule, other);
      if (tension === 0 || !(survey.isInScope(a.file) || survey.isInScope(b.file))) continue;
      // A row's label reads like a command, as in "| Merge PRs |", and rows share the words of their column.
      if (a.file === b.file && a.isTableRow && b.isTableRow) continue;
      const areTogether =
        a.file === b.file ||
        agentsWithBoth(survey, a.file, b.file).length + agentsWithBoth(survey, b.file, a.file).length > 0;
      // The rules of one section were mostly written together, and so agree.
      const areNeighbours = a.file === b.file && a.headings.join() === b.headings.join();
      if (areTogether)
        pairs.push({
          pair: survey.isInScope(a.file) ? [a, b] : [b, a],
          tension: tension / (areNeighbours ? 2 : 1),
        });
    }
    for (const term of rule.terms)
      holders.set(term, [...(holders.get(term) ?? []).slice(0, MOST_HOLDERS), rule]);
  }
  // A short rule resembles many, so a pair needs one rule that is in no likelier pair.
  const paired = new Set<Statement>();
  return pairs
    .sort((a, b) => b.tension - a.tension)
    .flatMap(({ pair }) => {
      const isNew = pair.some((statement) => !paired.has(statement));
      for (const statement of pair) paired.add(statement);
      return isNew ? [pair] : [];
    })
    .slice(0, MOST_PAIRS);
}
