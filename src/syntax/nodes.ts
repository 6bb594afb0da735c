import type { Node } from '@babel/types';
import type { Span } from '../core/edits.ts';

/** A Babel node. Parsing sets its offsets and its parent. */
export type ScriptNode<Type extends Node['type'] = Node['type']> = Extract<Node, { type: Type }> &
  Span & { parent: ScriptNode | undefined };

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

export type SyntaxNode = ScriptNode | TreeNode;
