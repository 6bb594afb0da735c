import type { Run } from '../run.ts';
import type { Finding } from './fixes.ts';

/** How far the edits to a file may go. A failed verification lowers it. */
export type Reach = NonNullable<Finding['edit']>;

/** What verification has learnt about a file. Each entry holds some of its edits back. */
export interface Limits {
  reach?: Reach;
  /** What lowered the reach. */
  refutation?: string;
  /** Why the test that was found verifies nothing. */
  noTest?: string;
  /** Once the test ran with probes: the offsets of the proposals whose lines it executes. */
  executed?: readonly number[];
  /** What a code edit needs, in place of the run's `verify`. */
  bar?: Run['verify'] | 'none';
}

/** Decides which code edits of one file may be planned, from its limits and the test and type checker that it has. */
export class Gate {
  missingTest: string | undefined;
  readonly #run: Run;
  readonly #path: string;
  readonly #limits: Limits;
  readonly #bar: Limits['bar'];

  constructor(run: Run, path: string, limits: Limits) {
    this.#run = run;
    this.#path = path;
    this.#limits = limits;
    this.#bar = limits.bar ?? run.verify;
  }

  /** An objection that no proof answers. */
  async objectionTo(edit: Reach): Promise<string | undefined> {
    const { reach = 'types', refutation = 'the tests or the type checker did not confirm it' } = this.#limits;
    if (edit === 'comment') return undefined;
    if (reach === 'comment' || (edit === 'types' && reach !== 'types')) return refutation;
    if (this.#bar === 'none') return undefined;
    if (edit === 'types' && (await this.#run.testFinder.typeCheckerFor(this.#path)).kind === 'none')
      return 'no type checker was found';
    return this.#bar === 'test' ? this.#lackOfTest() : undefined;
  }

  /** The objection to a code edit that is not proved. */
  readonly unlessProved = async (): Promise<string | undefined> => {
    const lack = this.#bar === 'proof' ? await this.#lackOfTest() : undefined;
    return lack && `there is neither a proof nor a test: ${lack}`;
  };

  async #lackOfTest(): Promise<string | undefined> {
    if (this.#limits.noTest !== undefined) return (this.missingTest = this.#limits.noTest);
    const test = await this.#run.testFinder.testFor(this.#path);
    if (test.kind === 'found') return undefined;
    this.missingTest = test.reason;
    return 'no covering test was found';
  }
}
