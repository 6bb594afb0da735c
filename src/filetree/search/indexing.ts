import { isTestPath } from '../../conventions/tests.ts';
import { testTitles } from '../outline/tests.ts';
import { outlineOf } from '../outline/index.ts';
import type { FileContent } from '../files/content.ts';
import { reasonToSkip } from '../files/listing.ts';
import { hashWord } from '../files/similarity.ts';
import { INDEXED_CHARACTERS, MOST_COUNTED, SYMBOL, type IndexedText } from './cache.ts';
import type { Tokenizer } from './terms.ts';

export function indexContent(path: string, content: FileContent, tokenizer: Tokenizer): IndexedText {
  const text = content.kind === 'text' ? content.text.slice(0, INDEXED_CHARACTERS) : '';
  const terms = tokenizer.terms(text);
  const counted = new Map<string, number>();
  for (const term of terms) counted.set(term, Math.min((counted.get(term) ?? 0) + 1, MOST_COUNTED));
  const { declarations, topics } = outlineOf(path, text);
  const symbols = [
    ...declarations.map(({ name }) => name),
    ...(isTestPath(path) ? testTitles(text).suites : []),
    ...topics,
  ];
  for (const term of tokenizer.terms(symbols.join(' '))) counted.set(term, (counted.get(term) ?? 1) | SYMBOL);

  // Packed into one number each, the pairs sort without a comparison function.
  const packed = Float64Array.from(counted, ([term, count]) => hashWord(term) * 256 + count).sort();
  return {
    start: 0,
    end: packed.length,
    hashes: new Uint32Array(packed.map((pair) => pair / 256)),
    counts: new Uint8Array(packed),
    length: reasonToSkip(content) ? -1 : terms.length,
  };
}
