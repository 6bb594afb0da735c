import { holdsSecret } from '../../conventions/secrets.ts';
import { compareLanguage } from './language/detect.ts';
import type { SummaryLanguage } from './language/resolve.ts';

export const MOST_WORDS = 25;
/** Keeps out a few enormous "words". */
export const MOST_CHARACTERS = 320;
export const UNCHANGED = 'UNCHANGED';

const CJK = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]/gu;
const UNSPACED = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/gu;
export const CJK_CHARACTERS_PER_WORD = 2.4;
const UNSPACED_CHARACTERS_PER_WORD = 6;

export const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202A-\u202E\u2066-\u2069]/u;
export const MARKER = /<!--\s*(?:draft|hash:)/i;

/** Scripts without spaces count by their characters. */
export function countWords(text: string): number {
  const spaced = text.replace(CJK, ' ').replace(UNSPACED, ' ').split(/\s+/);
  return (
    spaced.filter((word) => /[\p{L}\p{N}]/u.test(word)).length +
    (text.match(CJK)?.length ?? 0) / CJK_CHARACTERS_PER_WORD +
    (text.match(UNSPACED)?.length ?? 0) / UNSPACED_CHARACTERS_PER_WORD
  );
}

export function fitsLength(text: string): boolean {
  return text.length <= MOST_CHARACTERS && countWords(text) <= MOST_WORDS;
}

export function isLinkSummary(summary: string): boolean {
  return /^(?:symlink )?→ /.test(summary);
}

/** Whether a line holds nothing but names in backticks. */
export function isNameList(summary: string): boolean {
  return /^(?:`[^`]+`|[, …])+$/.test(summary);
}

export async function isInOtherLanguage(summary: string, { code }: SummaryLanguage): Promise<boolean> {
  return !isLinkSummary(summary) && (await compareLanguage(summary, code)) === 'other';
}

/** Why a trimmed line cannot be a summary, if it cannot. */
export async function faultOfSummary(
  summary: string,
  language: SummaryLanguage,
): Promise<string | undefined> {
  if (!/[\p{L}\p{N}]/u.test(summary)) return 'the summary is empty';
  if (/[\n\r\u0085\u2028\u2029]/.test(summary)) return 'the summary has more than one line';
  if (!fitsLength(summary)) return `the summary is longer than ${MOST_WORDS} words`;
  if (UNPRINTABLE.test(summary)) return 'the summary holds a control character';
  if (/^#{1,6}\s/.test(summary)) return 'the summary is a heading';
  if (MARKER.test(summary)) return "the summary holds one of the manifest's own markers";
  if (summary.startsWith(UNCHANGED) || /^\P{L}*unchanged\P{L}*$/iu.test(summary)) {
    return `to keep a summary, answer exactly ${UNCHANGED}`;
  }
  if (holdsSecret(summary)) return 'the summary holds a key or a token';
  if (await isInOtherLanguage(summary, language)) return `the summary is not in ${language.name}`;
  return undefined;
}
