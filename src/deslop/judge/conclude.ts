import { editScope } from '../edit.ts';
import { preview } from '../preview.ts';
import type { DeslopReport } from '../report.ts';
import type { Run } from '../run.ts';
import type { ScopeSnapshot } from '../scope/snapshot.ts';
import type { Targets } from '../scope/targets.ts';
import { judgmentsFrom } from './judgments.ts';
import type { Answer } from './schema.ts';

/** An agent's answers and a model's end here alike: verified, then previewed or written. */
export async function conclude(
  run: Run,
  { snapshot, loaded }: { snapshot: ScopeSnapshot; loaded: Targets },
  answers: ReadonlyMap<string, Answer>,
  previewOnly: boolean | undefined,
): Promise<DeslopReport> {
  if (previewOnly) {
    return preview(run, snapshot, loaded, {
      diff: true,
      judgments: await judgmentsFrom(run, loaded.targets, answers),
    });
  }
  const { scope, fingerprint } = snapshot;
  return editScope(run, scope, { fingerprint, judge: (targets) => judgmentsFrom(run, targets, answers) });
}

/** Whether the run has ended for good, so that its answers have done their work. */
export function isTerminal({ status }: DeslopReport, previewOnly: boolean | undefined): boolean {
  return !previewOnly && status !== 'BLOCKED';
}
