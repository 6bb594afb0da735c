import { isBlocked } from '../../core/errors.ts';
import { applyRules } from '../../instructions/format/apply.ts';
import { planRules, type PlanOptions } from '../../instructions/format/plan.ts';
import { readAnswerFiles } from '../answers.ts';
import { EXIT, type ExitCode } from '../exit-codes.ts';
import type { Terminal } from '../terminal.ts';

export type PlanFlags = Pick<PlanOptions, 'only' | 'minWords' | 'batch' | 'next'>;

export interface ApplyFlags {
  write?: boolean;
  file?: string[];
}

export async function runPlan(terminal: Terminal, paths: string[], flags: PlanFlags): Promise<ExitCode> {
  terminal.printJson(await planRules(terminal.context, { ...flags, paths }), { compact: true });
  return EXIT.done;
}

export async function runApply(terminal: Terminal, files: string[], flags: ApplyFlags): Promise<ExitCode> {
  const answers = await readAnswerFiles(files);
  const report = await applyRules(terminal.context, { answers, write: flags.write, files: flags.file });
  terminal.printJson(report, { compact: true });
  return isBlocked(report) ? EXIT.blocked : EXIT.done;
}
