import type { Diagnostic } from '../core/diagnostics.ts';
import { listSome } from '../core/text.ts';
import type { DeslopReport } from './report.ts';
import { scopeFlags } from './scope/request.ts';

/** The command that edits the scope of a report. */
export function commandFor({ scope, base = '', paths }: DeslopReport): string {
  const flags = scopeFlags(
    scope === 'base' || scope === 'branch'
      ? { name: scope, branch: base, paths }
      : { name: scope ?? 'staged', paths },
  );
  return `wellkept deslop ${flags}`.replace(/^wellkept deslop --staged\b/, 'wellkept deslop');
}

/** One line for each reason, so that a commit of many images does not bury its findings. */
export function skippedByReason({ skipped }: DeslopReport): string[] {
  const byReason = new Map<string, string[]>();
  for (const { path, reason } of skipped) {
    if (byReason.has(reason)) byReason.get(reason)?.push(path);
    else byReason.set(reason, [path]);
  }
  return [...byReason].map(([reason, paths]) => `${listSome(paths, 8)} (${reason})`);
}

export function deslopDiagnostics(report: DeslopReport, strict = false): Diagnostic[] {
  const command = commandFor(report);
  const remedies = {
    fixable: `Run \`${command}\`${report.scope === 'base' ? ' and commit the result' : ''}.`,
    review: `Edit the line or put a "wellkept-ignore: reason" comment above it, then run \`${command} --check --strict\`.`,
  };
  const findings = report.findings.map(
    ({ path, line, endLine, rule, evidence, excerpt, outcome, fix }): Diagnostic => {
      const severity = outcome === 'fixable' || strict ? 'error' : 'warning';
      const remedy = outcome === 'fixable' ? remedies.fixable : remedies.review;
      return {
        job: 'deslop',
        severity,
        rule,
        message: evidence,
        path,
        line,
        endLine,
        excerpt,
        ...(fix && { fix }),
        remedy,
      };
    },
  );
  const skipped = skippedByReason(report).map((files): Diagnostic => ({
    job: 'deslop',
    severity: 'note',
    rule: 'skipped',
    message: `Not cleaned: ${files}.`,
  }));
  return [...findings, ...skipped];
}
