import { structuredPatch } from 'diff';
import { cleanSource } from '../../src/deslop/inspect/fixes.ts';
import { Draft } from '../../src/deslop/inspect/draft.ts';
import type { Rule } from '../../src/deslop/rule.ts';
import { RemovedCode } from '../../src/deslop/scope/new-lines.ts';
import { languageAt } from '../../src/languages/registry.ts';
import { parseSource } from '../../src/languages/parse.ts';
import type { SourceCase } from '../../src/deslop/rules/case-builders.ts';

function hunksBetween(before: string, after: string) {
  return structuredPatch('', '', before, after, '', '', { context: 0 }).hunks.map(({ newStart, lines }) => {
    const marked = (mark: string) => lines.filter((line) => line[0] === mark).map((line) => line.slice(1));
    return { start: newStart, added: marked('+'), removed: marked('-') };
  });
}

/** Enough of the index to find copies. Unused exports are tested in real repositories. */
function filesInMemory(files: Record<string, string>) {
  return {
    textOf: (path) => files[path],
    isNewLine: () => false,
    codeWith: async (keys) => keys.map(() => Object.keys(files)),
    mayHoldOriginal: async () => true,
    mayBeUsedBeyond: async () => true,
    filesWith: async () => [],
  };
}

/** Runs rules on one file as the engine does, with no repository and with every code edit allowed. */
export async function cleanText(
  { path, source, before = '', neighbours = {} }: SourceCase,
  rules: readonly Rule[],
) {
  const hunks = hunksBetween(before, source);
  const removed = new RemovedCode([{ path, before: undefined, after: undefined, isBinary: false, hunks }]);
  const newLines = hunks.flatMap((hunk) => removed.newLinesOf(hunk));
  const sources = Object.entries(neighbours).filter(([name]) => languageAt(name));
  const draft = await Draft.of(
    {
      path,
      text: source,
      encoding: 'utf-8',
      hunks,
      newLines,
      neighbours: [],
      hasManyNeighbours: sources.length > 4,
    },
    {
      neighbours: () => Promise.all(sources.slice(0, 2).map(([name, text]) => parseSource(name, text))),
      projectFile: (name) => neighbours[name],
      otherFiles: filesInMemory(neighbours),
      filesMentioning: async (words) =>
        new Map(
          words.map((word) => [
            word,
            Object.keys(neighbours).filter((name) => new RegExp(`\\b${word}\\b`).test(neighbours[name])),
          ]),
        ),
    },
  );
  if (!(draft instanceof Draft)) throw new Error(`${path}: ${draft.reason}`);
  return cleanSource(draft, { rules });
}
