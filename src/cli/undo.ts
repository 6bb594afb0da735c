import { plural } from '../core/text.ts';
import { undo } from '../workspace/undo.ts';
import { EXIT, type ExitCode } from './exit-codes.ts';
import type { OutputFlags } from './options.ts';
import { reportBlocked } from './output/blocked.ts';
import { printable, type Terminal } from './terminal.ts';

export async function runUndo(terminal: Terminal, flags: OutputFlags): Promise<ExitCode> {
  const report = await undo(terminal.context);
  if (report.status === 'BLOCKED') return reportBlocked(terminal, report, flags);
  if (flags.json) terminal.printJson(report);
  else if (report.status === 'NO_CHANGES') terminal.print('Nothing to undo.');
  else {
    terminal.printLines([
      `Took back \`${printable(report.command)}\`: ${plural(report.restored.length, 'file')} restored.`,
      ...report.restored.map((path) => `  ${printable(path)}`),
    ]);
  }
  return EXIT.done;
}
