import type { Diagnostic } from '../core/diagnostics.ts';
import { shellWord } from '../core/text.ts';
import type { DeslopReport } from './report.ts';

/** The command that edits the scope of a report. */
export function commandFor({ scope, base }: DeslopReport): string {
  if (base !== undefined) return `wellkept deslop --base ${shellWord(base)}`;
  return scope === 'unstaged' ? 'wellkept deslop --unstaged' : 'wellkept deslop';
}

export function deslopDiagnostics(report: DeslopReport, strict = false): Diagnostic[] {
  const command = commandFor(report);
  const remedies = {
    fixable: `Run \`${command}\`${report.scope === 'base' ? ' and commit the result' : ''}.`,
    review: `Edit the line or put a "wellkept-ignore: reason" comment above it, then run \`${command} --check --strict\`.`,
  };
  const findings = report.findings.map(
    ({ path, line, endLine, rule, evidence, excerpt, outcome }): Diagnostic => {
      const severity = outcome === 'fixable' || strict ? 'error' : 'warning';
      const remedy = outcome === 'fixable' ? remedies.fixable : remedies.review;
      return { job: 'deslop', severity, rule, message: evidence, path, line, endLine, excerpt, remedy };
    },
  );
  const skipped = report.skipped.map(({ path, reason }): Diagnostic => ({
    job: 'deslop',
    severity: 'note',
    rule: 'skipped',
    message: `deslop skipped this file: ${reason}.`,
    path,
  }));
  return [...findings, ...skipped];
}
