const NOT_PROSE = [
  /`[^`\n]*`/g,
  /<[^<>\n]*>/g,
  /\]\([^()\s]*\)/g,
  // Addresses, paths, flags and identifiers: any run of ASCII that is more than a word.
  /[!-~]+/g,
];

const PLAIN_WORD = /^[[("'*_]*(?:[A-Za-z][a-z]*(?:['-][a-z]+)*)?[\])"'*_.,;:!?-]*$/;

/** The words of a text that belong to a natural language. */
export function proseOf(text: string): string {
  return NOT_PROSE.reduce(
    (rest, pattern) => rest.replace(pattern, (run) => (PLAIN_WORD.test(run) ? run : ' ')),
    text,
  );
}

/** The writing systems that tell languages apart without a dictionary, with the languages that use each. */
const SCRIPTS = {
  cjk: [/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,2}/gu, 'zh ja yue'],
  hangul: [/\p{sc=Hangul}+/gu, 'ko'],
  cyrillic: [/\p{sc=Cyrillic}+/gu, 'ru uk be bg sr mk kk ky mn tg'],
  arabic: [/\p{sc=Arabic}+/gu, 'ar fa ur ps ckb'],
  hebrew: [/\p{sc=Hebrew}+/gu, 'he yi'],
  greek: [/\p{sc=Greek}{2,}/gu, 'el'],
  thai: [/[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]{1,5}/gu, 'th lo km my'],
  other: [
    /(?:(?![\p{sc=Latin}\p{sc=Common}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Cyrillic}\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Greek}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}])\p{L}\p{M}*)+/gu,
    'hi mr ne bn pa gu or ta te kn ml si hy ka am',
  ],
  latin: [/\p{sc=Latin}[\p{sc=Latin}\p{M}]+/gu, ''],
} as const;

export type Script = keyof typeof SCRIPTS;

export function scriptOf(language: string): Script {
  const found = Object.entries(SCRIPTS).find(([, [, languages]]) => languages.split(' ').includes(language));
  return (found?.[0] ?? 'latin') as Script;
}

export interface Wording {
  /** By script. Two CJK characters count as a word. */
  words: Partial<Record<Script, string[]>>;
  /** The script that carries the text; undefined with no words. */
  script: Script | undefined;
}

// Technical writing in any script borrows Latin words, and never the other way round.
const LATIN_WEIGHT = 0.5;

export function wordingOf(prose: string): Wording {
  const wording: Wording = { words: {}, script: undefined };
  const scripts = /[^\0-\u024f]/.test(prose) ? (Object.keys(SCRIPTS) as Script[]) : ['latin' as const];
  let most = 0;
  for (const script of scripts) {
    const words = prose.match(SCRIPTS[script][0]) ?? [];
    const weight = words.length * (script === 'latin' ? LATIN_WEIGHT : 1);
    wording.words[script] = words;
    if (weight > most) [most, wording.script] = [weight, script];
  }
  return wording;
}
