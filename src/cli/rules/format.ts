import { isBlocked, WellkeptError } from '../../core/errors.ts';
import { unformattedDiagnostic } from '../../instructions/describe.ts';
import { checkFormat, formatRules } from '../../instructions/format/run.ts';
import type { StyleOptions } from '../../instructions/format/style.ts';
import { EXIT, type ExitCode } from '../exit-codes.ts';
import { judgeFrom } from '../model.ts';
import { formatOf, type ModelFlags, type OutputFlags } from '../options.ts';
import { reportBlocked } from '../output/blocked.ts';
import { printDiagnostics } from '../output/diagnostics.ts';
import { printable, type Terminal } from '../terminal.ts';
import { commandWith } from './messages.ts';
import { remarkLines, remarksOf, suggestionLines, totalLines } from './summary.ts';

export interface FormatFlags extends OutputFlags, ModelFlags, StyleOptions {
  check?: boolean;
  diff?: boolean;
  write?: boolean;
}

/** The command that writes what this run has shown. */
function writeRemedy(paths: readonly string[], { only, minWords, model }: FormatFlags): string {
  if (model) return 'Repeat the command with --write in place of any --diff. The answers are saved.';
  const words = [
    ...(only ? ['--only', only.join(',')] : []),
    ...(minWords ? ['--min-words', String(minWords)] : []),
  ];
  return `Run \`${commandWith(['wellkept rules format --write', ...words].join(' '), paths)}\`.`;
}

export async function runFormat(terminal: Terminal, paths: string[], flags: FormatFlags): Promise<ExitCode> {
  const format = formatOf(flags);
  if (!flags.check && format !== 'text' && format !== 'json') {
    throw new WellkeptError(`--format ${format} is for --check.`, 'Add --check, or use --json.');
  }
  const { only, minWords, write } = flags;
  const options = { paths, only, minWords, write, judge: await judgeFrom(flags, terminal) };
  const remedy = writeRemedy(paths, flags);
  if (flags.check && format !== 'json') {
    const summary = await checkFormat(terminal.context, options);
    const errors = summary.files.map((file) => unformattedDiagnostic(file, remedy));
    await printDiagnostics(
      terminal,
      format,
      [...errors, ...remarksOf(summary)],
      totalLines(summary).join('\n'),
    );
    return errors.length > 0 ? EXIT.found : EXIT.done;
  }
  if (!write && !flags.diff && format === 'text' && terminal.isInteractive) {
    return (await import('./review.ts')).review(terminal, options);
  }

  const report = await formatRules(terminal.context, options);
  if (isBlocked(report)) return reportBlocked(terminal, report, flags);
  if (format === 'json') {
    terminal.printJson(report);
    return flags.check && report.status === 'FINDINGS' ? EXIT.found : EXIT.done;
  }
  const lines = [...remarkLines(terminal, report), ...suggestionLines(report), ...totalLines(report)];
  if (report.status === 'FINDINGS') {
    // Standard output holds the patch alone, so that it can go to `git apply`.
    terminal.printPatch(report.diff);
    terminal.note([...lines, `Next: ${printable(remedy)}`].join('\n'));
  } else terminal.printLines(lines);
  return EXIT.done;
}
