const TOKEN =
  /[A-Za-z][A-Za-z0-9]*(?![\u00c0-\u024f])|\d+|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}ー]+|(?:(?![\u3040-\ud7af])[\p{L}\p{M}])+/gu;
const UNSPACED = /^[\u0e00-\u0e7f\u3005-\ud7ff\uf900-\ufaff]/;
const CAMEL_PART = /[A-Z]+s?(?![a-z])\d*|[A-Z]?[a-z]+\d*/g;
const SUFFIXES = 'i?ations?|(?<=[st])ions?|ings?|ie[sd]|ers?|ors?|e[sd]?|(?<![su])s|y';
const SUFFIX = new RegExp(`(?:${SUFFIXES})$`);
const LONGEST_TERM = 40;
const SHORTEST_STEM = 3;

/** Always a prefix of the word, so that a plain search for the stem finds every form. */
function stemOf(word: string): string {
  const stem = word.replace(SUFFIX, '').replace(/([bdgmnprt])\1$/, '$1');
  return stem.length >= SHORTEST_STEM ? stem : word.replace(/(?<=...)[sd]$/, '');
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

function isLower(code: number): boolean {
  return code >= 0x61 && code <= 0x7a;
}

function isUpper(code: number): boolean {
  return code >= 0x41 && code <= 0x5a;
}

function startsWord(text: string, at: number): boolean {
  const before = text.charCodeAt(at - 1);
  if (isUpper(text.charCodeAt(at))) return !isUpper(before) || isLower(text.charCodeAt(at + 1));
  return !isLower(text.charCodeAt(at)) || !(isLower(before) || isUpper(before));
}

/** Tells whether a short text has a term, several times faster than cutting the text into terms. */
export function termFinder(term: string): (text: string) => boolean {
  // A term holds only letters and digits, so it needs no escaping.
  const forms = [...new Set([term, term.normalize('NFD')])].join('|');
  const pattern = new RegExp(`(?:${forms})(?:${term.at(-1)}?(?:${SUFFIXES}|[sd]))?`, 'gi');
  return (text) => {
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      if (startsWord(text, match.index) && !isLower(text.charCodeAt(pattern.lastIndex))) return true;
    }
    return false;
  };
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
