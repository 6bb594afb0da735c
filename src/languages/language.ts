import type { Dialect } from '../syntax/outline/dialect.ts';

/**
 * All that is known of one language. Every command may load this object, so whatever is large or needs a parser
 * stands behind a function that imports it.
 */
export interface Language {
  /** Lower case. A parsed file carries it as `source.language`. */
  name: string;
  /** As the docs write it. */
  title: string;
  /** Without the dot. */
  extensions: readonly string[];
  /** Its tree-sitter grammar: a `.wasm` file under node_modules, which the build copies. */
  grammar?: string;
  /** How FILETREE.md summaries and search read its files. */
  outline?: Dialect;
}
