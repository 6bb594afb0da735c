import { outlineOf } from '../outline/index.ts';
import type { FileContent } from '../files/content.ts';
import type { SummaryLanguage } from './language/resolve.ts';
import type { EntryPair } from '../drift/renames.ts';
import { countShared, wordPairs } from '../files/similarity.ts';
import { publicNames } from './names.ts';
import { isInOtherLanguage } from './style.ts';

/** Of the earlier text, how much must still be there. */
const LEAST_KEPT = 0.6;
/** Of the new text, how much must have been there before. */
const LEAST_KNOWN = 0.5;

function keepsMostText(before: string, after: string): boolean {
  const [old, current] = [wordPairs(before), wordPairs(after)];
  const shared = countShared(old, current);
  return shared >= LEAST_KEPT * old.size && shared >= LEAST_KNOWN * current.size;
}

/** A summary that says "weekly" is in doubt once the file no longer does. Short words are mostly grammar. */
function dropsWordOf(summary: string, before: string, after: string): boolean {
  const [old, current] = [before.toLowerCase(), after.toLowerCase()];
  const words = summary.toLowerCase().match(/\p{L}{6,}/gu) ?? [];
  return words.some((word) => !current.includes(word) && old.includes(word));
}

/** The header documentation and the public names, in a form that can be compared. */
function faceOf(path: string, text: string): string {
  const outline = outlineOf(path, text);
  return JSON.stringify([outline.title, outline.header, [...publicNames(path, outline)].sort()]);
}

/** Whether a change plainly leaves the file's purpose alone, so that its summary stands with no judge. */
export async function isSettled(
  { entry, file }: EntryPair,
  before: string | undefined,
  content: FileContent,
  language: SummaryLanguage,
): Promise<boolean> {
  if (before === undefined || content.kind !== 'text' || !keepsMostText(before, content.text)) return false;
  if (faceOf(file.path, before) !== faceOf(file.path, content.text)) return false;
  if (dropsWordOf(entry.summary, before, content.text)) return false;
  return !(await isInOtherLanguage(entry.summary, language));
}
