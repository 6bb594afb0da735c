import type { CheckOptions } from '../check/index.ts';
import { checkOrRecall } from '../check/remembered.ts';
import type { Diagnostic } from '../core/diagnostics.ts';
import { plural } from '../core/text.ts';
import { EXIT, type ExitCode } from './exit-codes.ts';
import { carriesFixes, formatOf, type OutputFlags } from './options.ts';
import { reportBlocked } from './output/blocked.ts';
import { printDiagnostics } from './output/diagnostics.ts';
import type { Terminal } from './terminal.ts';

export type CheckFlags = CheckOptions & OutputFlags;

function totalLine(findings: readonly Diagnostic[]): string {
  const counts = (['error', 'warning', 'note'] as const).flatMap((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    if (count > 0) return [plural(count, severity)];
    return severity === 'error' ? ['nothing to fix'] : [];
  });
  return `wellkept check: ${counts.join(', ')}.`;
}

export async function runCheck(terminal: Terminal, flags: CheckFlags): Promise<ExitCode> {
  const format = formatOf(flags);
  const { staged, base, strict } = flags;
  const report = await checkOrRecall(terminal.context, {
    staged,
    base,
    strict,
    quick: !carriesFixes(format),
  });
  if (report.status === 'BLOCKED') return reportBlocked(terminal, report, flags);
  if (format === 'json') terminal.printJson(report);
  else await printDiagnostics(terminal, format, report.findings, totalLine(report.findings));
  return report.status === 'FINDINGS' ? EXIT.found : EXIT.done;
}
