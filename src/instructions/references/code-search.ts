import { isVendoredPath } from '../../conventions/vendored.ts';
import { isMinifiedPath } from '../../conventions/generated.ts';
import { addTo } from '../../core/groups.ts';
import type { Tree } from '../files/tree.ts';
import { keepsAlive, rankAt, spellingsOf, type Rank } from './declarations.ts';
import { wordFinder } from './word-finder.ts';

const NOT_CODE =
  /\.(?:mdx?|mdc|markdown|rst|adoc|txt|lock|sum|map|snap|log|patch|diff|bak|backup|orig|jsonl|csv|svg|png|jpe?g|gif|ico|webp|pdf|woff2?|ttf|mp[34]|wav|zip|gz|jar|wasm|bin)$|[.-]lock\.\w+$|(?:^|\/)(?:CHANGE(?:LOG|S)|FILETREE|LICEN[CS]E)[^/]*$|rules$/;
const FILES_AT_ONCE = 400;

/** Source and settings, as against documents, data and other people's code. */
export function isCode(path: string): boolean {
  return (
    (!NOT_CODE.test(path) || path.endsWith('CMakeLists.txt')) &&
    !isVendoredPath(path) &&
    !isMinifiedPath(path)
  );
}

interface Occurrence {
  name: string;
  /** The spelling of the name that stands at `offset`. */
  word: string;
  offset: number;
}

/** Returns a function that finds each whole word of a text by which code may hold one of the names. */
function occurrenceFinder(names: Iterable<string>): (text: string) => Generator<Occurrence> {
  const byWord = new Map<string, string[]>();
  for (const name of names) for (const word of spellingsOf(name)) addTo(byWord, word, name);
  const wordsIn = wordFinder(byWord.keys());
  return function* (text) {
    for (const [word, offset] of wordsIn(text))
      for (const name of byWord.get(word) ?? []) yield { name, word, offset };
  };
}

export interface Declaration {
  offset: number;
  rank: Rank;
}

/** Returns a function that tells where a text declares each of the names. */
export function declarationFinder(names: Iterable<string>): (text: string) => Map<string, Declaration> {
  const occurrencesIn = occurrenceFinder(names);
  return (text) => {
    const found = new Map<string, Declaration>();
    for (const { name, word, offset } of occurrencesIn(text)) {
      const rank = found.get(name)?.rank === 'major' ? undefined : rankAt(name, text, word, offset);
      if (rank && rank !== found.get(name)?.rank) found.set(name, { offset, rank });
    }
    return found;
  };
}

/** The names that no code among the `files` holds. They are read in order, and only until every name is found. */
export async function findAbsent(
  tree: Tree,
  names: Iterable<string>,
  files: readonly string[] = tree.files,
): Promise<Set<string>> {
  const absent = new Set(names);
  const paths = [...new Set(files)].filter(isCode);
  for (let from = 0; from < paths.length && absent.size > 0; from += FILES_AT_ONCE) {
    const occurrencesIn = occurrenceFinder(absent);
    for (const bytes of (await tree.read(paths.slice(from, from + FILES_AT_ONCE))).values()) {
      const text = bytes.toString(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf16le' : 'latin1');
      for (const { name, word, offset } of occurrencesIn(text))
        if (absent.has(name) && keepsAlive(name, text, word, offset)) absent.delete(name);
    }
  }
  return absent;
}
