import { fingerprintAt, FINGERPRINT_TOKENS } from '../../repository/keys.ts';
import type { LexedFile, Range } from '../../repository/lexed-file.ts';
import type { OtherFiles } from '../../rule.ts';

/** The start of a new statement, from which a search for the same tokens sets out. */
export interface Seed extends Range {
  fingerprint: number;
  /** The body of the function that holds it. */
  body: Range;
}

/** Tokens of the changed file that have the same shapes as those `shift` positions further on in `original`. */
export interface Repeat extends Range {
  original: LexedFile;
  shift: number;
}

/** A fingerprint in more files than this is an idiom, and points to none of them. */
const MOST_FILES = 60;
/** How many files are read for one statement, and how many places in each. */
const FILES_PER_SEED = 2;
const PLACES_PER_SEED = 12;

interface Streak extends Range {
  path: string;
  rarity: number;
  seeds: number[];
}

/** The files that hold the fingerprints of enough statements in a row to be worth reading. */
export async function likelyOriginals(
  own: LexedFile,
  seeds: readonly Seed[],
  others: OtherFiles,
  fewestTokens: number,
): Promise<string[]> {
  const holders = await others.codeWith(
    seeds.map(({ fingerprint }) => fingerprint),
    MOST_FILES,
    own.path,
  );
  const streaks: Streak[] = [];
  let open = new Map<string, Streak>();
  let runsFrom: number | undefined;
  seeds.forEach(({ from, to, body }, at) => {
    const paths = holders[at];
    runsFrom ??= from;
    // A fingerprint that runs past the function's end depends on what follows, so its absence shows nothing.
    const isTelling = paths !== undefined && from + FINGERPRINT_TOKENS <= body.to;
    const next = isTelling ? new Map<string, Streak>() : open;
    for (const path of paths ?? []) {
      const streak = open.get(path) ?? { path, from: runsFrom, to, rarity: 0, seeds: [] };
      if (streak.seeds.push(at) === 1) streaks.push(streak);
      streak.rarity += Math.log((2 * MOST_FILES) / (paths?.length ?? 1));
      next.set(path, streak);
    }
    for (const streak of next.values()) streak.to = to;
    const isLast = seeds[at + 1]?.from !== to;
    open = isLast ? new Map() : next;
    if (isLast || isTelling) runsFrom = undefined;
  });

  const coversBody = ({ from, to, seeds: [first = 0] }: Streak): boolean =>
    from <= (seeds[first]?.body.from ?? 0) && to >= (seeds[first]?.body.to ?? 0);
  const claims = seeds.map(() => 0);
  const chosen = new Set<string>();
  for (const streak of streaks.sort((a, b) => b.rarity - a.rarity)) {
    if (streak.to - streak.from < fewestTokens && !coversBody(streak)) continue;
    if (streak.seeds.every((at) => (claims[at] ?? 0) >= FILES_PER_SEED)) continue;
    if (!(await others.mayHoldOriginal(streak.path, own.path))) continue;
    for (const at of streak.seeds) claims[at] = (claims[at] ?? 0) + 1;
    chosen.add(streak.path);
  }
  return [...chosen];
}

/** Extends each match of a fingerprint in both directions, as far as the shapes agree within the function. */
export function repeatsOf(own: LexedFile, seeds: readonly Seed[], original: LexedFile): Repeat[] {
  const places = new Map(seeds.map(({ fingerprint }) => [fingerprint, [] as number[]]));
  for (const position of original.tokens.openers) {
    const known = places.get(fingerprintAt(original.tokens, position));
    if (known && known.length < PLACES_PER_SEED) known.push(position);
  }
  const [ours, theirs] = [own.tokens.shapes, original.tokens.shapes];
  const reached = new Map<number, number>();
  const repeats: Repeat[] = [];
  for (const seed of seeds) {
    for (const place of places.get(seed.fingerprint) ?? []) {
      const shift = place - seed.from;
      if ((original === own && shift === 0) || seed.from < (reached.get(shift) ?? 0)) continue;
      let [from, to] = [seed.from, seed.from];
      while (from > seed.body.from && ours[from - 1] === theirs[from - 1 + shift]) from--;
      while (to < seed.body.to && ours[to] === theirs[to + shift]) to++;
      reached.set(shift, to);
      repeats.push({ from, to, original, shift });
    }
  }
  return repeats;
}
