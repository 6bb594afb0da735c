import { isBlocked, WellkeptError } from '../../core/errors.ts';
import { applyFiletree } from '../../filetree/apply.ts';
import { planFiletree, type FiletreePlanOptions } from '../../filetree/plan.ts';
import { readAnswerFiles } from '../answers.ts';
import { EXIT, type ExitCode } from '../exit-codes.ts';
import type { Terminal } from '../terminal.ts';

export async function runPlan(terminal: Terminal, flags: FiletreePlanOptions): Promise<ExitCode> {
  if (flags.batchSize !== undefined && !flags.split && !flags.next) {
    throw new WellkeptError('--batch-size has no meaning for a plan in one piece.', 'Add --split or --next.');
  }
  terminal.printJson(await planFiletree(terminal.context, flags), { compact: !terminal.isInteractive });
  return EXIT.done;
}

export async function runApply(
  terminal: Terminal,
  files: string[],
  { diff }: { diff?: boolean },
): Promise<ExitCode> {
  const report = await applyFiletree(terminal.context, { answers: await readAnswerFiles(files), diff });
  terminal.printJson(report, { compact: true });
  return isBlocked(report) ? EXIT.blocked : EXIT.done;
}
