import { stem } from './words.ts';
import model from './model.json' with { type: 'json' };

// A logistic regression, trained by `npm run train:comments`. Its weights are whole numbers, in hundredths of a
// log-odds, so every machine adds up the same score.

const weights: Readonly<Record<string, number>> = model.weights;

function finderOf(stems: string): (word: string) => boolean {
  let known: Set<string> | undefined;
  return (word) => (known ??= new Set(stems.split(' '))).has(stem(word));
}

/** The higher, the surer that a comment with these features is clutter. At 0 the odds are even. */
export function scoreOf(features: readonly string[]): number {
  return features.reduce((score, feature) => score + (weights[feature] ?? 0), model.bias);
}

/** Whether the comments that the classifier was trained on, all in English, use the word. */
export const isKnownWord = finderOf(model.vocabulary);

/** Whether a comment labelled as clutter has added the word to its code, as "Create a new client" adds "new". */
export const isFillerWord = finderOf(model.filler);
