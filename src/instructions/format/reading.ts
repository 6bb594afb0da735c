import { codeSpans, maskCode } from '../markdown/code-spans.ts';
import * as lexicon from './lexicon.ts';

/** What the built-in judge can tell about one clause. It reads English only. */
export interface Reading {
  text: string;
  /** Lower case, without emphasis, and with each code span as one backtick. */
  plain: string;
  /** A `command` opens with a verb, perhaps after a condition. An `obligation` instructs in some other way. */
  mood: 'command' | 'obligation' | 'statement';
  hasCondition: boolean;
  followsSemicolon: boolean;
}

// `**Label:**`, `**Label** -`, `` `name` — ``, `Two words:`, a task box or an emoji.
const LABEL =
  /^(?:(\*\*|__)[^*]{1,200}?(?:[:.]\1|\1\s?[:–—-])|(?:`+|[^\s:`]{1,40}(?: [^\s:`]{1,40}){0,3})(?::| [–—-])|\[[ xX]\]|[\u2190-\u2BFF\u{1F000}-\u{1FAFF}]\S{0,8})\s+/u;

export function labelLength(text: string): number {
  return LABEL.exec(maskCode(text))?.[0].length ?? 0;
}

/** Whether the very first word is one that a command starts with. */
export function mayOpenCommand(text: string): boolean {
  const word = /^[A-Za-z]*/.exec(text)?.[0].toLowerCase() ?? '';
  return (
    lexicon.VERBS.has(word) ||
    lexicon.ADVERBS.has(word) ||
    /^(?:never|don?)$/.test(word) ||
    lexicon.CONDITION.test(word)
  );
}

function isCommand(phrase: string): boolean {
  if (/^(?:never|always|don't|do not)\b/.test(phrase)) return true;
  const words = phrase.split(/[^a-z'`-]+/, 5);
  const at = lexicon.ADVERBS.has(words[0] ?? '') ? 1 : 0;
  return (
    lexicon.VERBS.has(words[at] ?? '') &&
    !lexicon.OPENS_WITH_NOUN.test(phrase) &&
    !lexicon.PLURAL_THEN_VERB.test(phrase)
  );
}

function moodOf(plain: string, hasCondition: boolean): Reading['mood'] {
  if (
    hasCondition
      ? plain
          .split(/,(?: then)? /)
          .slice(1)
          .some(isCommand)
      : isCommand(plain)
  )
    return 'command';
  const leadsUpToCommand = plain
    .split(/, so |: | [–—-] /)
    .slice(1)
    .some(isCommand);
  return leadsUpToCommand || lexicon.OBLIGATION.test(plain) ? 'obligation' : 'statement';
}

export function readClause(text: string, followsSemicolon: boolean): Reading {
  const plain = maskCode(text)
    .toLowerCase()
    .replace(/[*_]+|`(?=`)/g, '')
    .replaceAll('’', "'")
    .replace(/\s\s+|[\t\r\n]/g, ' ');
  const hasCondition = lexicon.CONDITION.test(plain);
  return { text, plain, mood: moodOf(plain, hasCondition), hasCondition, followsSemicolon };
}

export function isEnglish({ plain, mood }: Reading): boolean {
  // Short words such as "in" and "a" belong to many languages.
  return (
    mood !== 'statement' ||
    plain.split(' ').some((word) => word.length > 2 && lexicon.FUNCTION_WORDS.has(word))
  );
}

function stem(word: string): string {
  return word.replace(/(?<=.{3})(?:ing|ed|ies|es|s|e|y)$/, '').replace(/(.)\1$/, '$1');
}

/** Each word that carries a subject, and whether it only describes the next, as "test" in "test files". */
function subjectsOf({ text, plain }: Reading): Map<string, boolean> {
  const subjects = new Map(codeSpans(text).map(({ start, end }) => [text.slice(start, end), false]));
  const words = plain.match(/[\w'\u00C0-\u1FFF]+|[,.;:`]/g) ?? [];
  const carriesSubject = (word = ''): boolean => word.length > 1 && !lexicon.FUNCTION_WORDS.has(word);
  words.forEach((word, at) => {
    if (!carriesSubject(word)) return;
    const subject = stem(word);
    // A plural is no such word, as "tests" in "keep tests small".
    const describesNext = at > 0 && !/[^s]s$/.test(word) && carriesSubject(words[at + 1]);
    subjects.set(subject, describesNext && subjects.get(subject) !== false);
  });
  return subjects;
}

/** The later clause may use one earlier subject to describe its own: "all tests", then "test files". */
export function shareSubject(earlier: Reading, later: Reading): boolean {
  const ours = subjectsOf(earlier);
  const shared = [...subjectsOf(later)].filter(([word]) => ours.has(word));
  return shared.length > 1 || shared.some(([word, describes]) => ours.get(word) || !describes);
}
