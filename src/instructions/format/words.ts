// Korean is left out: it puts spaces between words, so a line break there stands for one.
const CJK = String.raw`[\u2E80-\u2FDF\u3001-\u312F\u31F0-\u31FF\u3400-\u9FFF\uF900-\uFAFF\uFF01-\uFF9F\u{20000}-\u{3FFFF}]`;
const ENDS_IN_CJK = new RegExp(`${CJK}$`, 'u');
const STARTS_WITH_CJK = new RegExp(`^${CJK}`, 'u');
const WORD = new RegExp(String.raw`${CJK}|[^ \t\r\n${CJK.slice(1)}+`, 'gu');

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
  // Unicode classes are slow to compile, and most text needs none.
  if (!/[\u00AA-\u1FFF\u2C00-\uFDFF\uFF00-\uFFEF]/.test(text))
    return text.split(/\s+/).filter((word) => /[A-Za-z0-9]/.test(word)).length;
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
