import { sortSpans, type Span } from '../core/edits.ts';
import { commentsOf } from './comments/index.ts';
import { perSource, textOf, type Source, type TreeNode, type TreeSource } from './source.ts';
import { fieldOf } from './tree-nodes.ts';

const TREE_FUNCTIONS = [
  'function_definition',
  'function_declaration',
  'function_item',
  'method_declaration',
  'constructor_declaration',
  'method',
  'singleton_method',
];

/** The text without its comments and without the spans. */
function textWithout(source: Source, spans: readonly Span[]): string {
  let kept = '';
  let copiedTo = 0;
  for (const { start, end } of sortSpans([...spans, ...commentsOf(source)])) {
    kept += source.text.slice(copiedTo, Math.max(start, copiedTo));
    copiedTo = Math.max(copiedTo, end);
  }
  return kept + source.text.slice(copiedTo);
}

interface FunctionHead {
  node: TreeNode;
  name: string;
  /** What stands before the name. */
  modifiers: string;
}

export function isMarkedPrivate({ modifiers }: FunctionHead): boolean {
  return /\bprivate\b/.test(modifiers);
}

/** Each private function as a whole, and the body of every other. */
export function functionParts(source: TreeSource, isPrivate?: (head: FunctionHead) => boolean): Span[] {
  return TREE_FUNCTIONS.flatMap((type) => source.nodes(type)).flatMap((node) => {
    const [name, body] = [fieldOf(node, 'name'), fieldOf(node, 'body')];
    if (!body) return [];
    const head = name && {
      node,
      name: textOf(source, name),
      modifiers: source.text.slice(node.start, name.start),
    };
    return head && isPrivate?.(head) ? node : body;
  });
}

/** What other files cannot name, though a public declaration may still lead them to it. */
export interface HiddenDeclaration extends Span {
  names: string[];
}

// A word, unless it names a parameter or a key, as `size` does in `(size: number)`.
const MENTION = /(?<![\w$])(?<![(,]\s*(?=[\w$]+\??:(?!:)))[\w$]+/g;

/** The declarations to which the public text leads neither directly nor through another. `hidden` is not public. */
export function unmentioned(
  source: Source,
  declarations: readonly HiddenDeclaration[],
  hidden: readonly Span[],
): Span[] {
  const mentioned = new Set(textWithout(source, [...hidden, ...declarations]).match(MENTION));
  const rest = declarations.filter(({ names }) => !names.some((name) => mentioned.has(name)));
  return rest.length === declarations.length ? rest : unmentioned(source, rest, hidden);
}

export function topLevelNodes({ root }: TreeSource, ...types: string[]): TreeNode[] {
  return root.children.filter(({ type }) => types.includes(type));
}

/** All that other files can rely on: the text without comments, whitespace, function bodies and private parts. */
export const publicSurfaceOf = perSource((source: Source): string =>
  textWithout(source, source.syntax.privateParts?.(source) ?? []).replace(/\s+/g, ''),
);
