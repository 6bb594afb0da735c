import type { Block, Blocked } from '../../core/errors.ts';
import type { TestCommand } from '../../runners/index.ts';
import type { Transaction } from '../../workspace/transaction.ts';
import type { TestRecord } from '../report.ts';
import type { Run } from '../run.ts';
import { blockFor, couldNotRun } from './blocks.ts';
import { executedProposals } from './probe.ts';
import type { Lookup } from './test-finder.ts';
import { Trials, type Failure } from './trials.ts';
import { checkTypes } from './type-check.ts';
import { edited, type Work } from './work.ts';

export interface Verification {
  tests: TestRecord[];
  /** Files with edits that another run would plan again, and take back again. */
  refuted: Work[];
  /** Some code edits were taken back. The verified ones stay. */
  block?: Block;
  /** Nothing may stay. */
  refusal?: Blocked;
}

const NOT_INSTALLED = 'its test needs something that is not installed';

/** The files whose code is edited, by the command that checks them. A file with no such command is left out. */
async function groupByCommand(
  works: readonly Work[],
  find: (work: Work) => Promise<Lookup | undefined>,
): Promise<{ command: TestCommand; works: Work[] }[]> {
  const groups = new Map<string, { command: TestCommand; works: Work[] }>();
  for (const work of works) {
    const lookup = work.changesCode ? await find(work) : undefined;
    if (lookup?.kind !== 'found') continue;
    const group = groups.get(lookup.command.display) ?? { command: lookup.command, works: [] };
    group.works.push(work);
    groups.set(lookup.command.display, group);
  }
  return [...groups.values()];
}

async function probeProposals(run: Run, trials: Trials, work: Work): Promise<void> {
  const inCode = work.inspection.proposals.filter(({ edit }) => edit !== 'comment');
  if (run.options.test !== undefined || inCode.length === 0) return;
  const test = await run.testFinder.testFor(work.path);
  if (test.kind === 'none') return;
  const executed = await executedProposals(trials, test.command, work);
  if (!executed) return work.replan(run, { noTest: NOT_INSTALLED });
  work.limits.executed = executed.map(({ splice }) => splice.start);
  if (inCode.some((proposal) => !proposal.isProved && !executed.includes(proposal)))
    await work.replan(run, {});
}

async function checkAllTypes(run: Run, trials: Trials, works: readonly Work[]): Promise<void> {
  const { testFinder } = run;
  if (testFinder.override !== undefined) return;
  const checkerFor = async ({ path, limits }: Work): Promise<Lookup | undefined> => {
    const checker = await testFinder.typeCheckerFor(path);
    const isRedundant = checker.kind === 'found' && checker.command.isPartOfTests && !limits.noTest;
    return isRedundant && (await testFinder.testFor(path)).kind === 'found' ? undefined : checker;
  };
  for (const group of await groupByCommand(works, checkerFor))
    await checkTypes(run, trials, group.command, group.works);
}

async function runTests(run: Run, trials: Trials, works: readonly Work[]): Promise<Failure[]> {
  const failures: Failure[] = [];
  const testFor = async ({ path, limits }: Work): Promise<Lookup | undefined> =>
    limits.noTest ? undefined : run.testFinder.testFor(path);
  for (const group of await groupByCommand(works, testFor))
    failures.push(...(await trials.verify(group.command, group.works)));
  for (const { work, cause } of failures) {
    const noTest = 'the tests did not confirm it';
    if (cause === 'broken-by-edit') await work.replan(run, { reach: 'comment', refutation: noTest });
    else if (cause === 'lacks-dependency') await work.replan(run, { noTest: NOT_INSTALLED });
    else if (cause === 'no-test') await work.replan(run, { noTest: 'its test file ran no test' });
    // A test that ran and did not pass outranks a proof.
    else await work.replan(run, { noTest, bar: 'test' });
  }
  return failures;
}

/**
 * Writes the edits, and takes back each code edit that fails a rung: the probes for a judge's edit that is not proved,
 * the type checker, and the narrowest covering test. Which edits are proved was settled when they were planned.
 */
export async function writeAndVerify(
  run: Run,
  transaction: Transaction,
  works: readonly Work[],
): Promise<Verification> {
  const trials = new Trials(run, transaction);
  trials.put(
    works.filter(({ changesCode }) => !changesCode),
    edited,
  );
  for (const work of works) await probeProposals(run, trials, work);
  await checkAllTypes(run, trials, works);
  const failures = await runTests(run, trials, works);
  const untested = failures.filter(couldNotRun).map(({ work }) => work);
  await checkAllTypes(run, trials, untested);
  trials.put(works, edited);

  // A command that was given once, and fails by itself, says nothing about later runs.
  const isSettled = ({ cause }: Failure): boolean =>
    cause !== 'already-failing' || run.options.test === undefined;
  const settled = failures.filter(isSettled).map(({ work }) => work);
  return {
    tests: trials.records,
    refuted: works.filter(
      (work) => settled.includes(work) || work.limits.reach || work.limits.noTest === NOT_INSTALLED,
    ),
    block: blockFor(run, failures, works),
    refusal: trials.refusal,
  };
}
