import type { Span } from '../../core/edits.ts';
import { textOf, type Source, type TreeNode, type TreeSource } from '../../syntax/source.ts';
import { namedChildren } from '../../syntax/tree-nodes.ts';
import type { Usage } from './trait.ts';

export const CAMEL_CASE = /^_*[a-z][a-z\d]+[A-Z][a-z][a-zA-Z\d]*$/;

export const SNAKE_CASE = /^_*[a-z][a-z\d]+(?:_[a-z][a-z\d]*)+$/;

/**
 * A name of one word fits every style. One that mirrors a key, a field or a string was given from outside:
 * `borrowed` tells, and is asked only when it matters.
 */
export function namingUsages(
  source: Source,
  native: RegExp,
  names: readonly Span[],
  borrowed: () => Iterable<Span>,
  normalise = (name: string): string => name,
): Usage[] {
  let outside: Set<string> | undefined;
  const isBorrowed = (name: string): boolean =>
    (outside ??= new Set(Array.from(borrowed(), (span) => textOf(source, span).replaceAll(/['"]/g, '')))).has(
      name,
    );

  return names.flatMap((span) => {
    const written = textOf(source, span);
    const name = normalise(written);
    const style = [CAMEL_CASE, SNAKE_CASE].find((pattern) => pattern.test(name));
    if (!style || (style !== native && isBorrowed(written))) return [];
    const form = style === CAMEL_CASE ? 'camelCase names' : 'snake_case names';
    return [{ start: span.start, end: span.end, form, isSuspect: true }];
  });
}

/** The identifiers in a field of every node of a type: "type.field". */
export function namesAt(source: TreeSource, ...places: string[]): TreeNode[] {
  return places
    .flatMap((place) => {
      const [type = '', field] = place.split('.');
      return source.nodes(type).flatMap(({ children }) => children.filter((child) => child.field === field));
    })
    .flatMap((node) =>
      /^(expression_list|pattern_list|tuple_pattern)$/.test(node.type) ? namedChildren(node) : node,
    )
    .filter(({ type }) => type === 'identifier' || type === 'field_identifier');
}
