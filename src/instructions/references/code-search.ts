import { isVendoredPath } from '../../conventions/vendored.ts';
import { isMinifiedPath } from '../../conventions/generated.ts';
import type { Tree } from '../files/tree.ts';

const NOT_CODE =
  /\.(?:mdx?|mdc|markdown|rst|adoc|txt|lock|sum|map|snap|log|patch|diff|jsonl|csv|svg|png|jpe?g|gif|ico|webp|pdf|woff2?|ttf|mp[34]|wav|zip|gz|jar|wasm|bin)$|[.-]lock\.\w+$|(?:^|\/)(?:CHANGE(?:LOG|S)|FILETREE|LICEN[CS]E)[^/]*$|rules$/;
const COMMENT_LINE = /^\s*(?:\/\/|\/\*|\*(?:\s|$)|#+\s|--\s|<!--)/;
const FILES_AT_ONCE = 400;
const LOOK_BACK = 200;

/** Source and settings, as against documents, data and other people's code. */
export function isCode(path: string): boolean {
  return (
    (!NOT_CODE.test(path) || path.endsWith('CMakeLists.txt')) &&
    !isVendoredPath(path) &&
    !isMinifiedPath(path)
  );
}

/** Matches any of the words whole. Each must consist of word characters and hyphens. */
export function wordPattern(words: Iterable<string>): RegExp {
  return new RegExp(`\\b(?:${[...words].sort((a, b) => b.length - a.length).join('|')})\\b`, 'g');
}

export function isInComment(text: string, offset: number): boolean {
  const before = text.slice(Math.max(offset - LOOK_BACK, 0), offset);
  const line = before.slice(before.lastIndexOf('\n') + 1);
  return COMMENT_LINE.test(line) || /^[^"'`]*\s(?:\/\/|#) /.test(line);
}

/** The names that no code of the tree spells in any of their `spellings`. A comment that lingers does not count. */
export async function findAbsent(
  tree: Tree,
  spellings: ReadonlyMap<string, readonly string[]>,
  likeliest: readonly string[] = [],
): Promise<Set<string>> {
  const absent = new Set(spellings.keys());
  const paths = [...new Set([...likeliest, ...tree.files])].filter(isCode);
  for (let from = 0; from < paths.length && absent.size > 0; from += FILES_AT_ONCE) {
    const words = new Set([...absent].flatMap((name) => spellings.get(name) ?? []));
    const pattern = wordPattern(words);
    for (const bytes of (await tree.read(paths.slice(from, from + FILES_AT_ONCE))).values()) {
      const text = bytes.toString(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf16le' : 'latin1');
      for (const { 0: word, index } of text.matchAll(pattern))
        if (words.has(word) && !isInComment(text, index)) words.delete(word);
    }
    for (const name of absent) if (spellings.get(name)?.some((word) => !words.has(word))) absent.delete(name);
  }
  return absent;
}
