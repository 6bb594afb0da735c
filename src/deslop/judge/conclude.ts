import { editScope } from '../edit.ts';
import type { Judgment } from '../inspect/inspect.ts';
import { preview } from '../preview.ts';
import type { DeslopReport } from '../report.ts';
import type { Run } from '../run.ts';
import type { ScopeSnapshot } from '../scope/snapshot.ts';
import type { Targets } from '../scope/targets.ts';
import { judgmentsFrom } from './judgments.ts';
import type { HunkAnswer } from './schema.ts';

/** An agent's answers and a model's end here alike: verified, then previewed or written. */
export async function conclude(
  run: Run,
  { snapshot, loaded }: { snapshot: ScopeSnapshot; loaded: Targets },
  answers: ReadonlyMap<string, HunkAnswer>,
  previewOnly: boolean | undefined,
): Promise<{ report: DeslopReport; judgments: ReadonlyMap<string, Judgment> }> {
  let judgments: ReadonlyMap<string, Judgment> = new Map();
  const judge = async (targets: Targets['targets']): Promise<typeof judgments> =>
    (judgments = await judgmentsFrom(run, snapshot, targets, answers));
  const report = previewOnly
    ? await preview(run, snapshot, loaded, { diff: true, judgments: await judge(loaded.targets) })
    : await editScope(run, snapshot.scope, { fingerprint: snapshot.fingerprint, judge });
  if (!previewOnly) run.kept.add([...judgments.values()].flatMap(({ kept = [] }) => kept));
  return { report, judgments };
}

/** Whether the run has ended for good, so that its answers have done their work. */
export function isTerminal({ status }: DeslopReport, previewOnly: boolean | undefined): boolean {
  return !previewOnly && status !== 'BLOCKED';
}
