import { structuredPatch } from 'diff';
import { patchHeader } from './paths.ts';

function hunkRange(start: number, count: number): string {
  return `${count === 0 ? start - 1 : start},${count}`;
}

/** A patch that `git apply` accepts; empty when nothing differs. */
export function unifiedDiff(path: string, before: string, after: string): string {
  if (before === after) return '';
  const hunks = structuredPatch(path, path, before, after, '', '', { context: 3 }).hunks.flatMap((hunk) => [
    `@@ -${hunkRange(hunk.oldStart, hunk.oldLines)} +${hunkRange(hunk.newStart, hunk.newLines)} @@`,
    ...hunk.lines,
  ]);
  return patchHeader(path) + [...hunks, ''].join('\n');
}
