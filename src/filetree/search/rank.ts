import { comparePaths, folderOf, nameOf } from '../../core/paths.ts';
import { hashWord } from '../files/similarity.ts';
import type { ViewFile } from '../files/view.ts';
import { MOST_COUNTED, SYMBOL, type IndexedText } from './cache.ts';
import { total, type Passage } from './passages.ts';
import { conceptsOf, kindWeightsFor, type Concept } from './query.ts';
import { Tokenizer } from './terms.ts';

export interface SearchedFile {
  file: ViewFile;
  summary: string;
  document: IndexedText;
}

export interface Hit extends SearchedFile {
  /** By concept: the weight of its best term in the path or the summary. */
  labelled: number[];
  /** For the path, the summary and the text as a whole. */
  score: number;
  kindWeight: number;
}

/** What a term is worth in each place, beside at most 1 for the whole text and 1 for the best passage. */
const WEIGHTS = { name: 0.8, folder: 0.4, summary: 0.8, symbol: 0.3 };
const SATURATION = 2;
const LENGTH_PENALTY = 0.6;
/** In terms. */
const SHORT_FILE = 500;
const CHANCE_GROWTH = 0.2;
/** How much rarer than the word itself a synonym may count. */
const RARER_SYNONYM = 0.5;
const NAMED = 1e6;
/** A shorter term is found inside too many other words. */
const SHORTEST_PART = 4;
/** A file of this name stands for its folder. */
const FOLDER_FILE = /^(?:index|__init__|mod|lib|main)\./;

function countIn({ hashes, counts, start, end }: IndexedText, hash: number): number {
  for (let low = start, high = end; low < high;) {
    const middle = (low + high) >>> 1;
    const other = hashes[middle] ?? 0;
    if (other === hash) return counts[middle] ?? 0;
    if (other < hash) low = middle + 1;
    else high = middle;
  }
  return 0;
}

/** By term: the candidates whose path or summary holds it, and what it is worth there. */
function labelMatches(
  terms: readonly string[],
  candidates: readonly SearchedFile[],
): Map<string, Map<number, number>> {
  const matches = new Map(terms.map((term) => [term, new Map<number, number>()]));
  const tokenizer = new Tokenizer();
  // A term holds only letters and digits, so it needs no escaping.
  const mayMatch = new RegExp(terms.flatMap((term) => [term, term.normalize('NFD')]).join('|'), 'i');
  const parts = terms.filter((term) => term.length >= SHORTEST_PART);
  const termsIn = (text: string): string[] =>
    mayMatch.test(text) ? tokenizer.terms(text).filter((term) => matches.has(term)) : [];
  // File names run words together, as in `healthchecks.go`.
  const termsInName = (name: string): string[] =>
    mayMatch.test(name)
      ? [...termsIn(name), ...parts.filter((part) => name.toLowerCase().includes(part))]
      : [];
  const byFolder = new Map<string, string[]>();
  candidates.forEach(({ file: { path }, summary }, at) => {
    const folder = folderOf(path);
    if (!byFolder.has(folder)) byFolder.set(folder, termsInName(folder));
    const name = FOLDER_FILE.test(nameOf(path))
      ? `${nameOf(folder.replace(/\/src$/, ''))}/${nameOf(path)}`
      : nameOf(path);
    const inName = new Set(termsInName(name));
    const add = (term: string, worth: number): unknown =>
      matches.get(term)?.set(at, (matches.get(term)?.get(at) ?? 0) + worth);
    for (const term of inName) add(term, WEIGHTS.name);
    for (const term of new Set(byFolder.get(folder))) if (!inName.has(term)) add(term, WEIGHTS.folder);
    for (const term of new Set(termsIn(summary))) add(term, WEIGHTS.summary);
  });
  return matches;
}

/** What a term is worth in each candidate's text, by BM25, with a bonus for a declared name. */
function textMatches(
  term: string,
  candidates: readonly SearchedFile[],
  meanLength: number,
): Map<number, number> {
  const hash = hashWord(term);
  const matches = new Map<number, number>();
  candidates.forEach(({ document }, at) => {
    const stored = countIn(document, hash);
    if (stored === 0) return;
    const count = stored & MOST_COUNTED;
    const damping =
      SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * Math.max(document.length, 0)) / meanLength);
    matches.set(at, count / (count + damping) + (stored & SYMBOL ? WEIGHTS.symbol : 0));
  });
  return matches;
}

/**
 * The likeliest files, judged without reading any. Each term of the returned concepts is weighted by its rarity too.
 * A query that is a file's name or path puts that file on top.
 */
export function shortlist(
  query: string,
  candidates: readonly SearchedFile[],
  limit: number,
): { concepts: Concept[]; hits: Hit[] } {
  const plain = conceptsOf(query);
  const inLabels = labelMatches([...new Set(plain.flatMap((concept) => [...concept.keys()]))], candidates);
  const meanLength = Math.max(
    candidates.reduce((sum, { document }) => sum + document.length, 0) / candidates.length,
    1,
  );
  const scores = Float64Array.from(candidates, ({ file: { path } }) =>
    path === query || path.endsWith(`/${query}`) ? NAMED : 0,
  );

  const concepts = plain.map((concept): Concept => {
    const found = Array.from(concept, ([term, share]) => {
      const worth = textMatches(term, candidates, meanLength);
      for (const [at, more] of inLabels.get(term) ?? []) worth.set(at, (worth.get(at) ?? 0) + more);
      const rarity = Math.log(1 + (candidates.length - worth.size + 0.5) / (worth.size + 0.5));
      return { term, share, worth, rarity };
    });
    const ceiling = (found[0]?.rarity ?? 0) + RARER_SYNONYM;
    const best = new Map<number, number>();
    const weights = found.map(({ term, share, worth, rarity }): [string, number] => {
      const weight = share * Math.min(rarity, ceiling);
      for (const [at, value] of worth) best.set(at, Math.max(best.get(at) ?? 0, weight * value));
      return [term, weight];
    });
    for (const [at, value] of best) scores[at] = (scores[at] ?? 0) + value;
    return new Map(weights);
  });

  const kindWeightOf = kindWeightsFor(query);
  const hits = candidates
    .flatMap((candidate, at) => {
      const score = scores[at] ?? 0;
      return score > 0 ? [{ candidate, at, score, kindWeight: kindWeightOf(candidate.file.path) }] : [];
    })
    .sort(
      (a, b) =>
        b.score * b.kindWeight - a.score * a.kindWeight ||
        comparePaths(a.candidate.file.path, b.candidate.file.path),
    )
    .slice(0, limit)
    .map(({ candidate, at, score, kindWeight }) => {
      const labelled = concepts.map((concept) =>
        Math.max(...Array.from(concept, ([term, weight]) => (inLabels.get(term)?.has(at) ? weight : 0))),
      );
      return { ...candidate, score, kindWeight, labelled };
    });
  return { concepts, hits };
}

export function withPassage({ score, kindWeight, document }: Hit, { found }: Passage): number {
  // In a long file some passage holds a few of the words by chance.
  const chance = Math.max(document.length / SHORT_FILE, 1) ** CHANCE_GROWTH;
  return kindWeight * (score + total(found) / chance);
}

/** How much of the query a file holds in its path, its summary and its best passage, from 0 to 1. */
export function coverageOf(
  { score, labelled }: Hit,
  { found }: Passage,
  concepts: readonly Concept[],
): number {
  if (score >= NAMED) return 1;
  const wanted = concepts.map(([own]) => own?.[1] ?? 1);
  const held = wanted.map((most, at) => Math.min(Math.max(labelled[at] ?? 0, found[at] ?? 0) / most, 1));
  // In a small repository the words that it has are all common, so rarity alone would make any miss decisive.
  const weights = wanted.map((rarity) => 1 + rarity);
  return total(held.map((share, at) => share * (weights[at] ?? 0))) / total(weights);
}
