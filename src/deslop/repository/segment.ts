import { closeSync, openSync, readSync } from 'node:fs';
import { countWhile } from '../../core/lines.ts';

// A segment is one file of the index, written once. It maps keys to the files that hold them, and a lookup reads
// only a few kilobytes of it. Its parts, in order:
//   postings  one double for each pair of a key and a file: key * FILE_SLOTS + the file's number, ascending
//   fences    the first posting of each block
//   offsets   where each entry starts, and where the last one ends
//   entries   "BLOB PATH\0" for each file

const FILE_SLOTS = 2 ** 22;
const BLOCK = 256;

export interface SegmentSize {
  postings: number;
  files: number;
  bytes: number;
}

type Read = (offset: number, length: number) => Buffer<ArrayBuffer>;

function doubles({ buffer, byteOffset, length }: Buffer): Float64Array {
  return new Float64Array(buffer, byteOffset, length / 8);
}

function encode(postings: Float64Array, entries: readonly string[]): Segment {
  const fences = Float64Array.from(
    { length: Math.ceil(postings.length / BLOCK) },
    (_, at) => postings[at * BLOCK] ?? 0,
  );
  const offsets = new Uint32Array(entries.length + 1);
  entries.forEach((entry, at) => (offsets[at + 1] = (offsets[at] ?? 0) + Buffer.byteLength(entry) + 1));
  const numbers = [postings, fences, offsets].map(({ buffer, byteLength }) =>
    Buffer.from(buffer, 0, byteLength),
  );
  const bytes = Buffer.concat([...numbers, Buffer.from(`${entries.join('\0')}\0`)]);
  return new Segment({ postings: postings.length, files: entries.length, bytes: bytes.length }, bytes);
}

export class SegmentBuilder {
  readonly #entries: string[] = [];
  #postings = new Float64Array(4096);
  #count = 0;

  get postings(): number {
    return this.#count;
  }

  get isEmpty(): boolean {
    return this.#entries.length === 0;
  }

  add(entry: string, keys: ReadonlySet<number>): void {
    if (this.#count + keys.size > this.#postings.length) {
      const larger = new Float64Array(2 * (this.#count + keys.size));
      larger.set(this.#postings);
      this.#postings = larger;
    }
    for (const key of keys) this.#postings[this.#count++] = key * FILE_SLOTS + this.#entries.length;
    this.#entries.push(entry);
  }

  finish(): Segment {
    return encode(this.#postings.subarray(0, this.#count).toSorted(), this.#entries);
  }
}

export class Segment {
  readonly size: SegmentSize;
  /** Its bytes, or the file that holds them. */
  readonly content: Buffer | string;
  #fences: Float64Array | undefined;

  constructor(size: SegmentSize, content: Buffer | string) {
    this.size = size;
    this.content = content;
  }

  /** Keeps no file open between lookups, since a library has no moment at which to close it. */
  #reading<T>(work: (read: Read) => T): T {
    const { content } = this;
    const descriptor = typeof content === 'string' ? openSync(content, 'r') : -1;
    try {
      return work((offset, length) => {
        const part = Buffer.allocUnsafe(length).fill(0);
        if (typeof content === 'string') readSync(descriptor, part, 0, length, offset);
        else content.copy(part, 0, offset, offset + length);
        return part;
      });
    } finally {
      if (descriptor >= 0) closeSync(descriptor);
    }
  }

  get #offsetsStart(): number {
    return 8 * (this.size.postings + Math.ceil(this.size.postings / BLOCK));
  }

  get #entriesStart(): number {
    return this.#offsetsStart + 4 * (this.size.files + 1);
  }

  /** For each key, the numbers of the files that hold it, or undefined if they are far more than `most`. */
  find(keys: readonly number[], most: number): (number[] | undefined)[] {
    const { postings } = this.size;
    return this.#reading((read) => {
      const fences = (this.#fences ??= doubles(read(8 * postings, this.#offsetsStart - 8 * postings)));
      return keys.map((key) => {
        const [low, high] = [key * FILE_SLOTS, (key + 1) * FILE_SLOTS];
        const start = BLOCK * Math.max(countWhile(fences, (fence) => fence < low) - 1, 0);
        const end = Math.min(BLOCK * countWhile(fences, (fence) => fence < high), postings);
        if (end - start > most + 2 * BLOCK) return undefined;
        const block = doubles(read(8 * start, 8 * (end - start)));
        const files: number[] = [];
        for (let at = countWhile(block, (posting) => posting < low); (block[at] ?? high) < high; at++)
          files.push((block[at] as number) - low);
        return files;
      });
    });
  }

  entriesAt(files: readonly number[]): string[] {
    return this.#reading((read) =>
      files.map((file) => {
        const offsets = read(this.#offsetsStart + 4 * file, 8);
        const [start = 0, end = 1] = new Uint32Array(offsets.buffer, offsets.byteOffset, 2);
        return read(this.#entriesStart + start, end - start - 1).toString();
      }),
    );
  }

  /** Its first and last bytes. They differ if the file was cut short, or a crash left it unwritten. */
  seal(): string {
    return this.#reading((read) =>
      [0, this.size.bytes - 8].map((offset) => read(offset, 8).toString('hex')).join(''),
    );
  }

  entries(): string[] {
    const start = this.#entriesStart;
    return this.#reading((read) =>
      read(start, this.size.bytes - start - 1)
        .toString()
        .split('\0'),
    );
  }

  #postings(): Float64Array {
    return this.#reading((read) => doubles(read(0, 8 * this.size.postings)));
  }

  mergedWith(later: Segment): Segment {
    const [first, second, shift] = [this.#postings(), later.#postings(), this.size.files];
    const merged = new Float64Array(first.length + second.length);
    for (let at = 0, left = 0, right = 0; at < merged.length; at++) {
      const one = left < first.length ? (first[left] as number) : Infinity;
      const other = right < second.length ? (second[right] as number) + shift : Infinity;
      merged[at] = Math.min(one, other);
      if (one <= other) left++;
      else right++;
    }
    return encode(merged, [...this.entries(), ...later.entries()]);
  }
}
