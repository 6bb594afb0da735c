import type { Span } from '../../core/edits.ts';
import type { SyntaxNode, TreeNode } from '../nodes.ts';

export interface Comment extends Span {
  /** Without comment markers and the stars that continue a block. Lines end in LF. */
  text: string;
  /** The opening marker, such as `//`, `/**`, `#` or `"""`. */
  marker: string;
  style: 'line' | 'block' | 'docstring';
  /** Alone on its lines, last on a line of code, or with code after it. */
  placement: 'alone' | 'trailing' | 'inline';
  /** What goes when the comment goes: in JSX, its braces too. */
  outer: Span;
  firstLine: number;
  lastLine: number;
}

/** One-line comments that continue one another, or a single comment of any other kind. */
export interface CommentBlock extends Comment {
  parts: readonly Comment[];
}

/** The piece of code that a comment stands above or beside. */
export interface Subject extends Span {
  node: SyntaxNode;
  /** A declaration is of a function or a type. An element is part of an expression. */
  role: 'statement' | 'declaration' | 'member' | 'element';
  /** Where a declaration's signature ends. For anything else, the end of the subject. */
  headEnd: number;
  isImport: boolean;
  /** Outside every function. */
  isTopLevel: boolean;
}

/** A string that documents the function or class whose body it opens. */
export interface Docstring {
  /** The statement that holds the string. */
  node: TreeNode;
  definition: TreeNode;
  /** No program can read it, so it counts as a comment. Any other docstring is a run-time value. */
  isDiscardable: boolean;
  /** It is the whole body, or where frameworks look: on a class, or a decorated or passed function, that is no test. */
  mayBeRead: boolean;
}
