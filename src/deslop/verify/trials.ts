import { blocked, type Block, type Blocked } from '../../core/errors.ts';
import { runTest, type TestCommand } from '../../runners/index.ts';
import type { Transaction } from '../../workspace/transaction.ts';
import type { TestRecord } from '../report.ts';
import type { Run } from '../run.ts';
import { edited, original, putVersions, type Work } from './work.ts';

const DEFAULT_TIMEOUT_SECONDS = 600;
const OUTPUT_CHARACTERS = 2000;

export const INTERRUPTED = blocked(
  'interrupted',
  'The run was interrupted, and every edit was taken back.',
  'Run it again.',
);

/** Why a file's code edits were not verified. */
export interface Failure {
  work: Work;
  cause: 'broken-by-edit' | 'already-failing' | 'timed-out' | 'no-test';
  command: string;
}

/** Runs commands against versions of the files. After a refusal it runs and writes nothing more. */
export class Trials {
  readonly records: TestRecord[] = [];
  /** Set when the whole run must be taken back. */
  refusal: Blocked | undefined;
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
    const { outcome, output } = await runTest(command, context, { timeoutMs: seconds * 1000 });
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
  async verify(command: TestCommand, purpose: 'edit' | 'types', works: readonly Work[]): Promise<Failure[]> {
    const fail = (group: readonly Work[], cause: Failure['cause']): Failure[] => {
      this.put(group, original);
      return group.map((work) => ({ work, cause, command: command.display }));
    };
    const isolate = async (group: readonly Work[]): Promise<Failure[]> => {
      if (group.length === 1) return fail(group, 'broken-by-edit');
      const failures: Failure[] = [];
      this.put(group, original);
      for (const half of [group.slice(0, group.length >> 1), group.slice(group.length >> 1)]) {
        if ((await this.run(command, purpose, half, edited)) !== 'passed')
          failures.push(...(await isolate(half)));
      }
      return failures;
    };

    const outcome = await this.run(command, purpose, works, edited);
    if (outcome === 'passed' || outcome === 'aborted') return [];
    if (outcome !== 'failed') return fail(works, outcome);
    const baseline = await this.run(command, 'baseline', works, original);
    return baseline === 'passed'
      ? isolate(works)
      : fail(works, baseline === 'no-test' ? 'no-test' : 'already-failing');
  }
}

const COMMENTS_ONLY = 'or use `--comments-only` to leave code alone';

export function missingTestBlock(where: string, why: string): Block {
  return {
    code: 'no-test',
    message: `The code edits ${where} were not kept: ${why.replace(/\.$/, '')}.`,
    remedy: `Add a test, name one with \`--test COMMAND\`, ${COMMENTS_ONLY}.`,
  };
}

export function failureBlock(paths: string, { cause, command }: Failure): Block {
  if (cause === 'no-test') return missingTestBlock(`in ${paths}`, `\`${command}\` ran no test`);
  const explanations: Record<typeof cause, [why: string, remedy: string]> = {
    'broken-by-edit': [
      'passes without them and fails with them',
      'Put a "wellkept-ignore: reason" comment above that code',
    ],
    'already-failing': [
      'already failed before the edits',
      'Repair that test, name another with `--test COMMAND`',
    ],
    'timed-out': ['hit the time limit', 'Raise `--test-timeout`, name a quicker test with `--test COMMAND`'],
  };
  const [why, remedy] = explanations[cause];
  return {
    code: 'test-failed',
    message: `The code edits in ${paths} were taken back: \`${command}\` ${why}.`,
    remedy: `${remedy}, ${COMMENTS_ONLY}.`,
  };
}
