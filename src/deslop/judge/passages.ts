import { sha256 } from '../../core/hash.ts';
import type { Finding } from '../inspect/fixes.ts';
import type { Target } from '../scope/targets.ts';
import { cutsIn } from './cuts.ts';

/** The lines that one question covers: a hunk, or a part of a long one. */
export interface HunkPassage {
  /** Follows from the path and the text, so an answer outlives changes elsewhere in the diff. */
  id: string;
  line: number;
  endLine: number;
}

// As in a diff with three lines of context, changes this close form one hunk.
const MOST_LINES_BETWEEN = 6;
const LONG_PASSAGE_CHARACTERS = 5000;
const LONGEST_PASSAGE_CHARACTERS = 9000;

export function linesOf({ text }: Target): string[] {
  return text.split(/\r?\n/);
}

/** Gives equal keys different ids, by their order. */
function idMaker(path: string): (key: string) => string {
  const seen = new Map<string, number>();
  return (key) => {
    const repeat = seen.get(key) ?? 0;
    seen.set(key, repeat + 1);
    return sha256(`${path}\0${repeat}\0${key}`).slice(0, 12);
  };
}

type Lines = Omit<HunkPassage, 'id'>;

/** Adds each part to the one before it, where `joins` says so. */
function joined(parts: readonly Lines[], joins: (last: Lines, part: Lines) => boolean): Lines[] {
  const wholes: Lines[] = [];
  for (const part of parts) {
    const last = wholes.at(-1);
    if (last && joins(last, part)) last.endLine = part.endLine;
    else wholes.push({ ...part });
  }
  return wholes;
}

export async function passagesOf(target: Target): Promise<HunkPassage[]> {
  const lines = linesOf(target);
  const ends = [0];
  for (const text of lines) ends.push((ends.at(-1) ?? 0) + text.length + 1);
  const sizeOf = (first: Lines, last = first): number =>
    (ends[last.endLine] ?? 0) - (ends[first.line - 1] ?? 0);
  const isNear = (last: Lines, part: Lines): boolean => part.line - last.endLine - 1 <= MOST_LINES_BETWEEN;

  const filled = target.newLines
    .filter((line) => lines[line - 1]?.trim())
    .map((line) => ({ line, endLine: line }));
  let runs = joined(filled, isNear);
  if (runs.some((run) => sizeOf(run) > LONG_PASSAGE_CHARACTERS)) {
    const mayCutAt = await cutsIn(target);
    runs = joined(
      joined(filled, (last, part) => isNear(last, part) && !mayCutAt(part.line)),
      (last, part) =>
        isNear(last, part) &&
        sizeOf(last) < LONG_PASSAGE_CHARACTERS &&
        sizeOf(last, part) <= LONGEST_PASSAGE_CHARACTERS,
    );
  }
  const idOf = idMaker(target.path);
  return runs.map(({ line, endLine }) => ({
    id: idOf(lines.slice(line - 1, endLine).join('\n')),
    line,
    endLine,
  }));
}

/** The built-in findings that start in a passage, with ids that are unique within it. */
export function findingsIn(passage: HunkPassage, findings: readonly Finding[]): (Finding & { id: string })[] {
  const idOf = idMaker(passage.id);
  return findings
    .filter(({ line }) => line >= passage.line && line <= passage.endLine)
    .map((finding) => ({
      ...finding,
      id: idOf(`${finding.rule} ${finding.line - passage.line}`).slice(0, 6),
    }));
}
