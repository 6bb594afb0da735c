import type { Ledger } from '../workspace/ledger.ts';

const MOST_PLANS = 500;

/** Saved answers, by the key of their question. The latest answer to a question wins. */
export class AnswerStore<Answer> {
  readonly keyOf: (answer: Answer) => string;
  readonly #ledger: Ledger;
  readonly #log: string;

  /** `log` names a file of the ledger. Runs side by side may add to it without the lock. */
  constructor(ledger: Ledger, log: string, keyOf: (answer: Answer) => string) {
    this.keyOf = keyOf;
    this.#ledger = ledger;
    this.#log = log;
  }

  read(): Map<string, Answer> {
    return new Map(this.#ledger.readLog<Answer>(this.#log).map((answer) => [this.keyOf(answer), answer]));
  }

  save(answers: readonly Answer[]): void {
    this.#ledger.append(this.#log, answers);
  }

  /** Forgets every answer, except those that `stillHolds` accepts. */
  forget(stillHolds?: (answer: Answer) => boolean): void {
    const kept = stillHolds ? [...this.read().values()].filter(stillHolds) : [];
    this.#ledger.remove(this.#log);
    this.save(kept);
  }
}

export function byId({ id }: { id: string }): string {
  return id;
}

/** What each recent plan covered, such as its scope. `apply` is given only the plan's fingerprint. */
export class PlanStore<Plan> {
  readonly #ledger: Ledger;

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  remember(fingerprint: string, plan: Plan): void {
    this.#ledger.write('plans.json', [...this.#plans().set(fingerprint, plan)].slice(-MOST_PLANS));
  }

  recall(fingerprint: string): Plan | undefined {
    if (!/^[0-9a-f]{64}$/.test(fingerprint)) return undefined;
    // The first release kept each plan of `rules` in a file of its own.
    return this.#plans().get(fingerprint) ?? this.#ledger.read(`v1/plans/${fingerprint}.json`);
  }

  #plans(): Map<string, Plan> {
    const rows = this.#ledger.read<[string, Plan][]>('plans.json');
    return new Map(Array.isArray(rows) ? rows : []);
  }
}
