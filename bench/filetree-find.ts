// Asks `find` and ripgrep the questions in bench/filetree, and counts those with an answer among the top three files.
// Usage: npx tsx bench/filetree-find.ts CLONES [--set tuning] [--only OWNER/NAME [--summaries FILE]] [--out FILE]
// --summaries applies reviewed summaries first. --out saves the candidates for filetree-embeddings.py.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyFiletree, findInFiletree, initFiletree } from '../src/filetree/index.ts';
import { kindOf } from '../src/filetree/files/kinds.ts';
import { parseManifest } from '../src/filetree/manifest/parse.ts';
import { conceptsOf } from '../src/filetree/search/query.ts';
import { isLinkSummary } from '../src/filetree/summaries/style.ts';
import { inEachClone, OPTIONS, percent, readTable } from './support/filetree-clones.ts';

const TOP = 3;
const QUESTIONS = readTable(new URL(`filetree/questions-${OPTIONS.set}.tsv`, import.meta.url));

/** One `rg -il` for the stem of each word. Files are ranked by how many they hold, a rare word counting for more. */
function ripgrep(cwd: string, question: string, paths: readonly string[]): string[] {
  const scores = new Map<string, number>();
  for (const [[stem] = ['']] of conceptsOf(question)) {
    const { stdout, error } = spawnSync('rg', ['-ilF', '--', stem, ...paths], { cwd, encoding: 'utf8' });
    if (error) throw error;
    const holders = stdout.split('\n').filter(Boolean);
    for (const path of holders)
      scores.set(path, (scores.get(path) ?? 0) + Math.log(paths.length / holders.length));
  }
  return [...scores].sort((a, b) => b[1] - a[1] || a[0].localeCompare(b[0])).map(([path]) => path);
}

const rows: Record<string, Record<string, number>> = {};
const saved: object[] = [];

await inEachClone(async ({ name, cwd, head, checkOut }) => {
  if (!QUESTIONS.some(([repository]) => repository === name)) return;
  checkOut(head);
  await initFiletree({ cwd });
  if (OPTIONS.summaries) {
    const updates = readTable(OPTIONS.summaries).map(([path, summary]) => ({ path, summary }));
    console.log(await applyFiletree({ cwd }, { answers: [{ updates }] }));
  }
  const read = (path: string): string => readFileSync(join(cwd, path), 'utf8');
  const entries = [...parseManifest(read('FILETREE.md')).entries.values()].filter(
    ({ summary }) => !isLinkSummary(summary),
  );
  const sources = entries.filter(({ path }) => kindOf(path) === 'source');
  const counts: Record<string, number> = (rows[name] = {});
  const count = (key: string, holds: boolean): number => (counts[key] = (counts[key] ?? 0) + Number(holds));
  const asked: object[] = [];
  for (const [at, [repository, query = '', answers = '']] of QUESTIONS.entries()) {
    // Some questions about the other repositories stand for those that have no answer here.
    if (repository !== name && at % 5 !== 0) continue;
    const { results, weak } = await findInFiletree({ cwd }, { query, limit: 40 });
    if (repository !== name) {
      count('foreign', true);
      count('foreign, called weak', weak);
      continue;
    }
    const hits = (ranked: string[], top = TOP): boolean =>
      ranked.slice(0, top).some((path) => answers.split(' ').includes(path));
    const ranked = results.map(({ path }) => path);
    count('questions', true);
    count('find', hits(ranked));
    count('find, first', hits(ranked, 1));
    count('find, top 10', hits(ranked, 10));
    count('found, called weak', hits(ranked) && weak);
    count(
      'rg, source',
      hits(
        ripgrep(
          cwd,
          query,
          sources.map(({ path }) => path),
        ),
      ),
    );
    count(
      'rg, all',
      hits(
        ripgrep(
          cwd,
          query,
          entries.map(({ path }) => path),
        ),
      ),
    );
    asked.push({ query, answers: answers.split(' '), ranked });
  }
  if (OPTIONS.out)
    saved.push({
      name,
      asked,
      files: sources.map(({ path, summary }) => ({ path, summary, text: read(path) })),
    });
});

const sum = (key: string): number => Object.values(rows).reduce((all, counts) => all + (counts[key] ?? 0), 0);
console.table(rows);
for (const key of ['find', 'rg, source', 'rg, all'])
  console.log(`${key}: ${percent(sum(key), sum('questions'))}`);
if (OPTIONS.out) writeFileSync(OPTIONS.out, JSON.stringify(saved));
