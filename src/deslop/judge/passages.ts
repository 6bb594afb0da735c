import { sha256 } from '../../core/hash.ts';
import type { Finding } from '../inspect/fixes.ts';
import type { Target } from '../scope/targets.ts';

/** The lines that one question covers: a hunk, or a part of a long one. */
export interface Passage {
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

export function passagesOf(target: Target): Passage[] {
  const lines = linesOf(target);
  const runs: { line: number; endLine: number; size: number }[] = [];
  for (const line of target.newLines) {
    const text = lines[line - 1] ?? '';
    if (text.trim() === '') continue;
    const run = runs.at(-1);
    // A long hunk is cut after a blank line, where a comment is least likely to lose its code.
    const limit = lines[line - 2]?.trim() === '' ? LONG_PASSAGE_CHARACTERS : LONGEST_PASSAGE_CHARACTERS;
    if (run && line - run.endLine - 1 <= MOST_LINES_BETWEEN && run.size < limit) {
      run.size += lines.slice(run.endLine, line).join('\n').length + 1;
      run.endLine = line;
    } else {
      runs.push({ line, endLine: line, size: text.length });
    }
  }
  const idOf = idMaker(target.path);
  return runs.map(({ line, endLine }) => ({
    id: idOf(lines.slice(line - 1, endLine).join('\n')),
    line,
    endLine,
  }));
}

/** The built-in findings that start in a passage, with ids that are unique within it. */
export function findingsIn(passage: Passage, findings: readonly Finding[]): (Finding & { id: string })[] {
  const idOf = idMaker(passage.id);
  return findings
    .filter(({ line }) => line >= passage.line && line <= passage.endLine)
    .map((finding) => ({
      ...finding,
      id: idOf(`${finding.rule} ${finding.line - passage.line}`).slice(0, 6),
    }));
}
