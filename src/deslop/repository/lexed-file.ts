import type { Span } from '../../core/edits.ts';
import { countWhile, Lines } from '../../core/lines.ts';
import type { OtherFiles } from '../rule.ts';
import { reasonFromPath, reasonFromText } from '../scope/exclusions.ts';
import { isTestPath } from '../../conventions/tests.ts';
import { lexerFor, type Lexer, type Tokens } from './tokens.ts';

export interface NamedFunction extends Span {
  name: string;
}

/** Positions of tokens. `to` is past the last. */
export interface Range {
  from: number;
  to: number;
}

/** A file as the lexer sees it. */
export class LexedFile {
  readonly path: string;
  readonly text: string;
  readonly lexer: Lexer;
  readonly tokens: Tokens;
  #lines: Lines | undefined;
  #functions: NamedFunction[] | undefined;
  #testsStart: number | undefined;

  constructor(path: string, text: string, lexer: Lexer) {
    this.path = path;
    this.text = text;
    this.lexer = lexer;
    this.tokens = lexer.read(text);
  }

  get lines(): Lines {
    return (this.#lines ??= new Lines(this.text));
  }

  rangeOf({ start, end }: Span): Range {
    const { starts } = this.tokens;
    return { from: countWhile(starts, (at) => at < start), to: countWhile(starts, (at) => at < end) };
  }

  spanOf({ from, to }: Range): Span {
    const { starts, texts } = this.tokens;
    return { start: starts[from] ?? 0, end: (starts[to - 1] ?? 0) + (texts[to - 1]?.length ?? 0) };
  }

  isInTests(offset: number): boolean {
    this.#testsStart ??= isTestPath(this.path)
      ? 0
      : (this.lexer.language.testsStart?.(this.text) ?? Infinity);
    return offset >= this.#testsStart;
  }

  /** With no tree to go by, a function ends where the indentation comes back to that of its head. */
  get functions(): readonly NamedFunction[] {
    return (this.#functions ??= this.lexer.functionHeads(this.text).map(({ name, start, indent }) => {
      const outdented = new RegExp(
        String.raw`\n[ \t]{0,${indent}}(?:\}(?![:,)].*[{>(]\r?\n)|(?=[^\s)\]{}>#/])(?!where\b))`,
        'g',
      );
      outdented.lastIndex = start;
      return { name, start, end: outdented.test(this.text) ? outdented.lastIndex : this.text.length };
    }));
  }

  functionAround(offset: number): NamedFunction | undefined {
    const { functions } = this;
    let at = countWhile(functions, ({ start }) => start <= offset) - 1;
    while ((functions[at]?.end ?? Infinity) <= offset) at--;
    return functions[at];
  }
}

const MOST_KEPT_FILES = 40;
const kept = new WeakMap<OtherFiles, Map<string, LexedFile>>();

/** Another file whose functions `own` could call. Generated and vendored code is left out. */
export async function lexedBeside(
  own: LexedFile,
  others: OtherFiles,
  path: string,
): Promise<LexedFile | undefined> {
  if ((await lexerFor(path)) !== own.lexer || reasonFromPath(path)) return undefined;
  const files = kept.get(others) ?? new Map<string, LexedFile>();
  kept.set(others, files);
  const text = files.has(path) ? undefined : others.textOf(path);
  if (text !== undefined && !reasonFromText(text)) {
    if (files.size >= MOST_KEPT_FILES) files.delete(files.keys().next().value ?? '');
    files.set(path, new LexedFile(path, text, own.lexer));
  }
  return files.get(path);
}
