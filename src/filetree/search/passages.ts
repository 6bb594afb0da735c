import { holdsSecret } from '../../conventions/secrets.ts';
import { isImport } from '../files/imports.ts';
import { INDEXED_CHARACTERS } from './cache.ts';
import type { Concept } from './query.ts';
import type { Tokenizer } from './terms.ts';

export interface MatchingLine {
  /** From 1. */
  line: number;
  /** Trimmed, and cut to the match if the line is long. */
  text: string;
}

/** The few neighbouring lines of a file that hold the most of a query. */
export interface Passage {
  /** By concept: the weight of its best term there. */
  found: number[];
  matches: MatchingLine[];
}

interface ScoredLine {
  at: number;
  found: number[];
}

const PASSAGE_LINES = 8;
const MOST_MATCHES = 3;
const LONGEST_MATCH = 160;
/** Only the start of a longer line counts, since it is data or minified code. */
const LONGEST_LINE = 2000;
/** An import names a thing that is dealt with elsewhere. */
const IMPORT_WEIGHT = 0.4;

export function total(found: readonly number[]): number {
  return found.reduce((sum, weight) => sum + weight, 0);
}

function unite(lines: readonly ScoredLine[], concepts: readonly Concept[]): number[] {
  return concepts.map((_, at) => lines.reduce((best, { found }) => Math.max(best, found[at] ?? 0), 0));
}

function excerpt(line: string, anyTerm: RegExp): string {
  const text = line.trim().replaceAll('\t', ' ');
  if (text.length <= LONGEST_MATCH) return text;
  const start = Math.max(Math.min(text.search(anyTerm) - LONGEST_MATCH / 4, text.length - LONGEST_MATCH), 0);
  const end = start + LONGEST_MATCH;
  return `${start > 0 ? '…' : ''}${text.slice(start, end).toWellFormed()}${end < text.length ? '…' : ''}`;
}

/** Each line adds the most that the ones before it lack. */
function tellingLines(passage: readonly ScoredLine[], concepts: readonly Concept[]): ScoredLine[] {
  const chosen: ScoredLine[] = [];
  const merit = (line: ScoredLine): number =>
    total(unite([...chosen, line], concepts)) + total(line.found) / 100;
  while (chosen.length < Math.min(MOST_MATCHES, passage.length)) {
    const others = passage.filter((line) => !chosen.includes(line));
    chosen.push(others.reduce((best, line) => (merit(line) > merit(best) ? line : best)));
  }
  return chosen.sort((a, b) => a.at - b.at);
}

/** `text` has LF line endings. No line is shown of a file that holds a key or a token. */
export function bestPassage(text: string, concepts: readonly Concept[], tokenizer: Tokenizer): Passage {
  const anyTerm = new RegExp(concepts.flatMap((concept) => [...concept.keys()]).join('|'), 'i');
  const lines = text.slice(0, INDEXED_CHARACTERS).split('\n');
  const scored = lines.flatMap((whole, at): ScoredLine[] => {
    const line = whole.slice(0, LONGEST_LINE).normalize('NFKC');
    if (!anyTerm.test(line)) return [];
    const terms = tokenizer.terms(line);
    const share = isImport(line) ? IMPORT_WEIGHT : 1;
    const found = concepts.map(
      (concept) => share * terms.reduce((best, term) => Math.max(best, concept.get(term) ?? 0), 0),
    );
    return total(found) > 0 ? [{ at, found }] : [];
  });

  let best: { passage: ScoredLine[]; merit: number } = { passage: [], merit: 0 };
  scored.forEach((first, start) => {
    const passage = scored
      .slice(start, start + PASSAGE_LINES)
      .filter(({ at }) => at < first.at + PASSAGE_LINES);
    // Of two passages with the same words, the one that has them on one line is better.
    const merit =
      total(unite(passage, concepts)) + Math.max(...passage.map(({ found }) => total(found))) / 10;
    if (merit > best.merit) best = { passage, merit };
  });
  const shown = holdsSecret(text) ? [] : tellingLines(best.passage, concepts);
  return {
    found: unite(best.passage, concepts),
    matches: shown.map(({ at }) => ({ line: at + 1, text: excerpt(lines[at] ?? '', anyTerm) })),
  };
}
