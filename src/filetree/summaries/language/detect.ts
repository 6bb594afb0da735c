import { proseOf, scriptOf, wordingOf, type Script } from './prose.ts';

/** Common in English and no word in its neighbours. */
const ENGLISH_WORDS =
  /^(?:the|and|with|that|this|from|which|when|into|are|its|you|your|before|should|must|be|by|it|not)$/i;
const KANA = /[\p{sc=Hiragana}\p{sc=Katakana}]/gu;

/** The detector reads only the start of a text, so a long one is sampled. */
const SAMPLE_WORDS = 40;
const MOST_SAMPLES = 60;
const FEWEST_WORDS = 3;

async function scoresOf(words: readonly string[]): Promise<[language: string, score: number][]> {
  const { eld } = await import('eld/extrasmall');
  return Object.entries(eld.detect(words.join(' ')).getScores()).sort((a, b) => b[1] - a[1]);
}

function englishShare(words: readonly string[]): number {
  return words.filter((word) => ENGLISH_WORDS.test(word)).length / words.length;
}

function chineseOrJapanese(words: readonly string[]): string {
  const text = words.join('');
  return (text.match(KANA)?.length ?? 0) > text.length / 10 ? 'ja' : 'zh';
}

/** How far another language must lead before a few words count as that language. */
const CLEAR_LEAD = 0.12;

function isPlainlyEnglish(words: readonly string[], script: Script): boolean {
  return script === 'latin' && englishShare(words) >= 0.1;
}

async function languageOfSample(words: readonly string[], script: Script): Promise<string | undefined> {
  if (isPlainlyEnglish(words, script)) return 'en';
  const scores = (await scoresOf(words)).filter(([language]) => scriptOf(language) === script);
  const [best, bestScore = 0] = scores[0] ?? [];
  const english = scores.find(([language]) => language === 'en')?.[1] ?? 0;
  // Terse technical English scores about as well in several languages.
  return script === 'latin' && bestScore - english < CLEAR_LEAD / 2 ? 'en' : best;
}

/** The language of most of a text's prose; undefined when it has too little. */
export async function dominantLanguage(text: string): Promise<string | undefined> {
  const { script, words: byScript } = wordingOf(proseOf(text));
  const words = (script && byScript[script]) ?? [];
  if (!script || words.length < FEWEST_WORDS) return undefined;
  if (script === 'cjk') return chineseOrJapanese(words);
  if (script === 'hangul') return 'ko';
  const votes = new Map<string | undefined, number>();
  const step = Math.max(SAMPLE_WORDS, Math.ceil(words.length / MOST_SAMPLES));
  const samples = Array.from({ length: Math.ceil(words.length / step) }, (_, at) =>
    words.slice(at * step, at * step + SAMPLE_WORDS),
  );
  // Such a majority spares loading the detector.
  const english = samples.filter((sample) => isPlainlyEnglish(sample, script));
  if (english.flat().length * 2 > samples.flat().length) return 'en';
  for (const sample of samples) {
    const language = await languageOfSample(sample, script);
    votes.set(language, (votes.get(language) ?? 0) + sample.length);
  }
  return [...votes].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** `doubtful` is too short or too mixed to tell; `neutral` has no words, only names. */
export type LanguageMatch = 'same' | 'other' | 'doubtful' | 'neutral';

async function compareWithinScript(words: readonly string[], language: string): Promise<LanguageMatch> {
  if (language === 'en' && (englishShare(words) > 0 || words.length <= FEWEST_WORDS)) return 'same';
  const scores = await scoresOf(words);
  const { eld } = await import('eld/extrasmall');
  if (!Object.values(eld.info().Languages).includes(language))
    return englishShare(words) >= 0.2 ? 'other' : 'doubtful';
  const [best, bestScore = 0] = scores[0] ?? [];
  if (best === language) return 'same';
  const lead = bestScore - (scores.find(([candidate]) => candidate === language)?.[1] ?? 0);
  const isClear = lead >= CLEAR_LEAD || (best === 'en' && englishShare(words) > 0);
  return words.length > FEWEST_WORDS && isClear ? 'other' : 'doubtful';
}

/** Whether one line is written in the language with this BCP 47 code. */
export async function compareLanguage(line: string, code: string): Promise<LanguageMatch> {
  const [language = '', subtag] = code.split('-');
  const { script, words: byScript } = wordingOf(proseOf(line));
  if (!script) return 'neutral';
  if (language === 'und') return 'doubtful';
  const expected = subtag === 'Latn' ? 'latin' : scriptOf(language);
  const words = byScript[expected] ?? [];
  const foreign = script === expected ? [] : (byScript[script] ?? []);
  if (foreign.length > words.length) {
    // Borrowed terms may outnumber the words around them, but they bring no English grammar along.
    if (script === 'latin' && words.length > 0 && englishShare(foreign) < 0.2) return 'same';
    return foreign.length >= (script === 'latin' ? FEWEST_WORDS : 2) ? 'other' : 'doubtful';
  }
  if (expected === 'hangul') return 'same';
  if (expected !== 'cjk') return compareWithinScript(words, language);
  if ((chineseOrJapanese(words) === 'ja') === (language === 'ja')) return 'same';
  // A few Han characters alone are good Japanese too.
  return language !== 'ja' || words.length > 4 ? 'other' : 'doubtful';
}
