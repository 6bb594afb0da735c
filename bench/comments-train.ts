// Rebuilds src/deslop/comments/model.json from the labels, and prints what each threshold does in cross-validation.
// The vetoes in that table use the word lists of the model that was there before, which come from all the samples.
// Usage: npm run train:comments -- CLONES   (needs uv, which fetches scikit-learn)
import { wordsOf } from '../src/deslop/comments/features.ts';
import { hasSubstance } from '../src/deslop/comments/substance.ts';
import { isLeftAlone, mayMatter, sentenceOf } from '../src/deslop/comments/vetoes.ts';
import { publicSamples, train, writtenSamples } from './comments/training.ts';

const [clones] = process.argv.slice(2);
if (!clones) throw new Error('Give the folder that holds the clones, each named owner+name.');

const { samples, vocabulary } = await publicSamples(clones);
const scores = train([...samples, ...(await writtenSamples())], vocabulary);

const drawn = [...scores].flatMap(([{ reading, label, isDrawn }, score]) => {
  if (!isDrawn || reading.isPublic) return [];
  const words = wordsOf(reading);
  const isFound = !hasSubstance(sentenceOf(reading)) && !isLeftAlone(reading, words);
  return { label, score, isFound, mayGo: isFound && !mayMatter(reading, words) };
});

function rate(label: string, passes: 'isFound' | 'mayGo', threshold: number): string {
  const all = drawn.filter((sample) => sample.label === label);
  const hits = all.filter((sample) => sample[passes] && sample.score >= threshold);
  return `${((100 * hits.length) / all.length).toFixed(1)}%`;
}

for (const [title, passes, thresholds] of [
  ['Removed', 'mayGo', [25, 50, 75, 100, 125, 150, 200]],
  ['Removed or reported', 'isFound', [-150, -125, -100, -75, -50, -25, 0]],
] as const) {
  console.log(title);
  console.table(
    thresholds.map((threshold) => ({
      threshold,
      clutter: rate('clutter', passes, threshold),
      unsure: rate('unsure', passes, threshold),
      informative: rate('informative', passes, threshold),
    })),
  );
}
