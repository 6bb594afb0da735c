import type { Diagnostic } from '../core/diagnostics.ts';
import { addTo } from '../core/groups.ts';
import { listSome, shellWord } from '../core/text.ts';
import type { DeslopReport } from './report.ts';
import type { RunOptions } from './run.ts';
import { scopeFlags, type Scope } from './scope/request.ts';

/** The flags that decide which edits a run makes. */
export function editFlags({ commentsOnly, only, verify, test }: RunOptions): string[] {
  return [
    commentsOnly && '--comments-only',
    only && `--only ${only.join(',')}`,
    verify && `--verify ${verify}`,
    test && `--test ${shellWord(test)}`,
  ].filter((flag) => typeof flag === 'string');
}

export function editCommand(scope: Scope, options: RunOptions): string {
  const named = scopeFlags(scope).replace(/^--staged ?/, '');
  return ['wellkept deslop', named, ...editFlags(options)].filter(Boolean).join(' ');
}

export function commandFor({ scope, base = '', paths }: DeslopReport, options: RunOptions = {}): string {
  const hasBranch = scope === 'base' || scope === 'branch';
  return editCommand(
    hasBranch ? { name: scope, branch: base, paths } : { name: scope ?? 'staged', paths },
    options,
  );
}

/** One line for each reason, so that a commit of many images does not bury its findings. */
export function skippedByReason({ skipped }: DeslopReport): string[] {
  const byReason = new Map<string, string[]>();
  for (const { path, reason } of skipped) addTo(byReason, reason, path);
  return [...byReason].map(([reason, paths]) => `${listSome(paths, 8)} (${reason})`);
}

export function deslopDiagnostics(report: DeslopReport, strict = false, options?: RunOptions): Diagnostic[] {
  const command = commandFor(report, options);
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
  const unchecked: Diagnostic[] = report.unchecked
    ? [{ job: 'deslop', severity: 'note', rule: 'unchecked', message: report.unchecked }]
    : [];
  return [...findings, ...skipped, ...unchecked];
}
