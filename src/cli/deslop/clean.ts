import { deslopDiagnostics } from '../../deslop/diagnostics.ts';
import type { DeslopReport } from '../../deslop/report.ts';
import { EXIT, type ExitCode } from '../exit-codes.ts';
import { judgeFrom } from '../model.ts';
import { carriesFixes, formatOf } from '../options.ts';
import { reportBlocked } from '../output/blocked.ts';
import { printDiagnostics } from '../output/diagnostics.ts';
import type { Terminal } from '../terminal.ts';
import { runOptionsFrom, scopeFrom, type DeslopFlags } from './flags.ts';
import { reportLines, totalLine } from './render.ts';

async function execute(terminal: Terminal, words: string[], flags: DeslopFlags): Promise<DeslopReport> {
  const options = {
    ...scopeFrom(words, flags),
    ...runOptionsFrom(flags),
    strict: flags.strict,
    diff: flags.diff,
    quick: !carriesFixes(formatOf(flags)),
  };
  const judge = await judgeFrom(flags, terminal);
  if (flags.check) return (await import('../../deslop/check.ts')).checkDeslop(terminal.context, options);
  const review = flags.review ? (await import('./review.ts')).reviewerAt(terminal) : undefined;
  if (judge || !flags.diff) terminal.catchInterrupts();
  return (await import('../../deslop/deslop.ts')).deslop(terminal.context, { ...options, judge, review });
}

export async function runDeslop(terminal: Terminal, words: string[], flags: DeslopFlags): Promise<ExitCode> {
  const report = await execute(terminal, words, flags);
  const format = formatOf(flags);
  const options = runOptionsFrom(flags);
  if (format === 'json') {
    terminal.printJson(report);
  } else if (format !== 'text') {
    if (report.blocked) return reportBlocked(terminal, { status: 'BLOCKED', blocked: report.blocked }, flags);
    const open = { ...report, findings: report.findings.filter(({ outcome }) => outcome !== 'fixed') };
    await printDiagnostics(
      terminal,
      format,
      deslopDiagnostics(open, flags.strict, options),
      totalLine(report),
    );
  } else if (flags.diff) {
    terminal.printPatch(report.diff ?? '');
    terminal.note(...reportLines(terminal, report, { ...options, withFindings: false }));
  } else {
    terminal.printLines(reportLines(terminal, report, { ...options, withFindings: true }));
  }
  if (report.status === 'BLOCKED') return EXIT.blocked;
  return report.status === 'FINDINGS' && !flags.diff && !report.judge ? EXIT.found : EXIT.done;
}
