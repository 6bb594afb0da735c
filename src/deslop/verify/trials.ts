import type { Blocked } from '../../core/errors.ts';
import { lacksDependency, runTest, type TestCommand } from '../../runners/index.ts';
import { INTERRUPTED, type Transaction } from '../../workspace/transaction.ts';
import type { TestRecord } from '../report.ts';
import type { Run } from '../run.ts';
import { edited, original, putVersions, type Work } from './work.ts';

const DEFAULT_TIMEOUT_SECONDS = 600;
const OUTPUT_CHARACTERS = 2000;

/** Why a file's code edits were not verified. */
export interface Failure {
  work: Work;
  cause: 'broken-by-edit' | 'already-failing' | 'lacks-dependency' | 'timed-out' | 'no-test';
  command: string;
}

/** Runs commands against versions of the files. After a refusal it runs and writes nothing more. */
export class Trials {
  readonly records: TestRecord[] = [];
  /** Set when the whole run must be taken back. */
  refusal: Blocked | undefined;
  /** What the last run printed about places in files, without the line numbers. */
  faults: string[] = [];
  /** Whether the last run failed at something that is not installed. */
  lacksDependency = false;
  readonly #run: Run;
  readonly #transaction: Transaction;

  constructor(run: Run, transaction: Transaction) {
    this.#run = run;
    this.#transaction = transaction;
  }

  put(works: readonly Work[], versionOf: (work: Work) => string): void {
    this.refusal ??= putVersions(this.#transaction, works, versionOf);
  }

  async run(
    command: TestCommand,
    purpose: TestRecord['purpose'],
    works: readonly Work[],
    versionOf: (work: Work) => string,
  ): Promise<TestRecord['outcome']> {
    const { context, options, settings } = this.#run;
    this.put(works, versionOf);
    if (this.refusal) return 'aborted';
    const seconds =
      options.testTimeoutSeconds ?? settings.deslop?.testTimeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS;
    const { outcome, output, faults } = await runTest(command, context, { timeoutMs: seconds * 1000 });
    this.faults = faults;
    this.lacksDependency = outcome === 'failed' && lacksDependency(command, output);
    const passed = outcome === 'passed';
    const files = works.map(({ path }) => path);
    this.records.push({
      command: command.display,
      passed,
      outcome,
      purpose,
      files,
      ...(!passed && { output: output.slice(-OUTPUT_CHARACTERS) }),
    });
    this.refusal =
      outcome === 'aborted' || context.signal?.aborted ? INTERRUPTED : this.#transaction.confirmUnchanged();
    return outcome;
  }

  /** Leaves on disk the edits that the command passes with, and the original of every other file. */
  async verify(command: TestCommand, works: readonly Work[]): Promise<Failure[]> {
    const fail = (group: readonly Work[], cause: Failure['cause']): Failure[] => {
      this.put(group, original);
      return group.map((work) => ({ work, cause, command: command.display }));
    };
    const isolate = async (group: readonly Work[]): Promise<Failure[]> => {
      if (group.length === 1) return fail(group, 'broken-by-edit');
      const failures: Failure[] = [];
      this.put(group, original);
      for (const half of [group.slice(0, group.length >> 1), group.slice(group.length >> 1)]) {
        if ((await this.run(command, 'edit', half, edited)) !== 'passed')
          failures.push(...(await isolate(half)));
      }
      return failures;
    };

    const outcome = await this.run(command, 'edit', works, edited);
    if (outcome === 'passed' || outcome === 'aborted') return [];
    if (outcome !== 'failed') return fail(works, outcome);
    const baseline = await this.run(command, 'baseline', works, original);
    if (baseline === 'passed') return isolate(works);
    if (baseline === 'no-test') return fail(works, baseline);
    return fail(works, this.lacksDependency ? 'lacks-dependency' : 'already-failing');
  }
}
