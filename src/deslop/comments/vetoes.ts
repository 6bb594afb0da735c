import { isFillerWord, isKnownWord } from './classifier.ts';
import { disagreesWith } from './contradiction.ts';
import { isLacking, isShared, ownWords, type Word } from './features.ts';
import type { Reading } from './reading.ts';
import { speaksThroughGrammar } from './relations.ts';
import { isPlainProse, limitIn } from './substance.ts';
import { wordsIn } from './words.ts';

// What a comment's wording protects it from, whatever its score. protection.ts has the comments that programs read.

/** Test conventions, which mark the parts of a test and describe nothing. */
const TEST_PHASE =
  /^(?:arrange|act|assert|given|when|then)\b(?:$|\s*[:&/+,-]| and (?:act|assert|then)\b)|^(?:setup|execute|verify)$/i;

/** "We are in a loop" tells what holds at this point, not what the code does. */
const STATES_FACT = /^(?:we(?: are|'re| have)|this is|it(?: is|'s)|at this point)\b/i;

/** Names an alternative, or the situation that a branch or a test is about, which its reader would have to work out. */
const NAMES_CASE = /^(?:(?:no|not|non|missing|empty|invalid|unknown|with|without)\b(?! the )|or )/i;

/** "Test parsing with a prefix" may be the only name that this case has. */
const NAMES_TEST = /^test(?:ing)? (?!that )[a-z]|^check \w+ing /i;

/** "Undefined for Escape" and "One row for each reason" tell what a result is like, which a signature cannot. */
const DESCRIBES_RESULT = /^(?:undefined|null|none|nil|absent|empty|one|those) /i;

/** "Editors read their rules by line" is about the things that the code names, not about what the code does. */
const TELLS_OF_OTHERS = /^(?:\w+ and \w+|\w+s) \w+ (?:their|them)\b/i;

/** Only a comment can say what a pause waits for. */
const PAUSE = /sleep|\bdelay\(|setTimeout|waitForTimeout/i;

const OTHER_ALPHABET = /(?![A-Za-z])\p{L}/u;
const ONLY_ENGLISH = /\b(?:the|and|with|this|that|when|should)\b/i;
const NAME_IN_CODE = /`[^`]*`|\w*(?:[a-z][A-Z]|_|\d)\w*/g;

/** Not counting the first word, which is mostly a verb for what the code does. */
const MOST_OWN_WORDS_REMOVED = 3;

/** Whether the text may be in another language than English. Its names from the code show nothing either way. */
export function isForeignText(text: string, own: readonly string[]): boolean {
  if (OTHER_ALPHABET.test(text)) return true;
  if (ONLY_ENGLISH.test(text.replace(NAME_IN_CODE, ' '))) return false;
  const words = wordsIn(text.replace(NAME_IN_CODE, ' ')).filter((word) => /^[a-z]{2}/.test(word));
  const strange = words.filter((word) => !isKnownWord(word));
  const unexplained = strange.filter((word) => own.includes(word));
  const opensStrangely = unexplained.length > 0 && unexplained[0] === words[0];
  return (
    opensStrangely ||
    2 * strange.length > words.length ||
    (unexplained.length > 0 && 5 * unexplained.length >= 2 * words.length)
  );
}

export function sentenceOf({ text }: Reading): string {
  return text
    .trim()
    .replace(/\s+/g, ' ')
    .replace(/^(?:first|next),? (?=we )|^(?:first|next), |(?:\.+|:)$/gi, '');
}

/** Whether the comment is neither removed nor reported, although `hasSubstance` finds nothing in it. */
export function isLeftAlone(reading: Reading, words: readonly Word[]): boolean {
  const { kind, head, below, paragraph } = reading;
  const sentence = sentenceOf(reading);
  const code = kind === 'doc' ? head : [head, ...below.slice(0, paragraph)].join('\n');
  return (
    TEST_PHASE.test(sentence) ||
    STATES_FACT.test(sentence) ||
    // Such as a file's name or a formula beside a field.
    (kind === 'beside' && !isPlainProse(sentence)) ||
    (kind !== 'doc' && PAUSE.test(head)) ||
    isForeignText(sentence, ownWords(words)) ||
    speaksThroughGrammar(sentence, code) ||
    disagreesWith(sentence, code)
  );
}

/** One word above statements is a name for them, and a heading between two entries also ends the group above it. */
function isHeading({ kind, role, dividesList, paragraph }: Reading, sentence: string): boolean {
  if (kind !== 'above' || role === 'declaration') return false;
  return !sentence.includes(' ') || (dividesList && paragraph > 0);
}

/** The parts of a sentence that give a purpose, a means or a remark. One with a word that the code lacks may matter. */
const CLAUSES = [
  // "Check the window (means that it runs)", "Load the state - it may be stale".
  /(?:\s\(|\s[-–]\s|—|;).*/,
  // "Write a file to trigger the check".
  /(?<=(?<!try|attempt) to )(?!store|hold|track|return)\w+(?= \w)/i,
  // "Use a second client for isolation", "Probe it by sending a signal".
  /(?<= for (?!each|all|the|this|an? )(?:\S+ ){0,2})\w+$/,
  / by \w.*/,
  // "The extensions that should be skipped".
  /(?<= (?:that|which) (?:should|will|must|can|are) ).*/,
  // "Should not leak the value".
  /(?<=(?:\bnot|n't) (?:be )?)(?!be |already|exist)\w+/i,
  // "Map from job id to worker" says what the keys are.
  /(?<=^map(?:s|ping)? (?:from|of) ).*/i,
  // A quoted term, or a proper name as in "a valid Linux user".
  /"[^"]+"|(?<=[a-z] )[A-Z][a-z]+\b/g,
  // "Save it atomically".
  /\b(?!correctly|properly|successfully|apply)[a-z]{4,}ly\b/i,
  // "Zero is a valid size" states a fact, where "Check that zero is valid" tells what the code does.
  /^(?!.*\b(?:if|whether|that|when|verif\w+|checks?|ensures?|tests?|assert|should)\b).*? (?:is|are|was) (?!the |an? \w+ (?:of|for) ).*/i,
];

function addsClause(sentence: string, words: readonly Word[]): boolean {
  const lacking = words.filter(isLacking).map(({ text }) => text);
  return CLAUSES.some((clause) =>
    wordsIn(sentence.match(clause)?.join(' ') ?? '').some((word) => lacking.includes(word)),
  );
}

/** "Parse the untrusted input" says which kind of input it is, and `parse(input)` does not. */
function addsQualifier(words: readonly Word[]): boolean {
  return words.some(({ text, place }, at) => {
    const next = words[at + 1];
    return place === 'own' && next !== undefined && isShared(next) && !isFillerWord(text);
  });
}

/** A comparison with a bare number, or a regular expression. A comment's own words may say what it stands for. */
const CRYPTIC_CODE = /(?:[=!]=|[<>&|%*]) ?-?[1-9]|0x|\\[dswb.]|\[\^|\]\+|\.\*/;

/** Whether the comment is reported at most. */
export function mayMatter(reading: Reading, words: readonly Word[]): boolean {
  const sentence = sentenceOf(reading);
  const own = ownWords(words);
  const added = ownWords(words.slice(1));
  const limit = limitIn(sentence);
  // A test's name often holds the very condition that its doc comment repeats.
  const isLimitInName =
    reading.kind === 'doc' &&
    reading.isInTests &&
    wordsIn(limit ?? '').every((word) => wordsIn(reading.head).includes(word));
  return (
    !reading.isAttached ||
    reading.role === 'none' ||
    added.length > (reading.kind === 'beside' ? 0 : MOST_OWN_WORDS_REMOVED) ||
    // "Left click" beside `button === 0` repeats nothing.
    (own.length > 0 && !words.some(isShared)) ||
    // A number or a rare word that the code lacks is a fact from outside it.
    own.some((word) => /\d/.test(word) || !isKnownWord(word)) ||
    // In "Create or get", the second verb tells what the code's own word hides.
    (words[1]?.text === 'or' && own.length > 0) ||
    addsClause(sentence, words) ||
    addsQualifier(words) ||
    (added.length > 0 && !reading.isInTests && CRYPTIC_CODE.test(reading.head)) ||
    (reading.kind !== 'doc' && / [=<>!]=? /.test(sentence)) ||
    (limit !== undefined && !isLimitInName) ||
    (reading.kind === 'doc' ? DESCRIBES_RESULT : TELLS_OF_OTHERS).test(sentence) ||
    (reading.kind !== 'doc' &&
      (NAMES_CASE.test(sentence) || (added.length > 0 && NAMES_TEST.test(sentence)))) ||
    isHeading(reading, sentence)
  );
}
