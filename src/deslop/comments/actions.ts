import { stem } from './words.ts';

const CALL = /\w!?\(|^\s*[\w.]+ [\w"'$:-]/m;
const CONSTRUCTOR =
  /\bconstructor\b|__init__|\binitialize\b|\bfn new\b|__construct|^\s*(?:public|private|protected) [A-Z]\w*\(/;
const COLLECTION = /\[|List|Vec|Array|\b(?:append|push|add|for|map|filter|sort\w*)\b/;
const YIELDS_VALUE = /[^=!<>]=[^=]|\breturn\b|\w\(|\w: /;

/** Verbs that comments use for what the code does in other words, each with the code that bears it out. */
const ACTIONS: [verbs: string, code: RegExp][] = [
  [
    'get retrieve obtain grab fetch extract determine calculate compute derive access read look load find',
    YIELDS_VALUE,
  ],
  [
    'create make build construct instantiate initialize initialise init define declare prepare generate setup set',
    YIELDS_VALUE,
  ],
  ['store save persist assign update keep track record mark configure', YIELDS_VALUE],
  [
    'check verify validate test ensure confirm assert expect see',
    /\b(?:if|unless|switch|match|case)\b|assert|expect|require\.|verify|check|valid|[=!]=|\b(?:is|has)[A-Z_]/i,
  ],
  ['test try', CALL],
  [
    'call invoke execute run perform do use apply process handle trigger',
    /\w!?\(|\b(?:if|case|catch|except|rescue)\b/,
  ],
  ['loop iterate go walk traverse process', /\b(?:for|foreach|while|loop|each|map|iter)\b|forEach/],
  [
    'add append push insert include collect',
    /\+=|<<|\[\] ?=|\] ?= |\b(?:add|append|push|insert|put|set|extend|concat)/i,
  ],
  ['add sum total accumulate', /\+|\b(?:sum|reduce)\b/],
  ['increment increase bump', /\+\+|\+= ?1\b|\+ ?1\b/],
  ['decrement decrease', /--|-= ?1\b|- ?1\b/],
  ['multiply', /\*/],
  ['subtract', /-/],
  ['divide', /\//],
  [
    'delete remove clear clean cleanup reset',
    /\b(?:delete|del|remove|clear|clean|reset|unlink|rm|pop|splice|drop)|= ?(?:null|nil|None|undefined|0|\[\]|\{\})(?![\w.])/i,
  ],
  [
    'log print output display show write',
    /\b(?:log|print|console|echo|puts|write|tracing|std::cout|System\.out)|_LOGGER/i,
  ],
  ['render display show', /<[A-Za-z]|render/i],
  [
    'convert parse transform cast',
    /\b(?:to|as|into|from|parse)(?:[A-Z_(]|\b)|\b(?:str|int|float|String|Number|map)\(|marshal|\.json\(|stringify|\b(?:loads|dumps)\(/,
  ],
  ['skip ignore exit stop bail', /\b(?:continue|return|break|next)\b/],
  ['throw raise fail', /\b(?:throw|raise|panic|bail)\b|\bErr\(/],
  ['catch handle', /\b(?:catch|except|rescue)\b/],
  ['create make', /\b(?:mkdir|touch)\b/],
  ['change go move navigate enter', /^\s*cd\b/],
  ['wait', /\bawait\b/],
  ['import include require', /^\s*(?:import|from|use|using|require|#include|source)\b|\brequire\(/],
  ['listen subscribe register', /\.on\(|Listener|\.subscribe/],
  ['send emit notify', /\b(?:send|emit|post|publish|dispatch|notify)/i],
  ['copy clone', /\b(?:copy|clone|cp)|\.\.\./i],
  ['return', /\breturn\b|\bOk\(|=>/],
];

/** The same for a doc comment, which has only a signature to bear it out. */
const DECLARED: typeof ACTIONS = [
  ['return get define provide', /./],
  ['retrieve fetch obtain', /get|fetch|find|load/i],
  ['check determine test indicate', /\b(?:is|has|can|should|check)|bool/i],
  ['create construct build make initialize', /new|create|make|build|init|construct|^\s*public [A-Z]\w*\(/i],
  ['set update', /\b(?:set|update|with)/i],
  ['convert', /(?:\b|_)(?:to|from|into|as)[A-Z_]|[a-z]To[A-Z]/],
  ['handle', /\bon[A-Z_]|handle/i],
  ['perform execute run', /\(/],
  ['true', /\b(?:is|has|can|should)|bool/i],
  ['list array', /\[\]|\b(?:List|Vec|Array|Set|list)\b/],
  ['constructor default', CONSTRUCTOR],
  [
    'new',
    /\b(?:create|make|build|init|add|set|update|constructor|__init__)|^\s*(?:public|private) [A-Z]\w*\(/i,
  ],
  ['two first second', /\([^,()]+,[^,()]+\)/],
  ['sum', /\badd\(/i],
  ['getter', /\bget/i],
  ['setter', /\bset/i],
];

/** Words for what the code says with an operator or a keyword. */
const SYNTAX: Record<string, RegExp> = {
  empty:
    /\[\]|\{\}|""|''|(?:length|len\(.*\)|size\(\)|[cC]ount) ?(?:[=!]==?|>) ?0|(?:if|&&|\|\|) \(?(?:!|not )|::new\(\)/,
  exist: /\b(?:if|unless)\b|assert|expect/,
  present: /\b(?:if|unless)\b/,
  provided: /\b(?:if|unless)\b/,
  available: /\b(?:if|unless)\b/,
  found: /\b(?:if|unless)\b/,
  set: /\b(?:if|unless)\b/,
  needed: /\b(?:if|unless)\b/,
  occurred: /\berr/i,
  missing: /!|\bnot\b|null|nil|None|undefined/,
  not: /!|\bnot\b|\bunless\b|\bNot[A-Z]|\bnot[A-Z]|False|false/,
  no: /!|\bnot\b|\bNo[A-Z]|\bno[A-Z_]|null|nil|None|=== ?0|== ?0|Zero|[eE]mpty/,
  zero: /\b0\b/,
  'one 1': /\b1\b|\+\+|--/,
  first: /\[0\]|\(0\)/,
  last: /- ?1[\])]/,
  'true false': /\breturn\b.*(?:[=!]=|[<>] )/,
  success: /\b(?:return|exit) (?:0|true|nil)\b|\bOk\(/,
  should: /assert|expect|require\./i,
  new: /\b(?:new|make|init|add|append|push|insert|mk)|[Cc]reate|New|= ?[[{]|\b[A-Z]\w*(?:\(| ?\{)/,
  file: /\b(?:f?open|f?[cC]lose|rm|touch|cat|cp|mv)\b|[pP]ath/,
  directory: /\b(?:mkdir|rmdir|cd)\b|[mM]kdir|makedirs/,
  point: /\bmain\(|__main__/,
  mutex: /[lL]ock\(/,
  'allocate memory': /alloc\(|\bfree\(/,
  two: /\b2\b|\([^,()]+,[^,()]+\)/,
  equal: /==|Equal/,
  match: /==|Equal/,
  greater: />/,
  less: /</,
  positive: /> ?0/,
  negative: /< ?0/,
  sum: /\+/,
  counter: /\+\+|\+=|= ?0\b|count/i,
  loop: /\b(?:for|while|loop)\b/,
  constructor: CONSTRUCTOR,
  getter: /\bget/i,
  setter: /\bset/i,
  'dependency library required': /^\s*(?:import|from|use|using|require|#include)\b/,
  re: /^\s*export\b|\bthrow\b|\braise\b/,
  non: /!|\bnot\b/,
  module: /\b(?:import|from|require|export|mod)\b/,
  list: COLLECTION,
  array: COLLECTION,
  string: /["'`]|\bstr|String/,
  change: /\buse(?:Effect|Memo)\(|\bwatch\(/,
  mount: /\buseEffect\(/,
  unmount: /\buseEffect\(/,
  cleanup: /\breturn \(\) =>|\b(?:defer|finally)\b/,
  button: /on(?:Click|Press)/,
  event: /\.on\(|Listener|\bon[A-Z]|\bemit/,
  action: /=>/,
  contain: /\.(?:includes|has|indexOf)\(| in /,
  error: /\b(?:catch|except|throw|raise|rescue)\b/,
};

function byStem(table: typeof ACTIONS): (word: string) => RegExp[] {
  let patterns: Map<string, RegExp[]> | undefined;
  return (word) => {
    if (!patterns) {
      patterns = new Map();
      for (const [words, code] of table) {
        for (const key of words.split(' ').map(stem)) patterns.set(key, [...(patterns.get(key) ?? []), code]);
      }
    }
    return patterns.get(stem(word)) ?? [];
  };
}

function bearsOut(patternsOf: (word: string) => RegExp[]): (code: string, word: string) => boolean {
  return (code, word) => patternsOf(word).some((pattern) => pattern.test(code));
}

const actions = byStem(ACTIONS);

export function isAction(word: string): boolean {
  return actions(word).length > 0;
}

export const performs = bearsOut(actions);
export const declares = bearsOut(byStem(DECLARED));
export const spellsOut = bearsOut(byStem(Object.entries(SYNTAX)));
