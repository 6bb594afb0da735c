// Korean is left out: it puts spaces between words, so a line break there stands for one.
const CJK = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Bopomofo}\u3001-\u303F\u30FB\u30FC\uFF01-\uFF9F]`;
const ENDS_IN_CJK = new RegExp(`${CJK}$`, 'u');
const STARTS_WITH_CJK = new RegExp(`^${CJK}`, 'u');
const WORD = new RegExp(String.raw`${CJK}|(?:(?!${CJK})[^ \t\r\n])+`, 'gu');

/** What takes the place of a line break between two pieces of text. */
export function jointBetween(before: string, after: string): '' | ' ' {
  return ENDS_IN_CJK.test(before.slice(-2)) && STARTS_WITH_CJK.test(after) ? '' : ' ';
}

/** Runs between whitespace, with each CJK character on its own. */
export function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** Punctuation and emoji are no words, and two CJK characters count as one. */
export function countWords(text: string): number {
  const words = wordsOf(text).filter((word) => /[\p{L}\p{N}]/u.test(word));
  return words.length - words.filter((word) => STARTS_WITH_CJK.test(word)).length / 2;
}

/** Capitalises a plain word. A name such as `useEffect` or `package.json` keeps its spelling. */
export function capitalise(text: string): string {
  return text.replace(
    /^([*_~"“[]{0,4})(\p{Ll})(?=[\p{Ll}\p{M}'’-]*[*_~,:;.!?"”\]]{0,4}(?:[\s(]|$))/u,
    (whole, marks: string, letter: string) => {
      const capital = letter.toUpperCase();
      return capital.toLowerCase() === letter ? marks + capital : whole;
    },
  );
}
