import { wordSet } from '../../core/text.ts';
import type { Reading } from './reading.ts';
import { stem, wordFinder, wordsIn } from './words.ts';

/** They are left out when the words that a comment shares with its code are counted. */
const GRAMMAR = wordSet(`
  a an the this that these those it its they them their our any all each of to for in into on at by as with from via
  up out and or if whether when then now is are was were be been has have we should`);

/** Where the code has a word of the comment, from the nearest place to the farthest. */
const PLACES = ['head', 'near', 'paragraph', 'far', 'context'] as const;

export interface Word {
  text: string;
  place: (typeof PLACES)[number] | 'own' | 'grammar';
}

const NEAR_LINES = 2;

/** The comment's words, each with the nearest place where the code has it too. */
export function wordsOf({ text, head, below, paragraph, context }: Reading): Word[] {
  const near = Math.min(NEAR_LINES, paragraph);
  const parts = [
    [head],
    below.slice(0, near),
    below.slice(near, paragraph),
    below.slice(paragraph),
    [context],
  ];
  const finders: ((word: string) => boolean)[] = [];
  const placeOf = (word: string): Word['place'] =>
    PLACES[parts.findIndex((lines, at) => (finders[at] ??= wordFinder(lines.join(' ')))(word))] ?? 'own';
  return wordsIn(text).map((word) => ({ text: word, place: GRAMMAR.has(word) ? 'grammar' : placeOf(word) }));
}

/** The words that the reader finds nowhere but in the comment. */
export function ownWords(words: readonly Word[]): string[] {
  return [...new Set(words.flatMap(({ text, place }) => (place === 'own' ? text : [])))];
}

export function isShared({ place }: Word): boolean {
  return place === 'head' || place === 'near' || place === 'paragraph';
}

/** Whether the code beside the comment lacks the word. Farther away, the code may have a word by chance. */
export function isLacking(word: Word): boolean {
  return word.place !== 'grammar' && !isShared(word);
}

/** How the comment is written. */
const MARKS = Object.entries({
  bracket: /\((?!\))/,
  call: /\(\)/,
  tick: /`/,
  quote: /["“]|(?<!\w)'/,
  digit: /\d/,
  colon: /:\s+\S/,
  dash: /\s[-–]+\s|—/,
  comma: /,/,
  semicolon: /;/,
  slash: /\//,
  formula: /[=<>+*%&|~[\]{}\\]/,
  stop: /\.$/,
  sentences: /[.!?]\s+\S/,
  lines: /\n\s*\S/,
  lowercase: /^[a-z]/,
  shout: /\b(?:NOT|NO|ALL|ONLY|[A-Z]{5,})\b/,
  name: /[a-z][A-Z]|\w_\w|\w\.\w/,
  hyphen: /[a-z]-[a-z]/,
  thirdPerson: /^[A-Za-z]+[^s\W]s\b/,
  participle: /^[A-Za-z]+(?:ed|ing)\b/,
});

function atLeast(name: string, count: number, steps: readonly number[]): string[] {
  return steps.flatMap((step) => (count >= step ? `${name}>=${step}` : []));
}

/** Names for all that is true of a comment. The classifier has a weight for each. After a change here, train it again. */
export function featuresOf(reading: Reading, words: readonly Word[]): string[] {
  const { kind, isInTests } = reading;
  const text = reading.text.trim();
  const content = words.filter(({ place }) => place !== 'grammar');
  const tokens = words.map((word) => (isShared(word) ? '=' : stem(word.text)));
  const features = [
    `kind:${kind}`,
    ...(isInTests ? ['test', `test:${kind}`] : []),
    ...atLeast('words', words.length, [2, 3, 4, 6, 8, 10, 13, 16, 20, 30]),
    ...MARKS.flatMap(([name, pattern]) => (pattern.test(text) ? `mark:${name}` : [])),
    `opening:${stem(words[0]?.text ?? '')}`,
    `opens:${content[0]?.place}`,
    `ends:${content.at(-1)?.place}`,
    ...words.flatMap((word) => (isShared(word) ? [] : `word:${stem(word.text)}`)),
    ...['^', ...tokens].map((token, at) => `phrase:${token} ${tokens[at] ?? '$'}`),
  ];
  let missing = content.length;
  for (const place of PLACES) {
    missing -= content.filter((word) => word.place === place).length;
    features.push(
      ...atLeast(`missing-${place}`, missing, [1, 2, 3, 4, 5, 7, 10]),
      ...atLeast(
        `share-${place}`,
        (100 * (content.length - missing)) / content.length,
        [1, 25, 40, 50, 66, 80],
      ),
    );
  }
  return [...new Set(features)];
}
