import { encodeText } from '../../core/text.ts';
import type { Blocked } from '../../core/errors.ts';
import type { Transaction } from '../../workspace/transaction.ts';
import type { Limits, Reach } from '../inspect/gate.ts';
import { inspect, isSkipped, type FileInspection, type Judgment } from '../inspect/inspect.ts';
import type { Run } from '../run.ts';
import type { Target } from '../scope/targets.ts';

/** One file on its way through verification. */
export class Work {
  readonly target: Target;
  readonly judgment: Judgment;
  inspection: FileInspection;
  limits: Limits = {};
  /** The version that is in the worktree now. */
  onDisk: string;
  wasWritten = false;

  constructor(target: Target, judgment: Judgment, inspection: FileInspection) {
    this.target = target;
    this.judgment = judgment;
    this.inspection = inspection;
    this.onDisk = target.text;
  }

  get path(): string {
    return this.target.path;
  }

  get isEdited(): boolean {
    return this.inspection.text !== this.target.text;
  }

  get changesCode(): boolean {
    return this.makes('code', 'types');
  }

  makes(...edits: Reach[]): boolean {
    return this.inspection.findings.some(({ edit }) => edit && edits.includes(edit));
  }

  /** Plans the file again, after some of its edits were refused. */
  async replan(run: Run, more: Limits): Promise<void> {
    const limits = (this.limits = { ...this.limits, ...more });
    const inspection = await inspect(run, this.target, {
      judgment: this.judgment,
      limits,
      marksProved: true,
    });
    const untouched = { text: this.target.text, findings: [], proposals: [], rejected: [] };
    this.inspection = isSkipped(inspection) ? untouched : inspection;
  }
}

export const original = (work: Work): string => work.target.text;
export const edited = (work: Work): string => work.inspection.text;

/** Puts one version of each file on disk, inside the transaction. */
export function putVersions(
  transaction: Transaction,
  works: readonly Work[],
  versionOf: (work: Work) => string,
): Blocked | undefined {
  const versions = works
    .map((work) => ({ work, text: versionOf(work) }))
    .filter(({ work, text }) => text !== work.onDisk);
  const refusal = transaction.put(
    versions.map(({ work: { path, target, onDisk }, text }) => ({
      path,
      before: encodeText(onDisk, target.encoding),
      after: encodeText(text, target.encoding),
    })),
  );
  if (refusal) return refusal;
  for (const { work, text } of versions) {
    work.onDisk = text;
    work.wasWritten = true;
  }
  return undefined;
}
