import { maskCode, codeSpans } from '../markdown/code-spans.ts';
import * as lexicon from './lexicon.ts';

/** What the built-in judge can tell about one clause. It reads English only. */
export interface Reading {
  /** Lower case, without emphasis, and with each code span as one backtick. */
  plain: string;
  /** `command` opens with a verb, perhaps after a condition. `obligation` says must, should or never, or leads up to a command. */
  mood: 'command' | 'obligation' | 'statement';
  hasCondition: boolean;
  /** Each word that carries a subject, and whether it only describes the next, as "test" in "test files". */
  subjects: Map<string, boolean>;
}

// `**Label:**`, `**Label** -`, `` `name` — ``, `Two words:`, a task box or an emoji.
const LABEL =
  /^(?:(\*\*|__)[^*]{1,200}?(?:[:.]\1|\1\s?[:–—-])|(?:`+|[^\s:`]{1,40}(?: [^\s:`]{1,40}){0,3})(?::| [–—-])|\[[ xX]\]|[^\p{L}\p{N}\s`*_["“(]{1,8})\s+/u;
const STATEMENT_VERB = /^(?:is|are|was|were|has|have|must|should|will|can|may|lives?|goes)$/;

export function isEnglish({ plain }: Reading): boolean {
  const words = plain.match(/\p{L}+/gu) ?? [];
  // Short words such as "in" and "a" belong to many languages.
  return words.some(
    (word) => word.length > 2 && (lexicon.FUNCTION_WORDS.has(word) || lexicon.VERBS.has(word)),
  );
}

export function labelLength(text: string): number {
  return LABEL.exec(maskCode(text))?.[0].length ?? 0;
}

function isCommand(phrase: string): boolean {
  const words = phrase.trim().split(/[^a-z'`-]+/, 5);
  if (/^(?:never|always|don't)$/.test(words[0] ?? '') || (words[0] === 'do' && words[1] === 'not'))
    return true;
  const [verb = '', ...rest] = lexicon.ADVERBS.has(words[0] ?? '') ? words.slice(1) : words;
  // "Test files are…" opens with a noun.
  return lexicon.VERBS.has(verb) && !rest.slice(0, 2).some((word) => STATEMENT_VERB.test(word));
}

function stem(word: string): string {
  return word.replace(/(?<=.{3})(?:ing|ed|ies|es|s|e|y)$/, '').replace(/(.)\1$/, '$1');
}

function subjectsOf(text: string, plain: string): Map<string, boolean> {
  const subjects = new Map(codeSpans(text).map(({ start, end }) => [text.slice(start, end), false]));
  const words = plain.match(/[\p{L}\p{N}']+|[,.;:`]/gu) ?? [];
  const carriesSubject = (word = ''): boolean => word.length > 1 && !lexicon.FUNCTION_WORDS.has(word);
  words.forEach((word, at) => {
    const describesNext = at > 0 && carriesSubject(words[at + 1]);
    if (carriesSubject(word)) subjects.set(stem(word), describesNext && subjects.get(stem(word)) !== false);
  });
  return subjects;
}

export function readClause(text: string): Reading {
  const plain = maskCode(text)
    .toLowerCase()
    .replace(/`+/g, '`')
    .replace(/[*_]/g, '')
    .replaceAll('’', "'")
    .replace(/\s+/g, ' ');
  const hasCondition = lexicon.CONDITION.test(plain);
  const phrases = hasCondition ? plain.split(/,(?: then)? /).slice(1) : [plain];
  const endsInCommand = plain
    .split(/, so |: | [–—-] /)
    .slice(1)
    .some(isCommand);
  const otherMood = endsInCommand || lexicon.OBLIGATION.test(plain) ? 'obligation' : 'statement';
  return {
    plain,
    mood: phrases.some(isCommand) ? 'command' : otherMood,
    hasCondition,
    subjects: subjectsOf(text, plain),
  };
}

/** One shared word is allowed where one clause is about it and the other is not: "all tests" and "test files" differ. */
export function shareSubject(a: Reading, b: Reading): boolean {
  const shared = [...a.subjects.keys()].filter((word) => b.subjects.has(word));
  return shared.length > 1 || shared.some((word) => a.subjects.get(word) === b.subjects.get(word));
}
