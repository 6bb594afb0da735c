import type { TestCommand } from '../../runners/index.ts';
import type { Run } from '../run.ts';
import type { Trials } from './trials.ts';
import { edited, original, type Work } from './work.ts';

const REFUTED = 'the type checker did not confirm it';

function hasNew(faults: readonly string[], known: readonly string[]): boolean {
  const left = [...known];
  for (const fault of faults) {
    if (!left.includes(fault)) return true;
    left.splice(left.indexOf(fault), 1);
  }
  return false;
}

/**
 * Drops the edits that a type checker or compiler refuses: a file's casts first, then its other code edits.
 * Where the project has errors already, an edit must add none, and no cast is removed.
 */
export async function checkTypes(
  run: Run,
  trials: Trials,
  command: TestCommand,
  works: readonly Work[],
): Promise<void> {
  const outcome = await trials.run(command, 'types', works, edited);
  if (outcome === 'passed' || outcome === 'aborted') return trials.put(works, original);
  const firstFaults = trials.faults;
  const baseline = outcome === 'failed' ? await trials.run(command, 'baseline', works, original) : outcome;
  const known = trials.faults;
  const isExcused = (group: readonly Work[], faults: readonly string[]): boolean =>
    baseline === 'failed' && !group.some((work) => work.makes('types')) && !hasNew(faults, known);

  const check = async (group: readonly Work[]): Promise<void> => {
    const result = await trials.run(command, 'types', group, edited);
    if (result === 'passed' || result === 'aborted') return;
    if (result !== 'failed' || !isExcused(group, trials.faults)) await narrow(group);
  };
  const narrow = async (group: readonly Work[]): Promise<void> => {
    trials.put(group, original);
    const [work] = group;
    if (work && group.length === 1) {
      await work.replan(run, { reach: work.makes('types') ? 'code' : 'comment', refutation: REFUTED });
      if (work.changesCode) await check(group);
    } else {
      await check(group.slice(0, group.length >> 1));
      await check(group.slice(group.length >> 1));
    }
  };

  if (baseline === 'timed-out') {
    for (const work of works) await work.replan(run, { reach: 'comment', refutation: REFUTED });
  } else if (baseline === 'failed' && works.some((work) => work.makes('types'))) {
    for (const work of works.filter((one) => one.makes('types')))
      await work.replan(run, { reach: 'code', refutation: REFUTED });
    const rest = works.filter(({ changesCode }) => changesCode);
    trials.put(works, original);
    if (rest.length > 0) await check(rest);
  } else if (!isExcused(works, firstFaults)) {
    await narrow(works);
  }
  trials.put(works, original);
}
