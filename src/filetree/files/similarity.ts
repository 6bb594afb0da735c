import { withoutLicence } from '../../syntax/outline/licence.ts';

const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[A-Za-z0-9_]+|[\p{L}\p{N}]+/gu;

/** FNV-1a. */
export function hashWord(word: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < word.length; at++) hash = Math.imul(hash ^ word.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}

/** A text's distinct pairs of neighbouring words, hashed. Reformatting, moving code and a licence header leave them alone. */
export function wordPairs(text: string): Set<number> {
  const pairs = new Set<number>();
  let previous = 0;
  for (const word of withoutLicence(text).match(WORD) ?? []) {
    const hash = hashWord(word);
    pairs.add((Math.imul(previous, 31) + hash) >> 1);
    previous = hash;
  }
  return pairs;
}

export function countShared(a: ReadonlySet<number>, b: ReadonlySet<number>): number {
  let shared = 0;
  for (const pair of a) if (b.has(pair)) shared++;
  return shared;
}
