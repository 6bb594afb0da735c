import { CORRECT_REFERENCE, type Check } from '../inspection.ts';
import { deadCalls, describeCall } from '../references/dead-calls.ts';
import { PACKAGE_SCRIPTS } from '../references/task-runners.ts';

/** Package scripts that no package.json in the repository defines. */
export const missingScript: Check = {
  name: 'missing-script',
  remedy: CORRECT_REFERENCE,
  isBrokenBy: ({ path, before }) => PACKAGE_SCRIPTS.manifest.test(before?.path ?? path),
  run: async (inspection) =>
    (await deadCalls(inspection))
      .filter(({ isMissingScript }) => isMissingScript)
      .map((call) => {
        const now = call.loss?.now ? ` It was renamed to \`${call.loss.now.name}\`.` : '';
        return {
          ...describeCall(call),
          message: `No package.json has a script named \`${call.name}\`.${now}`,
        };
      }),
};
