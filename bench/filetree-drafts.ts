// Counts the drafts that are only names, and prints 25 random drafts of each repository, to be labelled.
// Usage: npx tsx bench/filetree-drafts.ts CLONES [--set tuning] [--seed N]
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { initFiletree } from '../src/filetree/index.ts';
import { parseManifest } from '../src/filetree/manifest/parse.ts';
import { USED_BY } from '../src/filetree/summaries/draft.ts';
import { isNameList } from '../src/filetree/summaries/style.ts';
import { inEachClone, percent, sample } from './support/filetree-clones.ts';

const total = { names: 0, drafts: 0 };

await inEachClone(async ({ name, cwd, head, checkOut }) => {
  checkOut(head);
  await initFiletree({ cwd });
  const { entries, folders } = parseManifest(readFileSync(join(cwd, 'FILETREE.md'), 'utf8'));
  const drafts = [...entries.values()].filter(({ draft }) => draft);
  const names = drafts.filter(({ summary }) => isNameList(summary.replace(USED_BY, ''))).length;
  total.names += names;
  total.drafts += drafts.length;
  for (const { path, summary } of sample(drafts, 25)) console.log(`${name}\t${path}\t${summary}`);
  console.error(
    `${name}: only names ${percent(names, drafts.length)}; by rule ${entries.size - drafts.length}; folder lines ${folders.size}`,
  );
});

console.error(`All: only names ${percent(total.names, total.drafts)}`);
