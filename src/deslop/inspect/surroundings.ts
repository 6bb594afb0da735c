import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { LIMITS } from '../../core/limits.ts';
import { isInside } from '../../core/paths.ts';
import { decodeText } from '../../core/text.ts';
import type { GitSite } from '../../git/run.ts';
import { searchWords } from '../../git/search.ts';
import { parseSource } from '../../languages/parse.ts';
import type { Source, Unparsable } from '../../syntax/source.ts';
import type { Surroundings } from './draft.ts';
import type { Target, TextFile } from '../scope/targets.ts';

// Files come in sorted order, so a folder's neighbours are soon done with.
const MOST_KEPT_TREES = 12;

export function readProjectFile(root: string, path: string): string | undefined {
  const file = resolve(root, path);
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    const isReadable = isInside(root, file) && stats?.isFile() && stats.size <= LIMITS.sourceBytes;
    return isReadable ? decodeText(readFileSync(file))?.text : undefined;
  } catch {
    // Rules probe for many optional files, and one that cannot be read configures no tool either.
    return undefined;
  }
}

interface SurroundingsOptions extends Pick<Surroundings, 'isKept' | 'otherFiles'> {
  /** A quicker way to find a word's files than a search of them all. Undefined where it cannot tell. */
  lookUp?(word: string): Promise<string[] | undefined>;
  /** There is no time for that search, so what `lookUp` cannot tell stays unknown. */
  mayNotSearch?: boolean;
}

/** Shares parsed neighbours and project files among the targets of one run. */
export function surroundingsIn(
  site: GitSite,
  { isKept, otherFiles, lookUp, mayNotSearch }: SurroundingsOptions = {},
): (target: Target) => Surroundings {
  const trees = new Map<string, Promise<Source | Unparsable>>();
  const texts = new Map<string, string | undefined>();

  const parse = ({ path, text }: TextFile): Promise<Source | Unparsable> => {
    const tree = trees.get(path) ?? parseSource(path, text);
    trees.delete(path);
    trees.set(path, tree);
    const [oldest = ''] = trees.keys();
    if (trees.size > MOST_KEPT_TREES) trees.delete(oldest);
    return tree;
  };

  const projectFile = (path: string): string | undefined => {
    if (!texts.has(path)) texts.set(path, readProjectFile(site.root, path));
    return texts.get(path);
  };

  const holders = new Map<string, readonly string[]>();
  const filesMentioning = async (words: readonly string[]): Promise<typeof holders> => {
    const unknown: string[] = [];
    for (const word of new Set(words)) {
      const paths = holders.get(word) ?? (await lookUp?.(word));
      if (paths) holders.set(word, paths);
      else unknown.push(word);
    }
    if (unknown.length > 0 && !mayNotSearch)
      for (const [word, paths] of await searchWords(site, unknown)) holders.set(word, paths);
    return holders;
  };

  return (target) => ({
    isKept,
    otherFiles,
    filesMentioning,
    projectFile,
    neighbours: async () =>
      (await Promise.all(target.neighbours.map(parse))).filter((tree) => tree.family !== 'unparsable'),
  });
}
