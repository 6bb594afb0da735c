import type { Block, Blocked } from '../../core/errors.ts';
import { listSome, plural } from '../../core/text.ts';
import type { TestCommand } from '../../runners/index.ts';
import type { Transaction } from '../../workspace/transaction.ts';
import type { Proposal } from '../inspect/inspect.ts';
import { rejectionOf, type Rejection, type TestRecord } from '../report.ts';
import type { Run } from '../run.ts';
import type { Lookup } from './test-finder.ts';
import { unprovenProposals } from './probe.ts';
import { failureBlock, missingTestBlock, Trials, type Failure } from './trials.ts';
import { edited, original, type Work } from './work.ts';

export interface Verification {
  tests: TestRecord[];
  rejected: Rejection[];
  /** Files whose edits a test or the type checker refuted. */
  refuted: Work[];
  /** Some code edits were taken back. The verified ones stay. */
  block?: Block;
  /** Nothing may stay. */
  refusal?: Blocked;
}

interface Unproven {
  path: string;
  proposal: Proposal;
}

const NOT_EXECUTED = 'no passing test was shown to execute those lines';

async function groupByCommand(
  works: readonly Work[],
  find: (path: string) => Promise<Lookup>,
): Promise<{ groups: { command: TestCommand; works: Work[] }[]; uncovered: Work[] }> {
  const groups = new Map<string, { command: TestCommand; works: Work[] }>();
  const uncovered: Work[] = [];
  for (const work of works) {
    const lookup = await find(work.path);
    if (lookup.kind === 'none') {
      uncovered.push(work);
      continue;
    }
    const group = groups.get(lookup.command.display) ?? { command: lookup.command, works: [] };
    group.works.push(work);
    groups.set(lookup.command.display, group);
  }
  return { groups: [...groups.values()], uncovered };
}

/** A cast that the checker needs is no slop: it goes back to review, and the file's other edits go on. */
async function checkTypes(run: Run, trials: Trials, works: readonly Work[]): Promise<Failure[]> {
  const typed = run.testFinder.override === undefined ? works.filter((work) => work.makes('types')) : [];
  const { groups, uncovered } = await groupByCommand(typed, (path) => run.testFinder.typeCheckerFor(path));
  const failures: Failure[] = [];
  for (const group of groups) failures.push(...(await trials.verify(group.command, 'types', group.works)));
  trials.put(typed, original);
  for (const work of [...uncovered, ...failures.map((failure) => failure.work)])
    await work.replan(run, 'code');
  return failures;
}

async function dropUnprovenProposals(run: Run, trials: Trials, work: Work): Promise<Proposal[]> {
  if (run.options.test !== undefined || !work.makes('code', 'types')) return [];
  const test = await run.testFinder.testFor(work.path);
  const unproven = test.kind === 'found' ? await unprovenProposals(trials, test.command, work) : [];
  if (unproven.length === 0) return [];
  const starts = new Set(unproven.map(({ splice }) => splice.start));
  work.judgment = {
    ...work.judgment,
    proposals: work.judgment.proposals.filter(({ splice }) => !starts.has(splice.start)),
  };
  await work.replan(run);
  return unproven;
}

function blockFor(
  failures: readonly Failure[],
  unproven: readonly Unproven[],
  works: readonly Work[],
): Block | undefined {
  const named = (some: readonly Work[]): string => listSome(some.map(({ path }) => path));
  const worst = failures.find(({ cause }) => cause !== 'no-test') ?? failures[0];
  if (worst) {
    const alike = failures.filter(({ cause, command }) => cause === worst.cause && command === worst.command);
    return failureBlock(named(alike.map(({ work }) => work)), worst);
  }
  if (unproven.length > 0) {
    const places = listSome(unproven.map(({ path, proposal }) => `${path}:${proposal.line}`));
    return missingTestBlock(`proposed at ${places}`, NOT_EXECUTED);
  }
  const untested = works.filter(({ inspection }) => inspection.missingTest !== undefined);
  const reason = untested.length > 1 ? 'no covering test was found' : untested[0]?.inspection.missingTest;
  return reason === undefined ? undefined : missingTestBlock(`in ${named(untested)}`, reason);
}

/** Whoever reads only the block must not conclude that nothing was written. */
function withKeptEdits(block: Block | undefined, works: readonly Work[]): Block | undefined {
  const kept = works.filter(({ isEdited }) => isEdited).length;
  if (!block || kept === 0) return block;
  return { ...block, message: `${block.message} The other edits were made, in ${plural(kept, 'file')}.` };
}

/** Writes the edits, and takes back each code edit that its narrowest covering test does not confirm. */
export async function writeAndVerify(
  run: Run,
  transaction: Transaction,
  works: readonly Work[],
): Promise<Verification> {
  const trials = new Trials(run, transaction);
  const needsTest = (work: Work): boolean => work.makes('code', 'types');
  trials.put(
    works.filter((work) => !needsTest(work)),
    edited,
  );

  const unproven: Unproven[] = [];
  for (const work of works) {
    const dropped = await dropUnprovenProposals(run, trials, work);
    unproven.push(...dropped.map((proposal) => ({ path: work.path, proposal })));
  }
  const typeFailures = await checkTypes(run, trials, works);

  const { groups, uncovered } = await groupByCommand(works.filter(needsTest), (path) =>
    run.testFinder.testFor(path),
  );
  const failures: Failure[] = [];
  for (const group of groups) failures.push(...(await trials.verify(group.command, 'edit', group.works)));
  for (const work of [...uncovered, ...failures.map((failure) => failure.work)])
    await work.replan(run, 'comment');
  trials.put(works, edited);

  return {
    tests: trials.records,
    rejected: [
      ...unproven.map(({ path, proposal }) =>
        rejectionOf(path, proposal, `It changes code, and ${NOT_EXECUTED}.`),
      ),
      ...works.flatMap(({ inspection }) => inspection.rejected),
    ],
    refuted: [...typeFailures, ...failures.filter(({ cause }) => cause !== 'already-failing')].map(
      ({ work }) => work,
    ),
    block: withKeptEdits(blockFor(failures, unproven, works), works),
    refusal: trials.refusal,
  };
}
