import { stem, wordsIn, wordsInCode } from './words.ts';

/** "The socket is not closed here" says what the code leaves undone, whatever `!` stands nearby. */
const DENIAL = /\s(?:not|no|never|without|nothing|cannot)\b|n't\b|^(?:never|not \w+ing)\b/i;
/** A test may be for an absence: "Check if the user is not active" only reads the condition aloud. */
const NEGATED_CONDITION =
  /\b(?:if|whether|when|unless|that|check|verify|assert|ensure|should|test)\b.*(?:\b(?:not|no|without)|n't)\b/i;
const NEGATION_IN_CODE =
  /!|\b(?:unless|else)\b|not|\bno|No[A-Z]|null|nil|none|undefined|false|empty|(?:==|[(<]) ?0/i;

/** As in `test_works_without_a_key`. */
const NEGATION_IN_NAME = /_(?:no|not|without)_/;

/** Calls such as `mkdir -p` make this check themselves. */
const IF_MISSING = / if (?:it )?(?:does ?n[o']t|not) (?:already )?exists?$/;

function deniesCode(text: string, code: string): boolean {
  if (!DENIAL.test(text.replace(IF_MISSING, '')) || NEGATION_IN_NAME.test(code)) return false;
  return !(NEGATED_CONDITION.test(text) && NEGATION_IN_CODE.test(code));
}

/** Words that undo each other. Where the comment has one and the code only the other, one of them is wrong. */
const OPPOSITES = [
  ['save store persist write', 'load read fetch get find retrieve'],
  ['create add insert append push make', 'delete remove destroy drop pop clear'],
  ['get load read fetch find retrieve', 'delete destroy drop'],
  ['open start enable connect lock acquire show', 'close stop disable disconnect unlock release hide'],
  ['subscribe register', 'unsubscribe unregister'],
  ['encode serialize stringify encrypt', 'decode deserialize parse decrypt'],
  ['send', 'receive'],
  ['increment increase', 'decrement decrease'],
  ['max maximum largest highest', 'min minimum smallest lowest'],
  ['upper uppercase', 'lower lowercase'],
  ['asc ascending', 'desc descending'],
  ['ceil', 'floor'],
  ['left', 'right'],
  ['width', 'height'],
  ['allow accept', 'deny reject'],
].flatMap(([one = '', other = '']) => {
  const sides = [one, other].map((words) => words.split(' '));
  return [sides, sides.toReversed()];
});

/** "Save the user" above `loadUser()`. */
function saysOpposite(text: string, code: string): boolean {
  const said = wordsIn(text).map(stem);
  const written = new Set(wordsInCode(code).map(stem));
  const isWritten = (word: string): boolean => written.has(stem(word));
  const isSaid = (word: string): boolean => said.includes(stem(word));
  return OPPOSITES.some(
    ([same = [], opposite = []]) =>
      same.some(isSaid) && !same.some(isWritten) && opposite.some(isWritten) && !opposite.some(isSaid),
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
    deniesCode(text, code) ||
    saysOpposite(text, code) ||
    reversesOrder(text, code) ||
    flipsBoolean(text, code)
  );
}
