import type { Repository } from '../../git/repository.ts';
import { Ledger } from '../../workspace/ledger.ts';

/** One blob's terms, by hash and in order, so that a query needs no index to be loaded or built. */
export interface IndexedText {
  /** Documents from the cache share their arrays, and each has its part from `start` to `end`. */
  start: number;
  end: number;
  hashes: Uint32Array;
  /** For each term: how often the text has it, and `SYMBOL` if a declared name or a heading does. */
  counts: Uint8Array;
  /** In terms, with repeats. Below zero for content that is not text. */
  length: number;
}

export const INDEXED_CHARACTERS = 400_000;
export const SYMBOL = 0x80;
export const MOST_COUNTED = SYMBOL - 1;

// Change the name with the layout, the tokenizer or the hash.
const CACHE = 'v2/search.bin';
const WORD = Uint32Array.BYTES_PER_ELEMENT;

// The layout: three sizes; each document's number of terms; their lengths; all hashes; all counts; the keys.

/** By the key of each blob. A damaged cache is an empty one. */
export function readCache(repository: Repository): Map<string, IndexedText> {
  const documents = new Map<string, IndexedText>();
  const stored = new Ledger(repository, 'filetree').readBytes(CACHE);
  if (!stored || stored.length < 3 * WORD) return documents;
  const { buffer, byteOffset } = stored.byteOffset % WORD === 0 ? stored : new Uint8Array(stored);
  const [count = 0, terms = 0, keyBytes = 0] = new Uint32Array(buffer, byteOffset, 3);
  const numbers = 3 + 2 * count + terms;
  if (stored.length !== numbers * WORD + terms + keyBytes) return documents;

  const table = new Int32Array(buffer, byteOffset + 3 * WORD, 2 * count);
  const hashes = new Uint32Array(buffer, byteOffset + (3 + 2 * count) * WORD, terms);
  const counts = new Uint8Array(buffer, byteOffset + numbers * WORD, terms);
  const keys = stored.toString('utf8', stored.length - keyBytes).split('\0', count);
  let start = 0;
  keys.forEach((key, at) => {
    const end = start + (table[at] ?? 0);
    documents.set(key, { start, end, hashes, counts, length: table[count + at] ?? 0 });
    start = end;
  });
  return documents;
}

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer {
  return Buffer.from(buffer, byteOffset, byteLength);
}

export function writeCache(repository: Repository, documents: ReadonlyMap<string, IndexedText>): void {
  const all = [...documents.values()];
  const keys = Buffer.from([...documents.keys()].join('\0'));
  const sizes = all.map(({ start, end }) => end - start);
  const head = [
    all.length,
    sizes.reduce((sum, size) => sum + size, 0),
    keys.length,
    ...sizes,
    ...all.map(({ length }) => length),
  ];
  const parts = [
    Int32Array.from(head),
    ...all.map(({ hashes, start, end }) => hashes.subarray(start, end)),
    ...all.map(({ counts, start, end }) => counts.subarray(start, end)),
    keys,
  ];
  new Ledger(repository, 'filetree').writeBytes(CACHE, Buffer.concat(parts.map(bytesOf)));
}
