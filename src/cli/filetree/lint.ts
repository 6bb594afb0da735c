import { listSome, plural } from '../../core/text.ts';
import { lintFiletree, type LintOptions, type LintReport } from '../../filetree/lint.ts';
import { EXIT, type ExitCode } from '../exit-codes.ts';
import { formatOf, type OutputFlags } from '../options.ts';
import { printDiagnostics } from '../output/diagnostics.ts';
import { printable, type Terminal } from '../terminal.ts';

function total({ ok, config, stats, findings, manifest_exists }: LintReport): string {
  const name = config.manifest_path;
  if (!manifest_exists) return `${plural(stats.total_in_repo, 'file')} to list.`;
  if (ok) return `${name} is up to date: ${plural(stats.total_in_manifest, 'entry', 'entries')}.`;
  return `${plural(findings.filter(({ severity }) => severity === 'error').length, 'problem')} with ${name}.`;
}

export async function runLint(terminal: Terminal, flags: LintOptions & OutputFlags): Promise<ExitCode> {
  const report = await lintFiletree(terminal.context, flags);
  const format = formatOf(flags);
  const untracked = report.untracked.length > 0 ? ` Untracked: ${listSome(report.untracked, 10)}.` : '';
  if (format === 'json') terminal.printJson(report);
  else await printDiagnostics(terminal, format, report.findings, printable(total(report) + untracked));
  return report.ok ? EXIT.done : EXIT.found;
}
