import type { File, Node } from '@babel/types';
import type { Span } from '../core/edits.ts';
import type { Lines } from '../core/lines.ts';
import type { Focus } from './focus.ts';
import type { ScriptNode, TreeNode } from './nodes.ts';
import type { Syntax } from './syntax.ts';

export type { ScriptNode, TreeNode } from './nodes.ts';

/** A file that is about to be parsed. */
export interface SourceFile {
  path: string;
  /** Its language's name in the registry. */
  language: string;
  /** Without a byte order mark; line endings as in the file. */
  text: string;
  /** Where set, the tree lacks the statements and comments that are far from it. */
  focus?: Focus | undefined;
}

interface SourceText extends SourceFile {
  lines: Lines;
  syntax: Syntax<Source>;
}

/** What surrounds the script blocks of a component: its template and its styles. */
export interface Markup {
  text: string;
  /** Every name of the script that it may use. */
  names: ReadonlySet<string>;
}

export interface ScriptSource extends SourceText {
  family: 'script';
  /** Comments are in `ast.comments` only. Brackets are `ParenthesizedExpression` nodes. */
  ast: File;
  markup?: Markup;
  /** Every node of a type, parents before children, from an index built while parsing. */
  nodes<Type extends Node['type']>(type: Type): readonly ScriptNode<Type>[];
}

export interface TreeSource extends SourceText {
  family: 'tree';
  root: TreeNode;
  /** The grammar could not follow all of it, as happens with macros. Its comments are sure; its structure is a guess. */
  isPartial: boolean;
  /** Every named node of a type, in source order, from an index built while parsing. */
  nodes(type: string): readonly TreeNode[];
}

export type Source = ScriptSource | TreeSource;

export interface Unparsable {
  family: 'unparsable';
  reason: string;
}

/** `grammar` is the one that the language's registry entry names. */
export type Parser = (
  file: SourceFile,
  grammar?: string,
) => Source | Unparsable | Promise<Source | Unparsable>;

export function unparsable(reason: string): Unparsable {
  return { family: 'unparsable', reason };
}

export function textOf(source: Source, span: Span): string {
  return source.text.slice(span.start, span.end);
}

/** The names that a component's template may read or assign, although no node of its script shows it. */
export function namesInMarkup(source: Source): ReadonlySet<string> {
  return (source.family === 'script' && source.markup?.names) || new Set();
}

/** Computes a fact once for each source, however many rules ask. */
export function perSource<Input extends Source, Fact>(
  compute: (source: Input) => Fact,
): (source: Input) => Fact {
  const known = new WeakMap<Input, Fact>();
  return (source) => {
    if (!known.has(source)) known.set(source, compute(source));
    return known.get(source) as Fact;
  };
}
