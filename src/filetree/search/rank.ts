import { countWhile } from '../../core/lines.ts';
import { comparePaths, folderOf, nameOf } from '../../core/paths.ts';
import { hashWord } from '../similarity.ts';
import { MOST_COUNTED, SYMBOL, type Document } from './cache.ts';
import { Tokenizer } from './terms.ts';

export interface Candidate {
  path: string;
  summary: string;
  document: Document;
}

/** What a term is worth in each place, beside at most `SATURATION + 1` for the text. */
const WEIGHTS = { name: 1.6, folder: 0.8, summary: 0.8, symbol: 0.6 };
const SATURATION = 1.2;
const LENGTH_PENALTY = 0.6;
const MOST_TERMS = 64;

const STOP_WORDS =
  'the an of to in is are for and or on by with from that this it be as at where what which how does do';

function countIn({ hashes, counts }: Document, hash: number): number {
  const at = countWhile(hashes, (other) => other < hash);
  return hashes[at] === hash ? (counts[at] ?? 0) : 0;
}

function queryTerms(query: string, tokenizer: Tokenizer): string[] {
  const terms = [...new Set(tokenizer.terms(query))];
  const stopWords = tokenizer.terms(STOP_WORDS);
  const telling = terms.filter((term) => !stopWords.includes(term));
  return (telling.length > 0 ? telling : terms).slice(0, MOST_TERMS);
}

/** BM25 over the text, with fixed bonuses for the path, the summary and the declared names. Best first. */
export function rank(query: string, candidates: readonly Candidate[], limit: number): Candidate[] {
  const tokenizer = new Tokenizer();
  const terms = queryTerms(query, tokenizer);
  // Terms hold only letters and digits. Most paths and summaries hold none of them, and are never tokenized.
  const mayMatch = new RegExp(`${terms.join('|')}|[\u0300-\u036f\uff00-\uffef]`, 'i');
  const termsOf = (text: string): string[] => (mayMatch.test(text) ? tokenizer.terms(text) : []);
  const meanLength = candidates.reduce((sum, { document }) => sum + document.length, 0) / candidates.length;
  const hashes = terms.map(hashWord);
  const worth = new Float32Array(candidates.length * terms.length);
  const holders = terms.map(() => 0);

  candidates.forEach(({ path, summary, document }, row) => {
    const [inName, inFolder, inSummary] = [termsOf(nameOf(path)), termsOf(folderOf(path)), termsOf(summary)];
    const damping =
      SATURATION *
      (1 - LENGTH_PENALTY + (LENGTH_PENALTY * Math.max(document.length, 0)) / Math.max(meanLength, 1));
    terms.forEach((term, column) => {
      const stored = countIn(document, hashes[column] ?? 0);
      const count = stored & MOST_COUNTED;
      const value =
        (count * (SATURATION + 1)) / (count + damping) +
        (stored & SYMBOL ? WEIGHTS.symbol : 0) +
        (inName.includes(term) ? WEIGHTS.name : 0) +
        (inFolder.includes(term) ? WEIGHTS.folder : 0) +
        (inSummary.includes(term) ? WEIGHTS.summary : 0);
      worth[row * terms.length + column] = value;
      if (value > 0) holders[column] = (holders[column] ?? 0) + 1;
    });
  });

  const rarity = holders.map((held) => Math.log(1 + (candidates.length - held + 0.5) / (held + 0.5)));
  const isNamed = ({ path }: Candidate): boolean => path === query || path.endsWith(`/${query}`);
  const scoreOf = (row: number): number =>
    rarity.reduce((sum, rare, column) => sum + rare * (worth[row * terms.length + column] ?? 0), 0);
  return candidates
    .map((candidate, row) => ({ candidate, score: isNamed(candidate) ? Number.MAX_VALUE : scoreOf(row) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || comparePaths(a.candidate.path, b.candidate.path))
    .slice(0, limit)
    .map(({ candidate }) => candidate);
}
