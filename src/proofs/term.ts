import type { Span } from '../core/edits.ts';

/**
 * The few constructs whose meaning the prover knows. Everything else is `other`, and must match exactly.
 *
 * - `body`: statements with one entry, such as those of a function, a loop or a `try`.
 * - `block`: statements that belong to the body around them. Names are resolved, so braces mean nothing.
 * - `members`: declarations, of which the unused ones may go.
 * - `jump`: `break`, `continue`, `throw` and the like. Nothing after it runs.
 * - `absent`: a test for null, which is false for a value that `isPresent`.
 */
type Kind =
  | ('body' | 'block' | 'members' | 'if' | 'let' | 'return' | 'jump')
  | ('name' | 'true' | 'false' | 'not' | 'and' | 'or' | 'choose' | 'absent' | 'other');

/** What a language knows of a term. Facts justify rewrites, and are never compared. */
export interface Facts {
  /** How many of the first parts are evaluated exactly once, in order, before anything else happens. */
  eager?: number;
  /** Its parts aside, evaluating it has no effect, cannot fail, and gives the same at any time. */
  isQuiet?: boolean;
  /** Its value is `true` or `false`. On a `return`: the function can return nothing else. */
  isBoolean?: boolean;
  /** Its value is never null. */
  isPresent?: boolean;
  /** Its value always counts as true in a condition. */
  isTruthy?: boolean;
  /** Its type, in the words of its language. */
  type?: string;
}

export interface Term extends Facts {
  kind: Kind;
  label: string;
  parts: Term[];
  /** On a `name`. */
  mention?: Mention;
}

export interface Variable {
  name: string;
  /** How it was declared. Two variables match only if this does. */
  kind: string;
  /** How many functions lie around its declaration. */
  depth: number;
  /** The text in which it surely has a value. */
  assigned?: Span;
  /** Whether `assigned` holds inside nested functions too. */
  isAssignedInClosures?: boolean;
  /** Something that the terms do not show may use it. */
  isPinned?: boolean;
  /** The value of its declaration. */
  value?: Term;
  type?: string;
  /** Every mention in the source, dead code included. */
  mentions: Mention[];
}

export interface Mention {
  variable: Variable;
  at: number;
  /** It declares or changes the variable, or may. */
  isWrite: boolean;
  /** It lies in a function inside the variable's own. */
  isCaptured: boolean;
}

export const TRUE: Term = { kind: 'true', label: '', parts: [], isBoolean: true, isQuiet: true };
export const FALSE: Term = { ...TRUE, kind: 'false' };

export function other(label: string, parts: Term[] = [], facts: Facts = {}): Term {
  return { kind: 'other', label, parts, ...facts };
}

export function constant(label: string, facts: Facts = {}): Term {
  return other(label, [], { isQuiet: true, ...facts });
}

/** An operation that evaluates all of its operands in order, and then acts. */
export function operation(label: string, parts: Term[], facts: Facts = {}): Term {
  return other(label, parts, { eager: parts.length, ...facts });
}

/** `end` says what running off the last statement is the same as. */
export function body(end: 'return' | 'continue' | 'end', statements: Term[]): Term {
  return { kind: 'body', label: end, parts: statements };
}

export function block(statements: Term[] = []): Term {
  return { kind: 'block', label: '', parts: statements };
}

export function members(declarations: Term[]): Term {
  return { kind: 'members', label: '', parts: declarations };
}

export function branch(condition: Term, yes: Term, no: Term = block()): Term {
  return { kind: 'if', label: '', parts: [condition, yes, no], eager: 1 };
}

/** Gives a variable its value. `label` is whatever else must match, such as a declared type. */
export function declaration(name: Term, value: Term, label = ''): Term {
  if (name.mention) name.mention.variable.value ??= value;
  return { kind: 'let', label, parts: [value, name], eager: 1 };
}

export function returning(values: Term[], facts: Facts = {}): Term {
  return { kind: 'return', label: '', parts: values, eager: values.length, ...facts };
}

export function jump(label: string, parts: Term[] = []): Term {
  return { kind: 'jump', label, parts };
}

/** `isBoolean` is false where negation keeps the type of its operand. */
export function not(operand: Term, isBoolean = true): Term {
  const [inner] = operand.parts;
  if (operand.kind === 'not' && inner?.isBoolean) return inner;
  return { kind: 'not', label: '', parts: [operand], eager: 1, isBoolean };
}

export function logical(kind: 'and' | 'or', left: Term, right: Term): Term {
  return { kind, label: '', parts: [left, right], eager: 1, isBoolean: left.isBoolean && right.isBoolean };
}

/** A conditional expression that gives one of its two values unconverted. */
export function choice(condition: Term, yes: Term, no: Term): Term {
  if (yes.kind === 'true' && no.kind === 'false') return not(not(condition));
  if (yes.kind === 'false' && no.kind === 'true') return not(condition);
  return { kind: 'choose', label: '', parts: [condition, yes, no], eager: 1 };
}

export function absence(label: string, value: Term): Term {
  return { kind: 'absent', label, parts: [value], eager: 1, isBoolean: true };
}

/** `left == right`. Comparing a boolean with `true` is that boolean. */
export function equality(label: string, left: Term, right: Term): Term {
  for (const [value, literal] of [
    [left, right],
    [right, left],
  ] as const) {
    if (value.isBoolean && literal.kind === 'true') return value;
    if (value.isBoolean && literal.kind === 'false') return not(value);
  }
  return operation(label, [left, right], { isBoolean: true });
}

/** `<`, `<=`, `>` or `>=`. Only between integers is `a <= b` the opposite of `a > b`: think of NaN. */
export function ordering(operator: string, left: Term, right: Term, areIntegers: boolean): Term {
  const opposite = areIntegers && { '<=': '>', '>=': '<' }[operator];
  const comparison = operation(opposite || operator, [left, right], { isBoolean: true });
  return opposite ? not(comparison) : comparison;
}

export function isAssigned({ variable, at, isCaptured }: Mention): boolean {
  const { assigned, isAssignedInClosures = false } = variable;
  return !!assigned && at >= assigned.start && at < assigned.end && (!isCaptured || isAssignedInClosures);
}

/** The same term with no statement in it that the core would simplify. */
export function frozen(term: Term): Term {
  if (term.kind === 'name') return term;
  return other(`${term.kind} ${term.label}`, term.parts.map(frozen));
}
