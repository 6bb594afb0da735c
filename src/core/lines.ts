import type { Span } from './edits.ts';

/** The number of leading items for which `holds` is true, given that it turns false only once. */
export function countWhile<T>(items: ArrayLike<T>, holds: (item: T) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(items[middle] as T)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Lines as git counts them: numbered from 1 and ended by LF. */
export class Lines {
  readonly #text: string;
  readonly #starts: number[] = [0];

  constructor(text: string) {
    this.#text = text;
    for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) this.#starts.push(at + 1);
  }

  /** A final line ending starts no further line. */
  get count(): number {
    return this.#starts.at(-1) === this.#text.length ? this.#starts.length - 1 : this.#starts.length;
  }

  lineAt(offset: number): number {
    return countWhile(this.#starts, (start) => start <= offset);
  }

  /** The line of the span's last character. */
  lastLineOf(span: Span): number {
    return this.lineAt(Math.max(span.start, span.end - 1));
  }

  /** Past the last line, the end of the text. */
  startOf(line: number): number {
    return this.#starts[Math.max(line, 1) - 1] ?? this.#text.length;
  }

  /** The offset before the line ending. */
  endOf(line: number): number {
    const next = this.#starts[line];
    if (next === undefined) return this.#text.length;
    return Math.max(this.#text[next - 2] === '\r' ? next - 2 : next - 1, 0);
  }

  /** The line without its ending; empty outside the text. */
  textOf(line: number): string {
    return this.#text.slice(this.startOf(line), this.endOf(line));
  }

  /** Whole lines, with the last one's ending. */
  spanOf(first: number, last = first): Span {
    return { start: this.startOf(first), end: this.startOf(last + 1) };
  }

  indentOf(line: number): string {
    return /^[ \t]*/.exec(this.textOf(line))?.[0] ?? '';
  }

  isBlank(line: number): boolean {
    return this.textOf(line).trim() === '';
  }
}
