import type { File, Node } from '@babel/types';
import type { Span } from '../core/edits.ts';
import type { Lines } from '../core/lines.ts';
import type { ScriptLanguage, TreeLanguage } from './languages.ts';

interface SourceText {
  path: string;
  /** Without a byte order mark; line endings as in the file. */
  text: string;
  lines: Lines;
}

/** A Babel node. Parsing sets its offsets and its parent. */
export type ScriptNode<Type extends Node['type'] = Node['type']> = Extract<Node, { type: Type }> &
  Span & { parent: ScriptNode | undefined };

export interface ScriptSource extends SourceText {
  family: 'script';
  language: ScriptLanguage;
  /** Comments are in `ast.comments` only. Brackets are `ParenthesizedExpression` nodes. */
  ast: File;
  /** Every node of a type, parents before children, from an index built while parsing. */
  nodes<Type extends Node['type']>(type: Type): readonly ScriptNode<Type>[];
}

/** A tree-sitter node, copied out of WebAssembly memory so that it is quick to read and needs no disposal. */
export interface TreeNode extends Span {
  type: string;
  /** False for keywords and punctuation. */
  named: boolean;
  /** Its role in the parent, such as "body". */
  field: string | undefined;
  parent: TreeNode | undefined;
  /** Tokens and comments included. */
  children: TreeNode[];
}

export interface TreeSource extends SourceText {
  family: 'tree';
  language: TreeLanguage;
  root: TreeNode;
  /** Macros kept the grammar from following all of it. Its comments are sure; its structure is a guess. */
  isPartial: boolean;
  /** Every named node of a type, in source order, from an index built while parsing. */
  nodes(type: string): readonly TreeNode[];
}

export type Source = ScriptSource | TreeSource;

export interface Unparsable {
  family: 'unparsable';
  reason: string;
}

export function unparsable(reason: string): Unparsable {
  return { family: 'unparsable', reason };
}

export function textOf(source: Source, span: Span): string {
  return source.text.slice(span.start, span.end);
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
