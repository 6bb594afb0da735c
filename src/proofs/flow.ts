import type { Program } from './program.ts';
import { FALSE, TRUE, branch, jump, other, returning, type Term, type Variable } from './term.ts';
import type { VariableUsage } from './usage.ts';

/**
 * One thing that happens, and what may follow: nothing after an exit, one step after a statement, and two after a
 * condition. An `else` after an exit, a guard clause and a merged `if` leave no trace in this form.
 */
export interface FlowStep {
  term: Term;
  next: FlowStep[];
}

const ENDS: Record<string, Term> = { return: returning([]), continue: jump('continue'), end: other('end') };

function test(condition: Term, yes: FlowStep, no: FlowStep): FlowStep {
  const [first, second] = condition.parts as [Term, Term];
  switch (condition.kind) {
    case 'true':
      return yes;
    case 'false':
      return no;
    case 'not':
      return test(first, no, yes);
    case 'and':
      return test(first, test(second, yes, no), no);
    case 'or':
      return test(first, yes, test(second, yes, no));
    default:
      return { term: { ...branch(condition, TRUE), parts: [condition] }, next: [yes, no] };
  }
}

/** Returning a boolean is testing it, and then returning `true` or `false`. */
function leave(statement: Term): FlowStep {
  const [value, ...more] = statement.parts;
  const plain = (result: Term): FlowStep => ({ term: returning([result]), next: [] });
  if (value?.kind === 'choose' && more.length === 0) {
    const [condition, ...results] = value.parts as [Term, Term, Term];
    const [yes, no] = results.map((result) => leave({ ...statement, parts: [result] })) as [
      FlowStep,
      FlowStep,
    ];
    return test(condition, yes, no);
  }
  if (value && more.length === 0 && (value.isBoolean || statement.isBoolean))
    return test(value, plain(TRUE), plain(FALSE));
  return { term: statement, next: [] };
}

export class Flow {
  readonly #program: Program;
  readonly #usage: VariableUsage;

  constructor(program: Program, usage: VariableUsage) {
    this.#program = program;
    this.#usage = usage;
  }

  /** The first step of a `body`. */
  of(body: Term): FlowStep {
    return this.#link(body.parts, { term: ENDS[body.label] as Term, next: [] });
  }

  #link(statements: Term[], after: FlowStep): FlowStep {
    return statements.reduceRight((next, statement) => this.#step(statement, next), after);
  }

  #step(statement: Term, next: FlowStep): FlowStep {
    const [first, yes, no] = statement.parts as [Term, Term, Term];
    switch (statement.kind) {
      case 'block':
        return this.#link(statement.parts, next);
      case 'if':
        return test(first, this.#step(yes, next), this.#step(no, next));
      case 'return':
        return leave(statement);
      case 'jump':
        return { term: statement, next: [] };
      case 'let':
        return this.#inline(statement, next) ?? { term: statement, next: [next] };
      default:
        return { term: statement, next: [next] };
    }
  }

  /** The terms that lead to a read of the variable, if nothing that could be noticed comes before it. */
  #pathTo(variable: Variable, term: Term): Term[] | undefined {
    // A read that other paths reach too may see this value in a later round of a loop.
    if (term.mention?.variable === variable) return this.#usage.isFixed(term) ? [term] : undefined;
    for (const part of term.parts.slice(0, term.eager ?? 0)) {
      const path = this.#pathTo(variable, part);
      if (path) return [term, ...path];
      if (!this.#usage.isInert(part)) return undefined;
    }
    return undefined;
  }

  /** The next step, with the value of a temporary in the place of its only read. */
  #inline(declaration: Term, reader: FlowStep): FlowStep | undefined {
    const [value, name] = declaration.parts as [Term, Term];
    if (!name.mention || !this.#usage.isRead(declaration, 1)) return undefined;
    const path = this.#pathTo(name.mention.variable, reader.term);
    if (!path || path.length < 2 || !this.#program.mayInline(declaration, path.slice(0, -1)))
      return undefined;

    const term = path.slice(0, -1).reduceRight((inner, outer, at) => {
      const parts = outer.parts.map((part) => (part === path[at + 1] ? inner : part));
      return { ...outer, parts };
    }, value);
    const [yes, no] = reader.next;
    if (yes && no) return test(term.parts[0] as Term, yes, no);
    return yes ? this.#step(term, yes) : this.#step(term, reader);
  }
}
