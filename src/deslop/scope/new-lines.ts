import { readFileIfPresent } from '../../core/files.ts';
import type { FileDiff, Hunk } from '../../git/parse-patch.ts';
import type { Repository } from '../../git/repository.ts';
import { readScopeDiff, type ScopeComparison } from './diff.ts';

// Git's own threshold for showing a block as moved. Anything shorter matches by chance.
const MOVED_BLOCK_LETTERS = 20;
// Bounds the search on a line that was removed all over the diff.
const MOST_CANDIDATES = 16;

/** The removed lines of a whole diff, to recognise code that only moved or was indented anew. */
export class RemovedCode {
  readonly #lines: (string | undefined)[] = [];
  readonly #positions = new Map<string, number[]>();

  constructor(diffs: readonly FileDiff[]) {
    for (const { removed } of diffs.flatMap(({ hunks }) => hunks)) {
      for (const line of removed) this.#add(line.trim());
      this.#lines.push(undefined);
    }
  }

  #add(line: string): void {
    if (line === '') return;
    const positions = this.#positions.get(line) ?? [];
    if (positions.length < MOST_CANDIDATES) positions.push(this.#lines.length);
    this.#positions.set(line, positions);
    this.#lines.push(line);
  }

  /** How many lines from `start` were removed together somewhere. */
  #runLength(added: readonly string[], start: number): number {
    let longest = 0;
    for (const position of this.#positions.get(added[start] ?? '') ?? []) {
      let length = 0;
      while (start + length < added.length && added[start + length] === this.#lines[position + length])
        length++;
      longest = Math.max(longest, length);
    }
    return longest;
  }

  /** The line numbers of a hunk that are new, not moved. */
  newLinesOf({ start, added, removed }: Hunk): number[] {
    const filled = added.flatMap((line, at) => (line.trim() ? [{ text: line.trim(), at }] : []));
    const texts = filled.map(({ text }) => text);
    const replaced = new Set(removed.map((line) => line.trim()));
    const moved = new Set<number>();
    for (let first = 0; first < filled.length;) {
      const length = this.#runLength(texts, first);
      const block = texts.slice(first, first + length);
      const letters = block.join('').replace(/[^\p{L}\p{N}]/gu, '').length;
      const stayedInPlace = letters > 0 && block.every((text) => replaced.has(text));
      if (letters >= MOVED_BLOCK_LETTERS || stayedInPlace || (length > 0 && length === filled.length)) {
        for (let at = filled[first]?.at ?? 0; at <= (filled[first + length - 1]?.at ?? -1); at++)
          moved.add(at);
        first += length;
      } else {
        first++;
      }
    }
    return added.flatMap((_, at) => (moved.has(at) ? [] : [start + at]));
  }
}

const INCOMING_HEADS = ['MERGE_HEAD', 'CHERRY_PICK_HEAD'];

function incomingCommits({ gitDir }: Repository): string[] {
  const merged = INCOMING_HEADS.flatMap(
    (name) => readFileIfPresent(gitDir, name)?.toString().match(/^\w+/gm) ?? [],
  );
  const reverted = readFileIfPresent(gitDir, 'REVERT_HEAD')?.toString().trim();
  return reverted ? [...merged, `${reverted}^`] : merged;
}

/** While a merge, cherry-pick or revert is being concluded, a line that it brings in is not the user's. */
export async function ownLineFilter(
  repository: Repository,
  comparison: ScopeComparison,
): Promise<(path: string, line: number) => boolean> {
  const mayHoldThem = comparison.kind === 'staged' || (comparison.kind === 'disk' && !comparison.isWhole);
  if (!mayHoldThem) return () => true;
  const absentFromEach = await Promise.all(
    incomingCommits(repository).map(async (from) => {
      const diffs = await readScopeDiff(repository, { ...comparison, from });
      const linesOf = (hunks: Hunk[]): number[] =>
        hunks.flatMap(({ start, added }) => added.map((_, at) => start + at));
      return new Map(diffs.map(({ path, hunks }) => [path, new Set(linesOf(hunks))]));
    }),
  );
  return (path, line) => absentFromEach.every((absent) => absent.get(path)?.has(line));
}
