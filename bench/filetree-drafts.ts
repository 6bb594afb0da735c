// Prints 60 random drafts of source files, to be labelled against the summary style.
// Usage: npx tsx bench/filetree-drafts.ts CLONES [--seed N]
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { initFiletree } from '../src/filetree/index.ts';
import { parseManifest } from '../src/filetree/manifest/parse.ts';
import { languageAt } from '../src/languages/registry.ts';
import { inEachClone, sample } from './support/filetree-clones.ts';

await inEachClone(async ({ name, cwd, head, git }) => {
  git('checkout', '--quiet', head);
  await initFiletree({ cwd });
  const entries = [...parseManifest(readFileSync(join(cwd, 'FILETREE.md'), 'utf8')).entries.values()];
  const sources = entries.filter(({ path }) => languageAt(path));
  for (const { path, summary } of sample(sources, 20)) console.log(`${name}\t${path}\t${summary}`);
});
