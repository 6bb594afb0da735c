import { applyDeslop } from '../../deslop/judge/apply.ts';
import { planDeslop } from '../../deslop/judge/plan.ts';
import { readAnswerFiles } from '../answers.ts';
import { EXIT, type ExitCode } from '../exit-codes.ts';
import type { Terminal } from '../terminal.ts';
import { runOptionsFrom, scopeFrom, type DeslopFlags } from './flags.ts';

function printForAgent(terminal: Terminal, document: { status: string }): ExitCode {
  terminal.printJson(document, { compact: true });
  return document.status === 'BLOCKED' ? EXIT.blocked : EXIT.done;
}

export async function runPlan(terminal: Terminal, words: string[], flags: DeslopFlags): Promise<ExitCode> {
  const options = { ...scopeFrom(words, flags), batch: flags.batch, next: flags.next, again: flags.again };
  return printForAgent(terminal, await planDeslop(terminal.context, options));
}

export async function runApply(terminal: Terminal, files: string[], flags: DeslopFlags): Promise<ExitCode> {
  const saved = flags.plan === undefined ? [] : [{ fingerprint: flags.plan, answers: [] }];
  const sent = saved.length > 0 && files.length === 0 ? [] : await readAnswerFiles(files);
  const options = { ...runOptionsFrom(flags), diff: flags.diff, answers: [...saved, ...sent] };
  terminal.catchInterrupts();
  return printForAgent(terminal, await applyDeslop(terminal.context, options));
}
