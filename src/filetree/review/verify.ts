import type { SummaryLanguage } from '../summaries/language/resolve.ts';
import { faultOfSummary, isInOtherLanguage, UNCHANGED } from '../summaries/style.ts';

export const NOTHING_TO_KEEP = `the file has no summary yet, so ${UNCHANGED} does not apply`;

/** Why an answer is refused, if it is. An agent's answer and a model's meet the same checks. */
export async function faultOfAnswer(
  summary: unknown,
  oldSummary: string | undefined,
  language: SummaryLanguage,
): Promise<string | undefined> {
  if (typeof summary !== 'string') return 'the summary is not text';
  if (summary.trim() !== UNCHANGED) return faultOfSummary(summary.trim(), language);
  if (oldSummary === undefined) return NOTHING_TO_KEEP;
  const mustBeRewritten = await isInOtherLanguage(oldSummary, language);
  return mustBeRewritten ? `the old summary is not in ${language.name}, so it must be rewritten` : undefined;
}
