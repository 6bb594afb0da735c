// Follows every pointer in labels.tsv, and counts the labels of each language.
// Usage: npx tsx bench/comments-count.ts CLONES
import { labelledFiles } from './comments/labels.ts';

const [clones] = process.argv.slice(2);
if (!clones) throw new Error('Give the folder that holds the clones, each named owner+name.');

for (const split of ['train', 'held-out'] as const) {
  const counts: Record<string, Record<string, number>> = {};
  for await (const { source, labels } of labelledFiles(clones, split)) {
    const tally = (counts[source?.language ?? 'not parsed'] ??= {});
    for (const { row, comment } of labels) {
      const outcome = (comment && row.label) ?? 'not found';
      tally[outcome] = (tally[outcome] ?? 0) + 1;
    }
  }
  console.log(split);
  console.table(counts);
}
