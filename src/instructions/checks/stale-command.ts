import { CORRECT_REFERENCE, type Check } from '../inspection.ts';
import { deadCalls, describeCall } from '../references/dead-calls.ts';
import { when } from '../references/history.ts';
import { TASK_RUNNERS } from '../references/task-runners.ts';

/** Targets, recipes, tasks, aliases and entry points that the project defined once and defines no longer. */
export const staleCommand: Check = {
  name: 'stale-command',
  remedy: CORRECT_REFERENCE,
  isBrokenBy: ({ path, before }) => TASK_RUNNERS.some(({ manifest }) => manifest.test(before?.path ?? path)),
  run: async (inspection) =>
    (await deadCalls(inspection)).flatMap((call) => {
      if (!call.loss || call.isMissingScript) return [];
      const problem = describeCall(call);
      return { ...problem, message: `${problem.cause} ${when(call.loss.commit)}.` };
    }),
};
