const DIRECTION = /(?=\b(\w+),? (into|onto|to|from|then by) (?:the )?(\w+))/gi;
const SWEEPS = /\b(?:delete|remove|update|drop|clear)s? (?:all|every)\b/i;
const GIVES_A_NEW_ONE = /\breturns? a new\b/i;

/** The words of each entry, for every list in round brackets. */
function listsIn(code: string): string[][][] {
  return Array.from(code.matchAll(/\(([^()]*,[^()]*)\)/g), ([, list = '']) =>
    list.split(',').map((entry) => entry.toLowerCase().match(/\w+/g) ?? []),
  );
}

/** `merge(a, b)` does not say which goes into which, nor that `b` comes before `a`. */
function givesDirection(text: string, code: string): boolean {
  const phrases = Array.from(text.toLowerCase().matchAll(DIRECTION));
  const lists = phrases.length > 0 ? listsIn(code) : [];
  return phrases.some(([, from = '', link = '', to = '']) =>
    lists.some((entries) => {
      const [first = -1, second = -1] = [from, to].map((name) =>
        entries.findIndex((words) => words.includes(name)),
      );
      if (first < 0 || second < 0 || first === second) return false;
      return first > second || /^[io]nto$/.test(link);
    }),
  );
}

/** Whether a comment says something with small words alone, although the code has all its others. */
export function speaksThroughGrammar(text: string, code: string): boolean {
  return (
    givesDirection(text, code) ||
    // It tells that an empty filter is meant.
    (SWEEPS.test(text) && /\(\{\}[,)]/.test(code)) ||
    (GIVES_A_NEW_ONE.test(text) && !/new|create|make|build/i.test(code))
  );
}
