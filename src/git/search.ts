import { decodePath } from '../core/paths.ts';
import { gitFailure, tryGit, type GitSite } from './run.ts';

async function grep(site: GitSite, layer: string, words: readonly string[]): Promise<string[][]> {
  const options = [
    '-I',
    '-z',
    '-o',
    '-w',
    '-F',
    '--no-color',
    '--no-line-number',
    '--no-column',
    '--no-recurse-submodules',
  ];
  const result = await tryGit(site, ['grep', layer, ...options, '-f', '-'], words.join('\n'));
  if (result.status !== 0 && result.status !== 1) throw gitFailure('grep', result);
  return Array.from(decodePath(result.stdout).matchAll(/([^\0]+)\0(.*)\n/g), (match) => match.slice(1));
}

/** For each word, the files that hold it as a whole word: in the index, in the worktree, or untracked. */
export async function searchWords(site: GitSite, words: readonly string[]): Promise<Map<string, string[]>> {
  const matches = await Promise.all(['--cached', '--untracked'].map((layer) => grep(site, layer, words)));
  const holders = new Map(words.map((word) => [word, new Set<string>()]));
  for (const [path = '', match = ''] of matches.flat()) {
    // Git prints only the longest of overlapping matches, and `a.b` also holds the words `a` and `b`.
    for (const word of [match, ...match.split(/\W+/)]) holders.get(word)?.add(path);
  }
  return new Map(Array.from(holders, ([word, paths]) => [word, [...paths]]));
}
