import { comparePaths, nameOf } from '../../core/paths.ts';
import { hashWord } from '../files/similarity.ts';
import { MOST_COUNTED, SYMBOL, type IndexedText } from './cache.ts';
import { termFinder, Tokenizer } from './terms.ts';

export interface SearchedFile {
  path: string;
  summary: string;
  document: IndexedText;
}

/** What a term is worth in each place, beside at most `SATURATION + 1` for the text. */
const WEIGHTS = { name: 1.6, folder: 0.8, summary: 0.8, symbol: 0.6 };
const SATURATION = 1.2;
const LENGTH_PENALTY = 0.6;
const NAMED = 1e6;
const MOST_TERMS = 64;

const STOP_WORDS =
  'the an of to in is are for and or on by with from that this it be as at where what which how does do';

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

function queryTerms(query: string): string[] {
  const tokenizer = new Tokenizer();
  const terms = [...new Set(tokenizer.terms(query))];
  const stopWords = tokenizer.terms(STOP_WORDS);
  const telling = terms.filter((term) => !stopWords.includes(term));
  return (telling.length > 0 ? telling : terms).slice(0, MOST_TERMS);
}

/** What one term is worth to each candidate: BM25 over the text, and a fixed bonus for each other place. */
function worthOf(term: string, candidates: readonly SearchedFile[], meanLength: number): number[] {
  const hash = hashWord(term);
  const isIn = termFinder(term);
  return candidates.map(({ path, summary, document }) => {
    const stored = countIn(document, hash);
    const count = stored & MOST_COUNTED;
    const damping =
      SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * Math.max(document.length, 0)) / meanLength);
    let worth = (count * (SATURATION + 1)) / (count + damping);
    if (stored & SYMBOL) worth += WEIGHTS.symbol;
    if (isIn(summary)) worth += WEIGHTS.summary;
    if (isIn(path)) worth += isIn(nameOf(path)) ? WEIGHTS.name : WEIGHTS.folder;
    return worth;
  });
}

/** Best first. A query that is a file's name or path puts that file on top. */
export function rank(query: string, candidates: readonly SearchedFile[], limit: number): SearchedFile[] {
  const meanLength = Math.max(
    candidates.reduce((sum, { document }) => sum + document.length, 0) / candidates.length,
    1,
  );
  const ending = `/${query}`;
  const scores = Float64Array.from(
    candidates.map(({ path }) => (path === query || path.endsWith(ending) ? NAMED : 0)),
  );
  for (const term of queryTerms(query)) {
    const worth = worthOf(term, candidates, meanLength);
    const holders = worth.reduce((count, value) => count + Math.sign(value), 0);
    const rarity = Math.log(1 + (candidates.length - holders + 0.5) / (holders + 0.5));
    worth.forEach((value, at) => (scores[at] = (scores[at] ?? 0) + rarity * value));
  }
  const least = Math.max(scores.toSorted().at(-limit) ?? 0, Number.MIN_VALUE);
  const best: { candidate: SearchedFile; score: number }[] = [];
  candidates.forEach((candidate, at) => {
    const score = scores[at] ?? 0;
    if (score >= least) best.push({ candidate, score });
  });
  best.sort((a, b) => b.score - a.score || comparePaths(a.candidate.path, b.candidate.path));
  return best.slice(0, limit).map(({ candidate }) => candidate);
}
