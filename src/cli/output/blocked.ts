import type { Block, Blocked } from '../../core/errors.ts';
import { EXIT, type ExitCode } from '../exit-codes.ts';
import { formatOf, type OutputFlags } from '../options.ts';
import { printable, type Terminal } from '../terminal.ts';

export function blockLines(terminal: Terminal, { code, message, remedy }: Block): string[] {
  return [`${terminal.colours.red('BLOCKED')} (${code}): ${printable(message)}`, printable(remedy)];
}

export function reportBlocked(terminal: Terminal, report: Blocked, flags: OutputFlags): ExitCode {
  const format = formatOf(flags);
  if (format === 'json') terminal.printJson(report);
  else if (format === 'sarif' || format === 'rdjson')
    terminal.fail(report.blocked.message, report.blocked.remedy);
  else terminal.printLines(blockLines(terminal, report.blocked));
  return EXIT.blocked;
}
