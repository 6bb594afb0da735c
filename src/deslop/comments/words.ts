function withoutEndings(word: string): string {
  const bare = word
    .replace(/(?<=....)ations?$/, 'ate')
    .replace(/(?<=..)ie[sd]$/, 'y')
    .replace(/(?<=.[^su])s$/, '')
    .replace(/(?<=[aeiouy].*[^e])(?:ing|ed)$/, '');
  return bare.replace(/(?<=..)e$/, '').replace(/(?<=..)([^aeiou])\1$/, '$1');
}

const MOST_REMEMBERED = 20_000;
const stems = new Map<string, string>();

/** One form for "retry", "retries" and "retried". */
export function stem(word: string): string {
  const known = stems.get(word);
  if (known !== undefined) return known;
  if (stems.size >= MOST_REMEMBERED) stems.clear();
  const stemmed = withoutEndings(word);
  stems.set(word, stemmed);
  return stemmed;
}

/** Lower-case words, with identifiers taken apart. */
export function wordsIn(text: string): string[] {
  const words =
    text.replace(/'s\b/g, '').match(/[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+|[A-Z]|\d+|[^\0-\x7f\s]+/g) ?? [];
  return words.map((word) => word.toLowerCase().slice(0, 40));
}

/** The words of code, with those that a reader says for its operators. */
export function wordsInCode(code: string): string[] {
  return wordsIn(
    code
      .replace(/\+\+|\+=/g, ' increment ')
      .replace(/--(?![a-z])|-=/g, ' decrement ')
      .replaceAll(' = ', ' set '),
  );
}

/** `config` for "configuration", and `msg` for "message". */
function abbreviates(short: string, long: string): boolean {
  if (short[0] !== long[0] || short.length >= long.length) return false;
  if (short.length >= 3 && long.startsWith(short)) return true;
  if (short.length < 2 || /.[aeiouy]/.test(short) || long.length < short.length + 3) return false;
  let at = 0;
  for (const letter of long) if (letter === short[at]) at++;
  return at === short.length;
}

/** Tells whether the code has a word, in any form or abbreviated. */
export function wordFinder(code: string): (word: string) => boolean {
  const words = wordsInCode(code);
  const known = new Set(words.map(stem));
  return (word) => {
    const stemmed = stem(word);
    return (
      known.has(stemmed) ||
      words.some(
        (written, at) =>
          written[0] === word[0] &&
          (abbreviates(stem(written), stemmed) ||
            (stemmed.length > 3 && written.startsWith(stemmed)) ||
            // Prose writes `file_name` as one word.
            (word.startsWith(written) && stem(written + (words[at + 1] ?? '')) === stemmed)),
      )
    );
  };
}
