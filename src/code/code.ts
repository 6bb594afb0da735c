import { contains, type Span } from '../core/edits.ts';
import { groupBy } from '../core/groups.ts';
import { countWhile } from '../core/lines.ts';
import type { Source } from '../syntax/source.ts';
import type {
  Assignment,
  Assurance,
  Binding,
  Branch,
  Call,
  Exit,
  Kind,
  Loop,
  Node,
  Operation,
  Routine,
  Try,
  Vocabulary,
} from './facts.ts';
import type { Finders, Idioms, ProjectFile } from './idioms.ts';

export type Kinds = Record<Kind, readonly string[]>;

function within<Item extends Span>(sorted: readonly Item[], span: Span): Item[] {
  return sorted.slice(
    countWhile(sorted, ({ start }) => start < span.start),
    countWhile(sorted, ({ start }) => start < span.end),
  );
}

/**
 * One file's code in terms that its language shares with the others. A subclass reads its own tree and
 * knows its own hazards. The `…Of` methods give undefined for a node of another kind.
 */
export abstract class Code<N extends Node = Node, S extends Source = Source> {
  readonly source: S;
  /** In source order. */
  abstract readonly comments: readonly Span[];
  abstract readonly vocabulary: Vocabulary;
  protected abstract readonly kinds: Kinds;

  readonly #finders: Finders<never>;
  readonly #byKind = new Map<Kind, readonly N[]>();
  readonly #statements = new Map<N, N[]>();
  #byName: Map<string, N[]> | undefined;

  /** `finders` are for the subclass. They are passed in, since they import it. */
  constructor(source: S, finders: Finders<never>) {
    this.source = source;
    this.#finders = finders;
  }

  protected abstract readStatements(block: N): N[];

  /** Without its brackets. */
  abstract unwrap(node: N): N;
  /** False for a name that is a member, a key or a label. */
  abstract isVariable(name: N): boolean;
  /** Whether this mention declares the variable or may give it another value. */
  abstract isWritten(name: N): boolean;
  abstract branchOf(node: N): Branch<N> | undefined;
  abstract exitOf(statement: N): Exit<N> | undefined;
  abstract bindingOf(statement: N): Binding<N> | undefined;
  abstract assignmentOf(statement: N): Assignment<N> | undefined;
  abstract operationOf(node: N): Operation<N> | undefined;
  /** Takes a call, or a statement that is one. */
  abstract callOf(node: N): Call<N> | undefined;
  abstract routineOf(node: N): Routine<N> | undefined;
  abstract loopOf(statement: N): Loop<N> | undefined;
  abstract tryOf(statement: N): Try<N> | undefined;

  /** Whether returning the value in place of the variable means the same. */
  abstract proveDirectReturn(binding: Binding<N>, exit: Exit<N>): Assurance | undefined;
  /** Where the variable can be seen. */
  abstract scopeOf(binding: Binding<N>): N | undefined;
  /** Whether the value is made on the spot, and so cannot be null. */
  abstract isFresh(value: N): boolean;
  /** Whether the statement declares something for the rest of its block. */
  abstract declares(statement: N): boolean;

  find<Name extends keyof Idioms>(idiom: Name, projectFile: ProjectFile = () => undefined): Idioms[Name][] {
    return this.#finders[idiom]?.(this as never, projectFile) ?? [];
  }

  /** Whether the name stands in a type annotation, where it runs nothing. */
  namesType(_name: N): boolean {
    return false;
  }

  /** Whether the statement can become the last of its block. */
  canEndBlock(_statement: N): boolean {
    return true;
  }

  /** Whether, names apart, the block's statements mean the same when they stand where `host` ends. */
  canLift(_block: N, _host: N): boolean {
    return true;
  }

  /** Whether a condition means the same when it is returned by `exit`, in place of the `if`. */
  canReturnCondition(_branch: Branch<N>, _exit: Exit<N>): boolean {
    return true;
  }

  /** Whether the comparison gives a plain boolean. */
  comparesPlainly(_comparison: N): boolean {
    return true;
  }

  /** Whether the call is to a built-in function or method that gives a plain boolean. */
  isPredicate({ callee }: Call<N>): boolean {
    return this.vocabulary.predicate.test(callee);
  }

  /** Whether a boolean means the same in place of this comparison, whatever type its place expects. */
  acceptsBoolean(_comparison: N): boolean {
    return true;
  }

  /** Whether the compiler needs the statement to settle a type, although it does nothing when run. */
  settlesType(_statement: N): boolean {
    return false;
  }

  /** Whether code in the scope can read variables without naming them, as `eval` can. */
  exposesVariables(scope: Span): boolean {
    return (this.vocabulary.variableReaders ?? []).some((name) => this.mentions(name, scope).length > 0);
  }

  /** Whether an annotation that nothing enforces at run time rules out null. */
  promisesValue(_type: string): boolean {
    return false;
  }

  /** Whether the statement has an effect even where it cannot be reached. */
  countsUnreached(statement: N): boolean {
    return this.declares(statement);
  }

  /** Whether a compiler, bundler or type checker may leave the statement or one of its branches out. */
  isConditional(_statement: N): boolean {
    return false;
  }

  text(span: Span): string {
    return this.source.text.slice(span.start, span.end);
  }

  /** In source order, parents first. */
  all(kind: Kind): readonly N[] {
    const nodes =
      this.#byKind.get(kind) ??
      ([] as N[])
        .concat(
          ...this.kinds[kind].map(
            (type) => this.source.nodes(type as never) as readonly Node[] as readonly N[],
          ),
        )
        .sort((a, b) => a.start - b.start || b.end - a.end);
    this.#byKind.set(kind, nodes);
    return nodes;
  }

  inside(span: Span, kind: Kind): N[] {
    return within(this.all(kind), span).filter((node) => contains(span, node));
  }

  is(node: N | undefined, kind: Kind): boolean {
    return node !== undefined && this.kinds[kind].includes((node as N & { type: string }).type);
  }

  parentOf(node: N): N | undefined {
    return node.parent as N | undefined;
  }

  enclosing(node: N, kind: Kind): N | undefined {
    let ancestor = this.parentOf(node);
    while (ancestor && !this.is(ancestor, kind)) ancestor = this.parentOf(ancestor);
    return ancestor;
  }

  routineAround(node: N): Routine<N> | undefined {
    const routine = this.enclosing(node, 'routine');
    return routine && this.routineOf(routine);
  }

  /** The statements of a block. A body without braces is its own only statement. */
  statementsOf(body: N): N[] {
    if (!this.is(body, 'block')) return [body];
    const statements = this.#statements.get(body) ?? this.readStatements(body);
    this.#statements.set(body, statements);
    return statements;
  }

  /** The innermost statement of a block that holds the node. */
  statementAround(node: N): N | undefined {
    const block = this.enclosing(node, 'block');
    const statements = block ? this.statementsOf(block) : [];
    const statement = statements[countWhile(statements, ({ start }) => start <= node.start) - 1];
    return statement && contains(statement, node) ? statement : undefined;
  }

  /** The statement so many places after the one that holds the node. */
  sibling(node: N, offset: number): N | undefined {
    const block = this.enclosing(node, 'block');
    const statements = block ? this.statementsOf(block) : [];
    return statements[countWhile(statements, ({ start }) => start <= node.start) - 1 + offset];
  }

  /** Whether the node stands directly in a block, and not as a body without braces or inside an expression. */
  isStatement(node: N): boolean {
    const statement = this.statementAround(node);
    return statement?.start === node.start && /^;?$/.test(this.text({ start: node.end, end: statement.end }));
  }

  isElseIf(node: N): boolean {
    const outer = this.enclosing(node, 'if');
    return outer !== undefined && this.enclosing(outer, 'block') === this.enclosing(node, 'block');
  }

  /** Every use of a name, as a variable or not, in source order. */
  mentions(name: string, span?: Span): readonly N[] {
    this.#byName ??= groupBy(this.all('name'), (node) => this.nameOf(node));
    const mentions = this.#byName.get(name) ?? [];
    return span ? within(mentions, span) : mentions;
  }

  variables(name: string, span?: Span): N[] {
    return this.mentions(name, span).filter((mention) => this.isVariable(mention));
  }

  hasComment(span: Span): boolean {
    const next = this.comments[countWhile(this.comments, ({ end }) => end <= span.start)];
    return next !== undefined && next.start < span.end;
  }

  nameOf(name: N): string {
    return this.text(name);
  }
}
