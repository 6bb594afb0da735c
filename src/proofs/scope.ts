import { other, type Facts, type Term, type Variable } from './term.ts';

export const EVERYWHERE = { start: 0, end: Infinity };

export class LexicalScope {
  readonly depth: number;
  /** The names that the whole file mentions and does not declare. */
  readonly undeclared: Set<string>;
  /** Every variable of the whole file. */
  readonly variables: Variable[];
  readonly #parent: LexicalScope | undefined;
  readonly #names = new Map<string, Variable>();

  constructor(parent?: LexicalScope, isFunction = false) {
    this.#parent = parent;
    this.depth = (parent?.depth ?? 0) + Number(isFunction);
    this.undeclared = parent?.undeclared ?? new Set();
    this.variables = parent?.variables ?? [];
  }

  /** Declaring a name twice in one scope gives the same variable. */
  declare(name: string, kind: string, known: Partial<Variable> = {}): Variable {
    const existing = this.#names.get(name);
    if (existing) return existing;
    const variable = { name, kind, depth: this.depth, mentions: [], ...known };
    this.#names.set(name, variable);
    this.variables.push(variable);
    return variable;
  }

  find(name: string): Variable | undefined {
    return this.#names.get(name) ?? this.#parent?.find(name);
  }

  /** Reading a variable is quiet unless `facts` says otherwise. The core checks that it has one fixed value. */
  mention(name: string, at: number, isWrite = false, facts: Facts = {}): Term {
    const variable = this.find(name);
    if (!variable) {
      this.undeclared.add(name);
      return other(`undeclared ${name}`);
    }
    const mention = { variable, at, isWrite, isCaptured: variable.depth !== this.depth };
    variable.mentions.push(mention);
    return { kind: 'name', label: name, parts: [], mention, isQuiet: true, ...facts };
  }
}
