import { rootOf, vocabularyOf, wordsIn } from './words.ts';

/** "The socket is not closed here" says what the code leaves undone, whatever `!` stands nearby. */
const DENIAL = /\s(?:not|no|never|without|nothing|cannot)\b|n't\b|^(?:never|not \w+ing)\b/i;
/** A test may be for an absence: "Check if the user is not active" only reads the condition aloud. */
const NEGATED_CONDITION =
  /\b(?:if|whether|when|unless|that|check|verify|assert|ensure|should)\b.*\b(?:not|no)\b/i;

/** Verbs that undo each other, or send data in opposite directions. */
const OPPOSITES = [
  ['save store persist write set update assign', 'load read fetch get find retrieve'],
  ['create add insert append push make', 'delete remove destroy drop pop clear'],
  ['get load read fetch find retrieve', 'delete destroy drop'],
  [
    'open start enable connect lock subscribe register show',
    'close stop disable disconnect unlock unsubscribe unregister hide',
  ],
  ['encode serialize stringify encrypt', 'decode deserialize parse decrypt'],
  ['send', 'receive'],
].flatMap(([one = '', other = '']) => {
  const sides = [one, other].map((verbs) => verbs.split(' '));
  return [sides, sides.toReversed()];
});

/** Verbs that an assignment bears out, whatever it calls: `this.user = getUser()` does set the user. */
const ASSIGNS = /^(?:set|update|assign|store)$/;

/** "Save the user" above `loadUser()`. */
function opposesVerb(text: string, code: string): boolean {
  const [verb = ''] = wordsIn(text);
  const vocabulary = vocabularyOf(code);
  const isSaid = (word: string): boolean => vocabulary.has(rootOf(word));
  const called = Array.from(code.matchAll(/(\w+)!?\(/g), ([, name = '']) => rootOf(wordsIn(name)[0] ?? ''));
  if (ASSIGNS.test(verb) && /[\w\]] [-+]?= /.test(code)) return false;
  return OPPOSITES.some(
    ([same = [], opposite = []]) =>
      same.some((word) => rootOf(word) === rootOf(verb)) &&
      !same.some(isSaid) &&
      opposite.some((word) => called.includes(rootOf(word))),
  );
}

/** Phrases that put two names in an order, each with code that has them the other way round. */
const ORDERS: [phrase: RegExp, reversed: string][] = [
  [/\bsubtracts? (?:the )?(\w+) from (?:the )?(\w+)/i, String.raw`$1 ?-=? ?$2`],
  [/\bdivides? (?:the )?(\w+) by (?:the )?(\w+)/i, String.raw`$2 ?/+=? ?$1`],
  [/\badds? (?:the )?(\w+) to (?:the )?(\w+)/i, String.raw`$1(?: ?\+= ?|\.(?:add|push|append)\()$2`],
  [/\b(?:assign|copy|copies|move)s? (?:the )?(\w+) (?:in)?to (?:the )?(\w+)/i, String.raw`$1 = $2`],
  [/\bsets? (?:the )?(\w+) to (?:the )?(\w+)/i, String.raw`$2 = $1`],
  [/\b(\w+) is (?:greater|more|larger) than (?:the )?(\w+)/i, String.raw`(?:$1 ?<=? ?$2|$2 ?>=? ?$1)`],
  [/\b(\w+) is (?:less|smaller) than (?:the )?(\w+)/i, String.raw`(?:$1 ?>=? ?$2|$2 ?<=? ?$1)`],
];

/** "Subtract b from a" above `b - a`. */
function reversesOrder(text: string, code: string): boolean {
  return ORDERS.some(([phrase, reversed]) => {
    const names = phrase.exec(text);
    const pattern =
      names && reversed.replace(/\$(\d)/g, (_, at: string) => String.raw`(?:\w+\.)*\b${names[Number(at)]}\b`);
    return pattern !== null && new RegExp(pattern, 'i').test(code);
  });
}

/** "Return true" above `return false`. */
function flipsBoolean(text: string, code: string): boolean {
  const [said, written] = [text, code].map((words) => [
    ...new Set(words.toLowerCase().match(/\b(?:true|false)\b/g)),
  ]);
  return said?.length === 1 && written?.length === 1 && said[0] !== written[0];
}

/** Whether a comment denies or contradicts its code. It is then a warning or the trace of a bug, and must stay. */
export function disagreesWith(text: string, code: string): boolean {
  return (
    (DENIAL.test(text) && !NEGATED_CONDITION.test(text)) ||
    opposesVerb(text, code) ||
    reversesOrder(text, code) ||
    flipsBoolean(text, code)
  );
}
