import { addTo, groupBy } from '../../core/groups.ts';
import { listSome } from '../../core/text.ts';
import { countWords } from '../format/words.ts';
import { isDirective, termsOf, type Statement } from './statements.ts';
import {
  agentsWithBoth,
  findingAt,
  isForPeople,
  isTemplate,
  placeOf,
  type AssessFinding,
  type Survey,
} from './survey.ts';

const FEWEST_WORDS = 3;
/** A statement this long is worth its tokens once only, even if it commands nothing. */
const LONG_WORDS = 10;
/** More repeats than this between two files are one finding. */
const MOST_LISTED = 4;
const LINES_SHOWN = 12;

// A heading that confines its rules: "When releasing", "Backend (`api/`)".
const CONFINES =
  /^\W*(?:\d+\W+)?(?:when|if|for|before|after|adding|creating|step|phase|option|example)\b|[`/]/i;
// The rule needs what stands before it, or only points somewhere.
const LEANS = /^(?:it|this|that|these|they|then|otherwise|see|read|refer)\b/i;

const IS_ABSOLUTE = /^(?:always|never|do not|don't)\b/i;
/** A paragraph that this many files hold is their common preamble, which keeps each whole on its own. */
const PREAMBLE_FILES = 4;

export function wordingOf({ label, plain }: Statement): string {
  // After a label, a few words say little: "**Tests**: required".
  return termsOf(isDirective({ plain }) ? plain : `${label} ${plain}`).join(' ');
}

function standsAlone(statement: Statement): boolean {
  const { plain, isStep, isLead, isTableRow, item } = statement;
  const words = countWords(plain);
  if (isLead || isTableRow || statement.isCheckbox || LEANS.test(plain) || words < FEWEST_WORDS) return false;
  if (isStep && !IS_ABSOLUTE.test(plain)) return false;
  return isDirective(statement) || (words >= LONG_WORDS && !item?.parent);
}

/** A paragraph that explains an example, is a banner, or opens a longer section. */
function belongsToSection({ file: { outline }, first, plain }: Statement): boolean {
  const at = outline.blocks.findIndex(({ last }) => last >= first);
  const [before, after] = [outline.blocks[at - 1]?.kind, outline.blocks[at + 1]?.kind];
  const opens =
    before === 'heading' &&
    after !== undefined &&
    outline.blocks[at]?.last === first &&
    !IS_ABSOLUTE.test(plain);
  return before === 'fence' || opens || /^\s*>/.test(outline.lines.textOf(first));
}

/** Sections of a series, such as "Data module" and "Figures module" or numbered steps, each need their own copy. */
function areParallel(first: readonly string[], second: readonly string[]): boolean {
  if (first.join() === second.join()) return false;
  const [a = '', b = ''] = [first.at(-1), second.at(-1)];
  const words = new Set(termsOf(a).filter((term) => term.length > 4));
  return (
    a === b ||
    termsOf(b).some((term) => words.has(term)) ||
    [a, b].some((heading) => /^\W*[A-Z]?\d+[.:)]|anti-?pattern/i.test(heading))
  );
}

function contextOf({ headings, leads }: Statement): string {
  return [headings.at(-1), ...leads].join();
}

/** Whether `first` holds wherever `second` does, as far as their headings and leads show. */
function holdsAsWidely(first: Statement, second: Statement): boolean {
  const conditions = [
    ...first.headings.slice(1).filter((heading) => CONFINES.test(heading)),
    ...first.leads.filter((lead) => first.item?.parent || CONFINES.test(lead)),
  ];
  const own = new Set([...second.headings, ...second.leads]);
  const isParallel = first.file === second.file && areParallel(first.headings, second.headings);
  // Without it, its parent bullet, its list or the example before it would be incomplete.
  const isPartOfOther = second.item
    ? (second.item.parent !== undefined || (second.leads.length > 0 && second.plain.startsWith('`'))) &&
      contextOf(first) !== contextOf(second)
    : belongsToSection(second);
  return !isParallel && !isPartOfOther && conditions.every((condition) => own.has(condition));
}

/** Whether no agent would lose anything if `repeat` were deleted. */
function isRedundant(survey: Survey, repeat: Statement, original: Statement): boolean {
  if (repeat === original || isForPeople(repeat.file) || !holdsAsWidely(original, repeat)) return false;
  if (isTemplate(repeat.file)) return false;
  if (repeat.file === original.file) return true;
  const { length } = survey.loadsOf(repeat.file);
  return length > 0 && agentsWithBoth(survey, original.file, repeat.file).length === length;
}

/** Rules that an agent reads twice. `isSettled` tells the pairs of files that another finding covers. */
export function findDuplicates(
  survey: Survey,
  isSettled: (a: string, b: string) => boolean,
): AssessFinding[] {
  const byWording = groupBy(survey.statements.filter(standsAlone), wordingOf);
  const byFiles = new Map<string, { repeat: Statement; original: Statement }[]>();
  for (const same of byWording.values()) {
    if (new Set(same.filter(({ item }) => !item).map(({ file }) => file)).size >= PREAMBLE_FILES) continue;
    // The last copy goes first, and one that has gone makes no other redundant.
    const kept = new Set(same);
    for (const repeat of same.toReversed().filter(({ file }) => survey.isInScope(file))) {
      const original = [...kept].find((other) => isRedundant(survey, repeat, other));
      if (!original || isSettled(repeat.file.path, original.file.path)) continue;
      kept.delete(repeat);
      addTo(byFiles, `${repeat.file.path}\0${original.file.path}`, { repeat, original });
    }
  }
  return [...byFiles.values()].flatMap((pairs) => {
    const lines = pairs.map(({ repeat }) => repeat.first).sort((a, b) => a - b);
    return pairs.flatMap(({ repeat, original }) => {
      const [agent] = agentsWithBoth(survey, original.file, repeat.file);
      const together = repeat.file === original.file ? '' : `, and ${agent} loads both files`;
      if (pairs.length <= MOST_LISTED)
        return findingAt(repeat, 'duplicate-rule', `This repeats ${placeOf(original)}${together}. Keep one.`);
      const message = `${pairs.length} rules here (lines ${listSome(lines.map(String), LINES_SHOWN)}) repeat rules of ${original.file.path}${together}. Keep one of each.`;
      return repeat.first === lines[0] ? findingAt(repeat, 'duplicate-rule', message) : [];
    });
  });
}
