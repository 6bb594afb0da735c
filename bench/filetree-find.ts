// Asks `find` for each commit's subject, with the parent commit indexed. The right answers are the files that the
// commit changed. Usage: npx tsx bench/filetree-find.ts CLONES [--skip N]
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findInFiletree, initFiletree, updateFiletree } from '../src/filetree/index.ts';
import { parseManifest } from '../src/filetree/manifest/parse.ts';
import { Tokenizer } from '../src/filetree/search/terms.ts';
import { inEachClone, SKIP } from './support/filetree-clones.ts';

const QUERIES = 100;
const TOP = 5;
const [K1, B] = [1.2, 0.75];

/** Textbook BM25. It counts the terms of each distinct text once. */
function bm25(termsOf: (text: string) => string[]): (query: string, texts: Map<string, string>) => string[] {
  const known = new Map<string, { counts: Map<string, number>; length: number }>();
  const count = (text: string): { counts: Map<string, number>; length: number } => {
    const terms = termsOf(text);
    const counts = new Map<string, number>();
    for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
    known.set(text, { counts, length: terms.length });
    return { counts, length: terms.length };
  };
  return (query, texts) => {
    const documents = [...texts].map(([path, text]) => ({
      path,
      score: 0,
      ...(known.get(text) ?? count(text)),
    }));
    const meanLength = documents.reduce((sum, { length }) => sum + length, 0) / documents.length;
    for (const term of new Set(termsOf(query))) {
      const holders = documents.filter(({ counts }) => counts.has(term));
      const rarity = Math.log(1 + (documents.length - holders.length + 0.5) / (holders.length + 0.5));
      for (const holder of holders) {
        const times = holder.counts.get(term) ?? 0;
        holder.score +=
          (rarity * times * (K1 + 1)) / (times + K1 * (1 - B + (B * holder.length) / meanLength));
      }
    }
    return documents
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .map(({ path }) => path);
  };
}

const tokenizer = new Tokenizer();
const plain = bm25((text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []);
const split = bm25((text) => tokenizer.terms(text));
const rows: Record<string, Record<string, number>[]> = {};

await inEachClone(async ({ name, cwd, head, git }) => {
  const recalls: Record<string, number>[] = (rows[name] = []);
  const read = (path: string): string => readFileSync(join(cwd, path), 'utf8');
  git('checkout', '--quiet', head);
  await initFiletree({ cwd });
  for (const line of git('log', '--no-merges', `--skip=${SKIP}`, '-1000', '--format=%H %s', head).split(
    '\n',
  )) {
    if (recalls.length === QUERIES) break;
    const [commit, subject] = [line.slice(0, 40), line.slice(41)];
    const query = subject.replace(/^\S+:\s+/, '').replace(/\s*\(#\d+\)/g, '');
    git('checkout', '--quiet', '--force', `${commit}^`);
    await updateFiletree({ cwd });
    const listed = [...parseManifest(read('FILETREE.md')).entries.keys()];
    const wanted = git('diff-tree', '-r', '-z', '--name-only', `${commit}^`, commit)
      .split('\0')
      .filter((path) => listed.includes(path));
    if (wanted.length === 0 || wanted.length > TOP) continue;
    const texts = new Map(listed.map((path) => [path, read(path)]));
    const recall = (ranked: string[]): number =>
      ranked.slice(0, TOP).filter((path) => wanted.includes(path)).length / wanted.length;
    recalls.push({
      find: recall((await findInFiletree({ cwd }, { query })).results.map(({ path }) => path)),
      'plain BM25': recall(plain(query, texts)),
      "BM25, find's tokenizer": recall(split(query, texts)),
      'paths alone': recall(split(query, new Map(listed.map((path) => [path, path])))),
    });
  }
});

function means(recalls: Record<string, number>[]): Record<string, number> {
  const mean = (key: string): number =>
    recalls.reduce((sum, row) => sum + (row[key] ?? 0), 0) / recalls.length;
  return Object.fromEntries(Object.keys(recalls[0] ?? {}).map((key) => [key, Number(mean(key).toFixed(3))]));
}

console.log(
  `Recall at ${TOP}, over ${QUERIES} commits of each repository that change 1 to ${TOP} listed files`,
);
console.table(
  Object.fromEntries(
    Object.entries({ ...rows, all: Object.values(rows).flat() }).map(([name, recalls]) => [
      name,
      means(recalls),
    ]),
  ),
);
