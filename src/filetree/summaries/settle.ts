import { nameOf } from '../../core/paths.ts';
import { unionOf } from '../../core/patterns.ts';
import { isLockFile } from '../files/listing.ts';
import { outlineOf } from '../outline/index.ts';
import type { FileContent } from '../files/content.ts';
import type { SummaryLanguage } from './language/resolve.ts';
import type { EntryPair } from '../drift/model.ts';
import { countShared, wordPairs } from '../files/similarity.ts';
import { hasLineByRule } from './by-rule.ts';
import { publicNames } from './names.ts';
import { isInOtherLanguage } from './style.ts';
import { isDependencyList, isRunningRecord } from './well-known.ts';

/** Of the earlier text, how much must still be there. */
const LEAST_KEPT = 0.6;
/** Of the new text, how much must have been there before. */
const LEAST_KNOWN = 0.5;

/** What a dependency bump rewrites. */
const VERSION = unionOf(
  'g',
  // The checksums of a pinned requirement, whose number varies.
  /--hash=\w+:\w+(?:[\s\\]+--hash=\w+:\w+)*/,
  /\bsha\d+-[\w+/=]{20,}/,
  /\b[0-9a-f]{32,}\b/,
  // 1.2.3, v1.2.0-rc.1 and 3.12-slim.
  /\bv?\d+(?:\.\d+)+[\w+-]*(?:\.\d[\w+-]*)*/,
  // A major version alone: checkout@v4, node:22.
  /(?<=[@:^~=])v?\d+\b/,
);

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

/** Nothing that such a file may hold would change what it is for. */
function hasFixedPurpose(path: string): boolean {
  return isLockFile(path) || isRunningRecord(nameOf(path));
}

function keepsPurpose(path: string, summary: string, earlier: string, later: string): boolean {
  const [before, after] = [earlier.replace(VERSION, '0'), later.replace(VERSION, '0')];
  return (
    (isDependencyList(path) || keepsMostText(before, after)) &&
    faceOf(path, before) === faceOf(path, after) &&
    !dropsWordOf(summary, before, after)
  );
}

/** Whether a change plainly leaves the file's purpose alone, so that its summary stands with no judge. */
export async function isSettled(
  { entry, file }: EntryPair,
  before: string | undefined,
  content: FileContent,
  language: SummaryLanguage,
): Promise<boolean> {
  if (hasLineByRule(file.path)) return true;
  const isSame =
    hasFixedPurpose(file.path) ||
    (before !== undefined &&
      content.kind === 'text' &&
      keepsPurpose(file.path, entry.summary, before, content.text));
  return isSame && !(await isInOtherLanguage(entry.summary, language));
}
