import type { Span } from '../core/edits.ts';
import type { Comment, Docstring, Subject } from './comments/model.ts';
import type { SyntaxNode, TreeNode } from './nodes.ts';
import type { Prober } from './probes/site.ts';
import type { Lexer } from './tokens.ts';

/** Patterns for the types of a grammar's nodes. */
export interface NodeRoles {
  /** Strings and the like, in which white space is data. */
  literal: RegExp;
  /** A list with no opening token, which begins where its first item does. */
  bareList: RegExp;
  /** A node whose children are statements. */
  statementList: RegExp;
  /** A node whose children are the members of a type. */
  memberList: RegExp;
  /** The declaration of a function or a type. */
  declaration: RegExp;
  function: RegExp;
  import: RegExp;
}

/** Settings that make a compiler or a linter object to a missing doc comment. */
export interface DocRequirement {
  /** Looked for in the source file's folder and in each folder above it. */
  files: readonly string[];
  pattern: RegExp;
}

interface Docs<Source> {
  /** The markers that open a doc comment, such as `/**`. */
  markers: readonly string[];
  /** Those of the markers whose text is full of tags, so that a tag there is no sign of a directive. */
  taggedMarkers?: readonly string[];
  requiredBy: DocRequirement | undefined;
  /** Whether a plain comment directly above the subject is its documentation. */
  isPlain?(subject: Subject): boolean;
  /**
   * Whether other packages can use a declaration outside any function. `head` is its text from its first modifier on.
   * With no answer they can, unless it is marked `private` or `internal`, or is one of the file's `privateParts`.
   */
  isPublic?(source: Source, head: string, node: SyntaxNode): boolean | undefined;
  /** Where the signature of a declaration ends, if that is not where its body begins. */
  headEnd?(source: Source, declaration: SyntaxNode): number | undefined;
  strings?(source: Source): readonly Docstring[];
}

/** What the language's usual formatter does. A comment stays if removing it would make the formatter move code. */
interface Layout<Source> {
  /** It lines up the trailing comments of adjacent lines. */
  alignsComments: boolean;
  /** A statement that ends in neither `;` nor `}` may be unfinished. */
  needsSemicolons: boolean;
  /** Whether a list that holds the comment keeps one item to a line without it. */
  keepsListBroken(source: Source, comment: Comment, list: SyntaxNode): boolean;
  /** Whether the block around a statement is joined onto one line once it holds no comment. */
  joinsBlock?(source: Source, subject: Subject): boolean;
  /** Whether the subject is aligned with the lines above it unless a comment parts them. */
  alignsWithAbove?(subject: Subject): boolean;
  /** A line that opens a block without ending in a bracket or a colon. */
  blockOpener?: RegExp;
  /** The start of a line that closes a block. By default, a bracket or a word such as `end`. */
  blockCloser?: RegExp;
  /** A line that only marks where the file's code begins. */
  fileOpener?: RegExp;
  /** The statement that stands for an empty block, in a language that has one. */
  placeholder?: RegExp;
}

/** A token and what precedes it. */
export interface Gap {
  token: TreeNode;
  /** Undefined before the first token. */
  previous: TreeNode | undefined;
  /** Whether a line break stands between the two. */
  breaksLine: boolean;
  isInBrackets: boolean;
}

/**
 * How a language is written, as far as judging and removing its comments depends on it. Every field that keeps an
 * edit safe is required, so that a new language has to answer it, if only with `undefined`.
 */
export interface Syntax<Source> {
  nodes: NodeRoles;
  /** Matches the text of a comment that one of this language's tools reads. Common ones are known already. */
  directives: RegExp;
  /** Matches a run of line comments that is one directive as a whole. */
  directiveRun: RegExp | undefined;
  /** Matches a comment, marker included, that the compiler may end at another place than our parser does. */
  hidesCode: RegExp | undefined;
  /** Whether a program runs the comment, or copies it into its output. */
  isReadByProgram(source: Source, block: Comment): boolean;
  /**
   * What the white space before a token means to the compiler, such as "\n" where a line break ends a statement.
   * An edit to comments must leave it the same. Grammars forgive more than compilers, so the tree does not show it.
   */
  meaningOfGap(source: Source, gap: Gap): string;
  docs: Docs<Source>;
  layout: Layout<Source>;
  /** Text to put before and after a comment to see whether it is code. With none, no comment counts as code. */
  snippetFrames: readonly (readonly [before: string, after: string])[];
  /** What closes a block, in a language where a block's last expression is its result. */
  resultCloser?: string;
  /** Plain words for what the code's keywords say, such as "working directory" for `WORKDIR`. */
  paraphrase?(code: string): string;
  /** What other files cannot rely on: function bodies, private declarations and imports. */
  privateParts?(source: Source): Span[];
  /** Whether other files can import from a file the names that it imports. */
  passesOnImports?: boolean;
  /** Where the tests begin, in a language that keeps them at the end of the file that they test. */
  testsStart?(source: Source): number;
  /** With one, the comments of a file are judged even where the grammar can follow it only in part. */
  lexer?: Lexer;
  /** How to show that a test runs a piece of code. */
  prober?(source: Source): Prober;
}
