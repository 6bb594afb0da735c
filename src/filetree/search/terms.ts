const TOKEN =
  /[A-Za-z][A-Za-z0-9]*(?![\u00c0-\u024f])|\d+|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}ー]+|(?:(?![\u3040-\ud7af])[\p{L}\p{M}])+/gu;
const UNSPACED = /^[\u0e00-\u0e7f\u3005-\ud7ff\uf900-\ufaff]/;
const CAMEL_PART = /[A-Z]+s?(?![a-z])\d*|[A-Z]?[a-z]+\d*/g;
const INFLECTION = /(?:ings?|ie[sd]|ed|(?<![su])s)$/;
const DERIVATION =
  /(?:i[sz]ation|i?cation|ation|(?<=[st])ion|ment|ally|(?<![pm])ly|at(?:or|e)?|i[sz]e?r?|ie?r?|er|or|e|y)$/;
const LONGEST_TERM = 40;
const SHORTEST_STEM = 3;

function without(suffix: RegExp, word: string, shortest: number): string {
  const stem = word.replace(suffix, '');
  return stem.length >= shortest ? stem : word;
}

/** Always a prefix of the word, so that a plain search for the stem finds every form. */
function stemOf(word: string): string {
  const base = without(INFLECTION, word, SHORTEST_STEM);
  const undoubled = (stem: string): string => without(/(?<=([bdglmnprt]))\1$/, stem, SHORTEST_STEM);
  const root = without(DERIVATION, undoubled(base), SHORTEST_STEM + 1);
  return without(/[ey]$/, undoubled(root), SHORTEST_STEM);
}

/** Scripts without spaces are cut into overlapping pairs, and single characters find one-character words. */
function characterTerms(run: string): string[] {
  const characters = Array.from(run);
  return [...characters.slice(1).map((character, at) => characters[at] + character), ...characters];
}

function termsOfToken(token: string): string[] {
  if (UNSPACED.test(token)) return characterTerms(token);
  if (token.length > LONGEST_TERM * 2) return [];
  const parts = /^[A-Za-z0-9]+$/.test(token) ? (token.match(CAMEL_PART) ?? []) : [];
  const words = parts.length > 1 ? [token, ...parts] : [token];
  return words.filter((word) => word.length > 1).map((word) => stemOf(word.toLowerCase()));
}

/** Cuts text into search terms. `parseHttpUrl` gives itself and its three parts. */
export class Tokenizer {
  readonly #known = new Map<string, string[]>();

  terms(text: string): string[] {
    // The same few thousand words make up most of any repository.
    if (this.#known.size > 200_000) this.#known.clear();
    const terms: string[] = [];
    for (const token of text.normalize('NFKC').match(TOKEN) ?? []) {
      let known = this.#known.get(token);
      if (!known) this.#known.set(token, (known = termsOfToken(token)));
      for (const term of known) terms.push(term);
    }
    return terms;
  }
}
