import type { Edit, Span } from '../core/edits.ts';
import type { Node, Routine } from './facts.ts';
import type { Skip, Test } from './testing.ts';

/** A way in which another file could use something that this one declares. */
export interface OutsideUse {
  /** Every such file holds this word. */
  word: string;
  /** Whether a file that holds the word is one. Without this, every such file is. */
  isUse?(text: string): boolean;
}

/** An import statement with names that nothing else in the file mentions. */
export interface IdleImport {
  statement: Span;
  names: string[];
  /** Takes those names out. Absent where loading the module may matter. */
  removal?: Edit[] | undefined;
  outsideUses?: OutsideUse[];
}

/** Something that a file declares for itself, and that no decorator, base class or convention hands to other code. */
export interface PrivateDeclaration {
  node: Node;
  name: string;
  kind: 'function' | 'method' | 'variable' | 'field' | 'type';
  /** For a local declaration, the function that it is in. */
  scope?: Span | undefined;
  /** Declaring it has no effect, and the file stays valid without it. */
  isRemovable: boolean;
  routine?: Routine | undefined;
  /** Whether the code of another file that holds the name may mean this. By default, only a string there may. */
  isReachedFrom?: ((path: string, text: string) => boolean) | undefined;
  /** Ways to use it without its name. */
  outsideUses?: OutsideUse[];
}

/** An import that the compiler refuses once nothing uses it. */
export interface RequiredImport {
  uses: readonly Span[];
  /** Absent where loading the package may matter. */
  removal: Edit[] | undefined;
}

/** A cast, a conversion such as `String(name)`, or an assertion that a value is not null. */
export interface Cast {
  node: Node;
  value: Node;
  type: string | undefined;
  /** The value's declared type, where the language knows more than the variable's own declaration. */
  valueType?: string | undefined;
  /** A declared member of the value, if the cast only gives up the type to read it. */
  member?: string | undefined;
  /** The cast with its brackets, if the bare value can stand there. */
  replaceable?: Node | undefined;
}

/** A use that allows for a missing value, as `a?.b` and `a ?? b` do. */
export interface OptionalUse {
  span: Span;
  subject: Node;
  /** The subject is, or is a member of, a literal that no other code can reach. */
  isWrittenOut: boolean;
  /** The declared type, if the subject is a member of a parameter. */
  memberType: string | undefined;
  /** Makes it a plain use. */
  plain?: Edit | undefined;
}

/**
 * Constructs that each language writes in its own way, or lacks. A language only finds them and says which edits
 * its semantics allow. The rules decide what to report and how to word it.
 */
export interface Idioms {
  /** Annotations that silence warnings by the dozen. */
  allowances: { node: Node; silencesAll: boolean };
  /** Statements for a debugging session. */
  breakpoints: { node: Node; spelling: string; stops: boolean };
  casts: Cast;
  /** A check that the very next operation makes again. `rest` is what remains without it, if that is the same. */
  doubleChecks: {
    node: Node;
    subject: string;
    next: 'length' | 'type test' | 'unwrap';
    rest?: Node | undefined;
  };
  /** Errors that are values, and are thrown away. */
  droppedErrors: {
    node: Span;
    how: 'checked' | 'matched' | 'discarded' | 'unchecked' | 'silenced' | 'emptied' | 'hidden';
  };
  /** Code that allows for a member or a value to be missing, although the file shows that it is there. */
  idleFallbacks: { node: Node; subject: string; because: 'checked' | 'constructor' | 'declared' | 'literal' };
  idleImports: IdleImport;
  /** Functions of one expression that are called where they are written. `value` can replace the call. */
  invokedFunctions: { call: Node; value?: Node | undefined };
  /** Private interfaces that one type of the file implements. */
  loneInterfaces: { name: Node; implementer: string };
  optionalUses: OptionalUse;
  /** Code that hands an error on unchanged, other than a `catch` clause. */
  passedOnErrors: { node: Span; by: 'callback' | 'check' | 'match' };
  /** Statements that only fill an empty body. */
  placeholders: Node;
  /** Formatted strings with nothing to fill in. `plain` is the same string as a literal. */
  plainFormats: { node: Node; spelling: string; plain?: string };
  privateDeclarations: PrivateDeclaration;
  /** Promises that are constructed around a value or another promise. `plain` gives the same promise directly. */
  promiseWrappers: { node: Node; wraps: 'value' | 'promise'; plain?: string | undefined };
  /** Reflection on a name that is written out. `access` is plain code that does the same. */
  reflections: { call: Node; name: string; access?: string | undefined; needsTypeCheck?: boolean };
  requiredImports: RequiredImport;
  skips: Skip;
  tests: Test;
  /** Ways past the type checker. A bridge is a cast through a type that fits everything. */
  typeEscapes: { node: Node; spelling: string; isBridge?: boolean };
  /** Run-time tests that `subject` has the type. */
  typeTests: { node: Node; subject: Node; type: string };
}

/** The text of a file of the repository, by its path from the root. */
export type ProjectFile = (path: string) => string | undefined;

/** A language's finder for each idiom that it has. */
export type Finders<Reader> = {
  [Name in keyof Idioms]?: (code: Reader, projectFile: ProjectFile) => Idioms[Name][];
};
