import type { Source } from '../syntax/source.ts';
import type { Term, Variable } from './term.ts';

/** The texts of the other files of the repository that hold a word. */
export type TextsMentioning = (word: string) => Promise<string[]>;

/** A file as the prover sees it. */
export interface Program {
  root: Term;
  /**
   * What could keep the file from compiling or loading, and which the terms leave out: a name that it does not
   * declare, say, or an unused import. An edit may take from this set, and never add to it.
   */
  risks: Set<string>;
  /**
   * Whether the value of a `let` may stand in the place of its only read. The order of effects is checked already.
   * `path` leads from the reading statement down to the term that holds the read.
   */
  mayInline(declaration: Term, path: readonly Term[]): boolean;
  /** Names that other files can reach, though they are not meant to. One may go only if none does. */
  reachable?: {
    names: Map<string, Variable | undefined>;
    isUsed(name: string, search: TextsMentioning): Promise<boolean>;
  };
}

/** Undefined when the file holds something that defeats the prover, such as `eval`. */
export type Lowering = (source: Source) => Program | undefined;
