import { sha256 } from '../../core/hash.ts';
import { maskCode } from '../markdown/code-spans.ts';
import { findChangedCode, type CodeChange } from './changed-code.ts';
import { findLikelyConflicts } from './conflicts.ts';
import { isDirective, type Statement } from './statements.ts';
import type { Survey } from './survey.ts';

interface Excerpt {
  path: string;
  line: number;
  text: string;
  /** The headings and the bullets that it stands under. */
  under?: string;
}

export interface AssessQuestion extends Excerpt {
  /** Made of the passage and the code, so that an answer holds until either changes. */
  id: string;
  kind: 'truth' | 'conflict' | 'trigger' | 'hook';
  changes?: Omit<CodeChange, 'hash' | 'suspicion'>[];
  other?: Excerpt;
  /** The files in which the project sets up hooks. */
  hooks?: string[];
}

/** A question with the passages behind it. The first is the one that it is about. */
export interface Doubt {
  question: AssessQuestion;
  passages: [Statement, ...Statement[]];
}

const PASSAGE_CHARACTERS = 2000;
const UNDER_CHARACTERS = 200;
const MOST_CHANGES = 2;
/** False passages are the commonest fault. */
const TRUTHS_PER_TURN = 3;

const UNSTATED_CONDITION =
  /\b(?:(?:when|where|if|as|whenever) (?:appropriate|necessary|needed|applicable|relevant|required|suitable|it makes sense)|sometimes|in some cases)(?! (?:to|by|for)\b)/i;
// What a program could check at a fixed moment: a command before each commit, or a file that is not to be touched.
const AT_A_MOMENT =
  /^(?=.*\b(?:run|execute)\b.*`).*\b(?:before|after|prior to) (?:\w+ ){0,3}(?:commit|push|edit|chang|modif|finish|sav)/i;
const FORBIDS_AN_ACT =
  /\b(?:never|do not|don't) (?:\w+ly )?(?:(?:hand-)?edit|modify|commit|run)\b.{0,30}`|\b(?:never|do not|don't) (?:force[- ]push|(?:push|commit) (?:directly )?to)/i;
const HOOK_FILE =
  /^(?:\.husky\/[\w-]+|\.githooks\/[\w-]+|\.pre-commit-config\.yaml|\.?lefthook\.ya?ml|\.claude\/settings\.json|\.(?:cursor|codex)\/hooks\.json)$/;

function excerptOf({ file, first, text, headings, leads }: Statement): Excerpt {
  const under = [...headings.slice(-2), ...leads].join(' > ').slice(-UNDER_CHARACTERS).toWellFormed();
  return { path: file.path, line: first, text, ...(under && { under }) };
}

function doubtOf(
  kind: AssessQuestion['kind'],
  passages: Doubt['passages'],
  fields: Partial<AssessQuestion> = {},
  code: string[] = [],
): Doubt {
  const texts = passages.map(({ file, text }) => `${file.path}\0${text}`).sort();
  const id = sha256(JSON.stringify([kind, texts, code])).slice(0, 12);
  return { question: { id, kind, ...excerptOf(passages[0]), ...fields }, passages };
}

/** The questions that only a judge can answer. The kinds take turns, each with its most promising first. */
export async function findDoubts(survey: Survey): Promise<Doubt[]> {
  const own = survey.statements.filter(
    ({ file, text }) => survey.isInScope(file) && text.length <= PASSAGE_CHARACTERS,
  );
  const rules = own.filter((statement) => isDirective(statement) && !statement.isTableRow);
  const hooks = survey.inspection.tree.files.filter((path) => HOOK_FILE.test(path));
  const truths = [...(await findChangedCode(survey, own))]
    .map(([statement, changes]) => ({
      statement,
      changes: changes.toSorted((a, b) => b.suspicion - a.suspicion),
    }))
    .sort((a, b) => (b.changes[0]?.suspicion ?? 0) - (a.changes[0]?.suspicion ?? 0))
    .map(({ statement, changes }) => {
      const shown = changes
        .slice(0, MOST_CHANGES)
        .map(({ path, name, since, diff }) => ({ path, name, since, diff }));
      return doubtOf('truth', [statement], { changes: shown }, changes.map(({ hash }) => hash).sort());
    });
  const kinds = [
    truths,
    findLikelyConflicts(survey).map((pair) => doubtOf('conflict', pair, { other: excerptOf(pair[1]) })),
    rules
      .filter(
        ({ plain }) =>
          (AT_A_MOMENT.test(plain) || FORBIDS_AN_ACT.test(plain)) && !/\bhook|\benforce[sd]/i.test(plain),
      )
      .map((rule) => doubtOf('hook', [rule], { hooks })),
    rules
      .filter(({ plain }) => UNSTATED_CONDITION.test(maskCode(plain)))
      .map((rule) => doubtOf('trigger', [rule])),
  ];
  const inTurn = kinds
    .flatMap((doubts) =>
      doubts.map((doubt, rank) => ({ doubt, rank: doubts === truths ? rank / TRUTHS_PER_TURN : rank })),
    )
    .sort((a, b) => a.rank - b.rank);
  return [...new Map(inTurn.map(({ doubt }) => [doubt.question.id, doubt])).values()];
}
