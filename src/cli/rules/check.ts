import { plural } from '../../core/text.ts';
import { checkRules, remedyFor, type RulesCheckReport } from '../../instructions/check.ts';
import { findingDiagnostic, skippedDiagnostic, uncheckedDiagnostic } from '../../instructions/describe.ts';
import { EXIT, type ExitCode } from '../exit-codes.ts';
import { formatOf, type OutputFlags } from '../options.ts';
import { printDiagnostics } from '../output/diagnostics.ts';
import type { Terminal } from '../terminal.ts';
import { NO_FILES } from './messages.ts';

function total({ status, findings, examined }: RulesCheckReport): string {
  if (status === 'NO_FILES') return NO_FILES;
  return `${findings.length > 0 ? plural(findings.length, 'problem') : 'No problems'} in ${plural(examined, 'rule file')}.`;
}

export async function runCheck(terminal: Terminal, paths: string[], flags: OutputFlags): Promise<ExitCode> {
  const report = await checkRules(terminal.context, { paths });
  const format = formatOf(flags);
  if (format === 'json') terminal.printJson(report);
  else {
    const diagnostics = [
      ...report.findings.map((finding) => findingDiagnostic(finding, 'error', remedyFor(finding.rule))),
      ...report.notes.map((note) => findingDiagnostic(note, 'note')),
      ...report.skipped.map(skippedDiagnostic),
      ...report.unchecked.map(uncheckedDiagnostic),
    ];
    await printDiagnostics(terminal, format, diagnostics, total(report));
  }
  return report.status === 'FINDINGS' ? EXIT.found : EXIT.done;
}
