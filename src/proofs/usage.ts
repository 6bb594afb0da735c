import { isAssigned, type Term, type Variable } from './term.ts';

/** How the terms of a file use its variables. */
export class VariableUsage {
  readonly #counts = new Map<Variable, { mentions: number; writes: number }>();

  constructor(root: Term) {
    this.#count(root);
  }

  #count({ mention, parts }: Term): void {
    for (const part of parts) this.#count(part);
    if (!mention) return;
    const counts = this.#counts.get(mention.variable) ?? { mentions: 0, writes: 0 };
    counts.mentions += 1;
    counts.writes += Number(mention.isWrite);
    this.#counts.set(mention.variable, counts);
  }

  /** Whether a `let` is the only write of its variable, which is read just so often. */
  isRead(declaration: Term, times: number): boolean {
    const variable = declaration.parts[1]?.mention?.variable;
    const counts = variable && !variable.isPinned ? this.#counts.get(variable) : undefined;
    // Even a write that never runs shows that the name has more to it, as with a method named like a local.
    const isOnlyWrite = variable?.mentions.filter(({ isWrite }) => isWrite).length === 1;
    return isOnlyWrite && counts?.writes === 1 && counts.mentions === 1 + times;
  }

  /** Whether the term reads a variable that has been given its one value. */
  isFixed({ mention }: Term): boolean {
    if (!mention || mention.isWrite || !isAssigned(mention)) return false;
    return this.#counts.get(mention.variable)?.writes === 1;
  }

  /** Whether it makes no difference when the term is evaluated, or whether it is at all. */
  isInert(term: Term): boolean {
    if (!term.isQuiet) return false;
    if (term.kind === 'name') return this.isFixed(term);
    // The parts of a term with no eager ones, such as a function, are not evaluated with it.
    return term.parts.slice(0, term.eager ?? 0).every((part) => this.isInert(part));
  }
}
