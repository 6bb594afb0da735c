import type { Code } from '../code/code.ts';
import type { CrossFile } from '../code/cross-file.ts';
import type { Style } from '../code/style/trait.ts';
import type { Lowering } from '../proofs/program.ts';
import type { Dialect } from '../syntax/outline/dialect.ts';
import type { Parser, Source } from '../syntax/source.ts';

/**
 * All that is known of one language. Every command may load this object, so whatever is large or needs a parser
 * stands behind a function that imports it.
 */
export interface Language {
  /** Lower case. A parsed file carries it as `source.language`. */
  name: string;
  /** As the docs write it. */
  title: string;
  /** The name of the language whose habits its files share. By default, they share none. */
  dialectOf?: string;
  /** Without the dot. */
  extensions: readonly string[];
  /** Matches the name of a file that no extension marks, such as `Dockerfile`. */
  fileName?: RegExp;
  /** Its tree-sitter grammar: a `.wasm` file under node_modules, which the build copies. */
  grammar?: string;
  /** Its parser, which gives each parsed file the language's `Syntax`: its directives, hazards and layout. */
  parser(): Promise<{ parse: Parser }>;
  /** Reads a parsed file for deslop's code rules. Without it, only comments are judged. */
  code?(): Promise<{ readCode(source: Source): Code }>;
  /** The choices of style that its modules can have a norm for. */
  style?(): Promise<{ STYLE: Style }>;
  /** How to find copies and unused exports. Without it, its files count only for the names that they mention. */
  crossFile?(): Promise<{ CROSS_FILE: CrossFile }>;
  /** How the prover reads its files. Without it, every code edit needs a test. */
  proof?(): Promise<{ lower: Lowering }>;
  /** Matches each piece of code that is there for the type checker, so that no test can vouch for its removal. */
  typeSyntax?: RegExp;
  /** How FILETREE.md summaries and search read its files. */
  outline?: Dialect;
}
