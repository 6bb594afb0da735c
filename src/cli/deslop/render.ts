import { listSome, plural } from '../../core/text.ts';
import { commandFor, skippedByReason } from '../../deslop/diagnostics.ts';
import type { DeslopFinding, DeslopReport, TestRecord } from '../../deslop/report.ts';
import type { RunOptions } from '../../deslop/run.ts';
import { blockLines } from '../output/blocked.ts';
import { groupedByFile } from '../output/diagnostics.ts';
import { printable, type Terminal } from '../terminal.ts';

const MOST_OUTPUT_LINES = 15;

function scopeName({ scope, base = '', paths }: DeslopReport): string {
  const where = paths ? printable(listSome(paths)) : '';
  if (scope === 'whole') return `the whole of ${where}`;
  const names = { base: `${printable(base)}...HEAD`, branch: `the work since ${printable(base)}` };
  const name = scope === 'base' || scope === 'branch' ? names[scope] : `the ${scope} diff`;
  return paths ? `${name} of ${where}` : name;
}

function count(report: DeslopReport, outcome: DeslopFinding['outcome']): number {
  return report.findings.filter((finding) => finding.outcome === outcome).length;
}

export function totalLine(report: DeslopReport): string {
  if (report.status === 'NO_CHANGES') return `NO_CHANGES: ${scopeName(report)} is empty.`;
  const parts = [
    [count(report, 'fixed'), 'fixed'],
    [count(report, 'fixable'), 'fixable'],
    [count(report, 'review'), 'for review'],
    [report.rejected?.length ?? 0, 'refused'],
    [report.skipped.length, 'skipped'],
  ].flatMap(([number, what]) => (number ? [`${number} ${what}`] : []));
  const scope = `${plural(report.files.length, 'file')} in ${scopeName(report)}`;
  // A blocked run may have stopped before it listed what it found.
  const found = report.findings.length > 0 || report.status !== 'CLEAN' ? parts : ['nothing found', ...parts];
  return `${report.status}: ${[scope, found.join(', ')].filter(Boolean).join('; ')}.`;
}

function untrackedHint({ untracked = [] }: DeslopReport): string[] {
  if (untracked.length === 0) return [];
  return [`Untracked, so only in \`--uncommitted\` until \`git add\`: ${printable(listSome(untracked, 5))}.`];
}

function testLines({ colours }: Terminal, { command, outcome, purpose, output }: TestRecord): string[] {
  const verdict = outcome === 'passed' ? colours.green(outcome) : colours.red(outcome);
  const note = { edit: '', types: '', baseline: ' (without the edits)', probe: ' (with probes)' }[purpose];
  const tail = purpose === 'baseline' ? [] : (output?.trim().split(/\r?\n/).slice(-MOST_OUTPUT_LINES) ?? []);
  return [
    `${verdict}  ${printable(command)}${note}`,
    ...tail.filter(Boolean).map((line) => colours.dim(`│ ${printable(line)}`)),
  ];
}

function verificationLines({ findings, unverified }: DeslopReport): string[] {
  const words = { tree: 'with the same syntax tree', proved: 'proved equivalent', tested: 'tested' };
  const made = Object.entries(words).flatMap(([how, phrase]) => {
    const { length } = findings.filter(({ verification }) => verification === how);
    return length > 0 ? [`${length} ${phrase}`] : [];
  });
  return [
    ...(made.length > 0 ? [made.join(', ')] : []),
    ...(unverified ? ['some could not be verified; `--json` has them as the patch "unverified"'] : []),
  ];
}

function auditLines({ audit }: DeslopReport): string[] {
  if (!audit) return [];
  return [
    [
      audit.instancesGone ? 'every fixed instance is gone' : 'some instances remain',
      audit.layersKept ? 'no hunk changed layer' : 'the index changed',
      audit.noNewSlop ? 'no new slop' : 'new findings appeared',
    ].join(', '),
  ];
}

function stagingLines({ edited, staged }: DeslopReport): string[] {
  if (edited.length === 0) return [];
  return [
    staged.length > 0
      ? `${plural(staged.length, 'edited file')} staged; the rest of the index is as it was`
      : 'the index is as it was',
  ];
}

function detailLines(terminal: Terminal, report: DeslopReport): string[] {
  const counts = Object.entries(report.counts).map(([category, number]) => `${number} ${category}`);
  const sections = {
    Found: counts.length > 0 ? [counts.join(', ')] : [],
    Skipped: skippedByReason(report).map(printable),
    Refused: report.rejected?.map(({ reason }) => printable(reason)) ?? [],
    Edits: verificationLines(report),
    Tests: report.tests.flatMap((test) => testLines(terminal, test)),
    Staging: stagingLines(report),
    Audit: auditLines(report),
    Judge: [
      report.judge
        ? `the built-in rules and ${printable(report.judge)}`
        : 'the built-in rules; no model looked',
    ],
  };
  return Object.entries(sections).flatMap(([label, lines]) =>
    lines.map((line, at) => `${terminal.colours.dim((at === 0 ? label : '').padEnd(8))} ${line}`),
  );
}

function nextStep(report: DeslopReport, options: RunOptions): string[] {
  if (count(report, 'fixable') > 0 && !report.judge)
    return [`Next: \`${printable(commandFor(report, options))}\` makes these edits.`];
  if (report.edited.length === 0) return [];
  const look = report.staged.length > 0 ? 'git diff --cached' : 'git diff';
  if (report.scope !== 'staged' && report.scope !== 'unstaged' && report.scope !== 'base')
    return ['Next: `wellkept undo` takes the edits back.'];
  return [`Next: \`${look}\` shows the result; \`wellkept undo\` takes it back.`];
}

export function reportLines(
  terminal: Terminal,
  report: DeslopReport,
  { withFindings, ...options }: { withFindings: boolean } & RunOptions,
): string[] {
  if (report.status === 'NO_CHANGES')
    return [totalLine(report), ...(report.hints ?? []).map(printable), ...untrackedHint(report)];
  const block = report.blocked ? blockLines(terminal, report.blocked) : [];
  if (report.blocked && report.findings.length === 0 && report.tests.length === 0) return block;
  const { green, red, yellow, bold } = terminal.colours;
  const labels = { fixed: green('fixed'), fixable: red('fixable'), review: yellow('review') };
  const rows = report.findings.map((finding) => ({
    ...finding,
    label: labels[finding.outcome],
    message: finding.evidence,
  }));
  return [
    ...(withFindings ? groupedByFile(terminal, rows) : []),
    ...detailLines(terminal, report),
    '',
    bold(totalLine(report)),
    ...block,
    ...untrackedHint(report),
    ...nextStep(report, options),
    ...[report.warning, report.unchecked].flatMap((text) => (text ? yellow(text) : [])),
  ];
}
