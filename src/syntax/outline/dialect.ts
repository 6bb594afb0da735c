import type { CommentSyntax } from './comments.ts';
import type { DeclaredName, FileOutline } from './model.ts';

/** A pattern captures `name`, and may capture `member`, `owner`, `default`, `public` and `private`. */
export type Form = [kind: DeclaredName['kind'], pattern: RegExp];

/** How to outline a kind of source file line by line, with no parser. */
export interface Dialect {
  /** Parted by spaces. They include those of similar languages that have no folder. */
  extensions: string;
  /** Matches the `#!` line of a script that has no known extension. */
  interpreter?: RegExp;
  comments: CommentSyntax;
  forms: Form[];
  /** By default, a name is public unless its pattern captured `private`. */
  isPublic?: (name: string, groups: Record<string, string | undefined>) => boolean;
  /** Opens a block that is no declaration. Its lines count towards the type `owner`, or else towards none. It may capture a `trait`. */
  continues?: RegExp;
  /** Lines that may stand above the file's own documentation. */
  preamble?: RegExp;
  /** Documentation is a string below the declaration. */
  hasDocstrings?: boolean;
  /** Adds what a file says apart from its declarations, such as a list of exports. */
  addFacts?(outline: FileOutline, text: string): void;
}

export const isMarkedPublic: Dialect['isPublic'] = (_, groups) => groups.public !== undefined;
