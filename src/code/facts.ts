import type { Span } from '../core/edits.ts';

/** A node of either parser. To a rule it is only a place in the text. */
export interface Node extends Span {
  parent: Node | undefined;
}

/** The constructs that languages share. Each language says which of its node types they are. */
export type Kind =
  'block' | 'call' | 'exit' | 'if' | 'loop' | 'name' | 'operation' | 'routine' | 'string' | 'ternary' | 'try';

/** An `if` or a ternary. The condition is without the brackets that the statement requires. */
export interface Branch<N = Node> {
  node: N;
  condition: N;
  consequence: N;
  /** For `else if`, the next `if`. */
  alternative: N | undefined;
  /** The head declares names, as in `if let` and `if x := f(); ok`. */
  declares: boolean;
}

export interface Exit<N = Node> {
  kind: 'return' | 'throw' | 'break' | 'continue';
  /** What is returned or thrown, or the label of a jump. */
  value: N | undefined;
  /** A last expression that is returned without the keyword. */
  implicit?: boolean;
}

export interface Declaration<N = Node> {
  name: string;
  type: string | undefined;
  /** The initial value, or a parameter's default. */
  value: N | undefined;
}

/** A statement that gives one plain name its value. */
export interface Binding<N = Node> extends Declaration<N> {
  node: N;
  value: N;
}

export interface Assignment<N = Node> {
  target: N;
  value: N;
}

/** Operators are spelled as in C, whatever the language calls them. */
export interface Operation<N = Node> {
  operator: string;
  left: N;
  /** Absent for a unary operator. */
  right: N | undefined;
}

export interface Call<N = Node> {
  node: N;
  /** The text before the arguments. */
  callee: string;
  args: N[];
  constructs: boolean;
}

export interface Routine<N = Node> {
  node: N;
  name: string | undefined;
  /** Without the receiver. A pattern or a rest parameter has its whole text as its name. */
  parameters: Declaration<N>[];
  resultType: string | undefined;
  body: N | undefined;
  /** No decorator, annotation or trait hands it to code elsewhere, and it is not exported. */
  isPrivate: boolean;
}

export interface Loop<N = Node> {
  body: N;
  /** What a for-each loop walks. */
  subject: N | undefined;
  /** Whether it steps through something, as against repeating while a condition holds. */
  iterates: boolean;
}

export interface Handler<N = Node> {
  node: N;
  variable: string | undefined;
  /** Whether it catches every ordinary failure. */
  isBroad: boolean;
  body: N;
}

export interface Try<N = Node> {
  node: N;
  body: N;
  handlers: Handler<N>[];
  /** It has `finally` or resources, so it stands without a handler. */
  cleansUp: boolean;
  hasElse: boolean;
}

/** How far a rewrite is proved: by the syntax alone, or only if the type checker agrees. */
export type Assurance = 'syntax' | 'types';

/** How a language spells and treats what the rules look for. Patterns are matched against the text of a node. */
export interface Vocabulary {
  not: string;
  /** `&&` by default. */
  and?: string;
  /** What `not` takes: any value, a boolean of any named type, or the bits of a number too. */
  negates: 'values' | 'booleans' | 'bits';
  booleans: readonly [whenFalse: string, whenTrue: string];
  /** The function that turns a comparison's result into a plain boolean, where that is needed. */
  toBoolean?: string;
  booleanType: string | undefined;
  /** The compiler accepts only a boolean as a condition. */
  hasStrictConditions: boolean;
  /** Any value may reach a typed parameter, `==` converts, and every object counts as true. */
  isLooselyTyped?: boolean;
  /** Libraries make `==` build a query. */
  comparisonsBuildQueries?: boolean;
  /** The compiler refuses an import that nothing uses. */
  refusesUnusedImports?: boolean;
  /** Types over which a loop may run even when the value is null. */
  loopsOverNull?: RegExp;
  /** Callees that give a boolean. */
  predicate: RegExp;
  /** Functions and members through which code can read variables that it does not name. */
  variableReaders?: readonly string[];
  /** Callees that write to the terminal. */
  printer: RegExp;
  /** Tests that a collection called `it` has items. */
  notEmpty: RegExp;
  emptyCollection?: RegExp;
  /** Methods that add one item to a collection. */
  adder?: RegExp;
  /** A filtered map takes a chain through its entries, which reads no better than a loop. */
  lacksMapComprehensions?: boolean;
  /** A comment that silences a checker, with neither a reason nor the name of a check. */
  bareIgnore?: RegExp;
  /** A comment that silences the checks that it names, and gives no reason. */
  namedIgnore?: RegExp;
  formatting: Formatting;
}

/** What the language's usual formatters do. */
export interface Formatting {
  /** The widths at which they wrap. */
  widths: readonly number[];
  /** What keeps a list on several lines although it would fit on one. */
  keepsOpen?: 'opening brace' | 'last comma';
  /** Files that set one up, each with the text that shows it. */
  settings: Record<string, RegExp>;
}
