import type { Span } from '../../core/edits.ts';
import { textOf, type Source } from '../../syntax/source.ts';
import { ancestorOf } from '../../syntax/tree-nodes.ts';
import { defineTrait, suspect, type Usage } from './trait.ts';

/** A string that holds a quote chose its own by need, and one in triple quotes had no choice. */
function usagesOf(source: Source, strings: readonly Span[]): Usage[] {
  return strings.flatMap((string) => {
    const quote = /^[a-z]*(['"])[^'"\n]*\1$/i.exec(textOf(source, string))?.[1];
    return quote ? [suspect(string, quote === '"' ? 'double quotes' : 'single quotes')] : [];
  });
}

export const QUOTES = defineTrait(
  {
    // JSX attributes have a convention of their own.
    script: (source) =>
      usagesOf(source, [
        ...source.nodes('StringLiteral').filter(({ parent }) => parent?.type !== 'JSXAttribute'),
        ...source.nodes('DirectiveLiteral'),
      ]),
    // Before Python 3.12 a string inside an f-string must take the other quotes.
    python: (source) =>
      usagesOf(
        source,
        source.nodes('string').filter((string) => !ancestorOf(string, 'interpolation')),
      ),
  },
  {
    least: 3,
    rewrite: (source, usages) =>
      usages.flatMap(({ start, end }) => {
        const text = textOf(source, { start, end });
        const other = text.endsWith('"') ? "'" : '"';
        // Next to another string, an empty one would open triple quotes.
        if (source.text[start - 1] === other || source.text[end] === other) return [];
        return [{ start, end, text: text.replaceAll(/['"]/g, other) }];
      }),
  },
);
