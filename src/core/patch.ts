import { structuredPatch } from 'diff';
import { quotePath } from './paths.ts';

function hunkRange(start: number, count: number): string {
  return `${count === 0 ? start - 1 : start},${count}`;
}

/** A patch that `git apply` accepts; empty when nothing differs. */
export function unifiedDiff(path: string, before: string, after: string): string {
  if (before === after) return '';
  const from = quotePath(`a/${path}`);
  const to = quotePath(`b/${path}`);
  // Git ends a name that holds a space with a tab.
  const tab = path.includes(' ') ? '\t' : '';
  const hunks = structuredPatch(from, to, before, after, '', '', { context: 3 }).hunks.flatMap((hunk) => [
    `@@ -${hunkRange(hunk.oldStart, hunk.oldLines)} +${hunkRange(hunk.newStart, hunk.newLines)} @@`,
    ...hunk.lines,
  ]);
  return [`diff --git ${from} ${to}`, `--- ${from}${tab}`, `+++ ${to}${tab}`, ...hunks, ''].join('\n');
}
