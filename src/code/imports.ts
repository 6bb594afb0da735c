import { sortSpans, type Span } from '../core/edits.ts';
import { namesInMarkup } from '../syntax/source.ts';
import type { Code } from './code.ts';

/** Every word outside the imports. Comments and strings count: type comments, doc links and pragmas use names. */
export function wordsOutside({ source }: Code, imports: readonly Span[]): Set<string> {
  const { text } = source;
  const spans = sortSpans(imports);
  const parts = spans.map(({ start }, index) => text.slice(spans[index - 1]?.end ?? 0, start));
  const rest = [...parts, text.slice(spans.at(-1)?.end ?? 0)].join(' ');
  return new Set([...(rest.match(/\w+/g) ?? []), ...namesInMarkup(source)]);
}

/** A name with other characters is split by `wordsOutside`, and so is never called unused. */
export function isUnused(name: string, words: ReadonlySet<string>): boolean {
  return /^[A-Za-z]\w*$/.test(name) && !words.has(name);
}
