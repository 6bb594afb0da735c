// How far two independent labellings of the same comments agree: npx tsx bench/comments-agreement.ts
import { readFileSync } from 'node:fs';

/** By pointer, which is a row's first five cells. The label is its last. */
function labelsIn(name: string): Map<string, string> {
  const [, ...rows] = readFileSync(new URL(`comments/${name}`, import.meta.url), 'utf8')
    .trimEnd()
    .split(/\r?\n/);
  return new Map(
    rows.map((row) => row.split('\t')).map((cells) => [cells.slice(0, 5).join('\t'), cells.at(-1) ?? '']),
  );
}

const first = labelsIn('labels.tsv');
const pairs = [...labelsIn('second-labels.tsv')].map(([pointer, second]) => [first.get(pointer), second]);
const share = (holds: (pair: (string | undefined)[]) => boolean): number =>
  pairs.filter(holds).length / pairs.length;

const observed = share(([a, b]) => a === b);
const byChance = ['clutter', 'informative', 'unsure']
  .map((label) => share(([a]) => a === label) * share(([, b]) => b === label))
  .reduce((sum, part) => sum + part);
const opposed = pairs.filter((pair) => pair.includes('clutter') && pair.includes('informative')).length;

console.log(`${pairs.length} comments labelled twice: ${(observed * 100).toFixed(1)}% agree`);
console.log(`Cohen's kappa: ${((observed - byChance) / (1 - byChance)).toFixed(2)}`);
console.log(`clutter against informative: ${opposed}`);
