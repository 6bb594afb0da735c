/** Code's short forms and near synonyms, by the word that stands for them all. */
const SAME_WORDS = [
  'error err errs exception exc',
  'config configuration cfg conf configure settings',
  'init initial initialize initialise initialization',
  'directory dir folder',
  'message msg',
  'request req',
  'response res resp',
  'context ctx',
  'database db',
  'index idx',
  'button btn',
  'temporary temp tmp',
  'environment env',
  'parameter param arg argument',
  'repository repo',
  'string str',
  'number num count',
  'length len',
  'maximum max',
  'minimum min',
  'previous prev',
  'current cur curr',
  'information info',
  'application app',
  'authentication auth authenticate',
  'connection conn connect',
  'command cmd',
  'document doc',
  'element el elem',
  'reference ref',
  'attribute attr',
  'property prop',
  'vector vec',
  'buffer buf',
  'dictionary dict',
  'integer int',
  'boolean bool',
  'character char',
  'average avg',
  'statistics stats',
  'specification spec',
  'organization org',
  'navigation nav',
  'image img',
  'source src',
  'destination dest dst',
  'identifier id',
  'null nil none undefined',
  'calculate calc compute',
  'delete del remove rm',
  'execute exec run',
  'valid validate validation',
  'select selection selector',
  'complete completion',
  'manage manager management',
  'sync synchronize synchronization',
  'register registration',
  'listen listener',
  'handle handler',
  'extract extraction',
  'detect detection detector',
  'available avail',
  'dimension size',
  'success successful successfully',
  'fail failure',
];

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

export function stem(word: string): string {
  const known = stems.get(word);
  if (known !== undefined) return known;
  if (stems.size >= MOST_REMEMBERED) stems.clear();
  const stemmed = withoutEndings(word);
  stems.set(word, stemmed);
  return stemmed;
}

let standsFor: Map<string, string> | undefined;

/** One form for all the spellings of a word. */
export function rootOf(word: string): string {
  standsFor ??= new Map(
    SAME_WORDS.flatMap((group) => {
      const words = group.split(' ');
      return words.map((same) => [stem(same), stem(words[0] ?? same)] as const);
    }),
  );
  const stemmed = stem(word);
  return standsFor.get(stemmed) ?? stemmed;
}

/** Lower-case words, with identifiers taken apart. */
export function wordsIn(text: string): string[] {
  const words =
    text.replace(/'s\b/g, '').match(/[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+|[A-Z]|\d+|[^\0-\x7f\s]+/g) ?? [];
  return words.map((word) => word.toLowerCase().slice(0, 40));
}

/** The roots of the words in code, and of each two in a row: prose writes `file_name` as one word. */
export function vocabularyOf(code: string): Set<string> {
  const words = wordsIn(code);
  return new Set(words.flatMap((word, at) => [rootOf(word), rootOf(word + (words[at + 1] ?? ''))]));
}
