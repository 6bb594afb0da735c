import { addTo } from '../../core/groups.ts';

const FILTER_SIZE = 1 << 20;
const IS_WORD_CHARACTER = Uint8Array.from({ length: 256 }, (_, code) =>
  Number(/\w/.test(String.fromCharCode(code))),
);

function extend(hash: number, code: number): number {
  return (Math.imul(hash, 31) + code) & (FILTER_SIZE - 1);
}

/**
 * Returns a function that finds where any of the words stands whole in a text. A word may hold hyphens.
 * A regular expression with thousands of choices takes several times as long over a project's history.
 */
export function wordFinder(words: Iterable<string>): (text: string) => [word: string, offset: number][] {
  const byHead = new Map<string, string[]>();
  const mayBeHead = new Uint8Array(FILTER_SIZE);
  for (const word of words) {
    const [head = ''] = word.split('-');
    addTo(byHead, head, word);
    mayBeHead[Buffer.from(head).reduce(extend, 0)] = 1;
  }
  return (text) => {
    const found: [string, number][] = [];
    let start = 0;
    let hash = 0;
    for (let at = 0; at <= text.length; at++) {
      const code = at < text.length ? text.charCodeAt(at) : 0;
      if (code < 256 && IS_WORD_CHARACTER[code]) {
        hash = extend(hash, code);
        continue;
      }
      if (at > start && mayBeHead[hash])
        for (const word of byHead.get(text.slice(start, at)) ?? [])
          if (text.startsWith(word, start) && !/\w/.test(text.charAt(start + word.length)))
            found.push([word, start]);
      start = at + 1;
      hash = 0;
    }
    return found;
  };
}
