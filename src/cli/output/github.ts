import type { Diagnostic } from '../../core/diagnostics.ts';
import { plural } from '../../core/text.ts';
import { printable } from '../terminal.ts';

const LEVELS = { error: 'error', warning: 'warning', note: 'notice' };
const SEVERITIES = ['error', 'warning', 'note'] as const;

/** GitHub drops a step's further annotations of a level without a word. */
const MOST_ANNOTATIONS = 10;
// A step's summary may hold 1 MB.
const MOST_SUMMARY_ROWS = 300;

function escape(text: string, special: RegExp): string {
  return printable(text.replace(special, encodeURIComponent));
}

function annotation({ job, severity, rule, message, remedy, path, line, endLine }: Diagnostic): string {
  const properties = Object.entries({ file: path, line, endLine, title: `wellkept ${job}/${rule}` })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${escape(String(value), /[%\r\n:,]/g)}`);
  const text = remedy ? `${message}\n${remedy}` : message;
  return `::${LEVELS[severity]} ${properties.join(',')}::${escape(text, /[%\r\n]/g)}`;
}

function placeOf({ path, line, job }: Diagnostic): string {
  return path === undefined ? job : [path, line].filter(Boolean).join(':');
}

/** The runner takes `##[` for a command anywhere in a line, and `::` at its start. */
function logLine(diagnostic: Diagnostic): string {
  const { severity, rule, message } = diagnostic;
  return printable(`${severity} ${placeOf(diagnostic)} ${message} (${rule})`).replaceAll('##[', '## [');
}

/** GitHub Actions workflow commands, one line each. What GitHub would drop is counted, and listed in the log. */
export function toAnnotations(diagnostics: readonly Diagnostic[]): string[] {
  const shown = new Set<Diagnostic>();
  const counts: string[] = [];
  for (const severity of SEVERITIES) {
    const all = diagnostics.filter((diagnostic) => diagnostic.severity === severity);
    const fitting = all.length > MOST_ANNOTATIONS ? all.slice(0, MOST_ANNOTATIONS - 1) : all;
    for (const diagnostic of fitting) shown.add(diagnostic);
    const more = all.length - fitting.length;
    if (more > 0) {
      const text = `${plural(more, `more ${severity}`)}, ${all.length} in all. The log of this step lists them.`;
      counts.push(`::${LEVELS[severity]} title=wellkept::${text}`);
    }
  }
  return [...diagnostics.map((one) => (shown.has(one) ? annotation(one) : logLine(one))), ...counts];
}

/** Markdown for the page of the workflow run. */
export function toStepSummary(diagnostics: readonly Diagnostic[], total: string): string {
  const plain = (text: string): string => printable(text.slice(0, 400)).replace(/[!-/:-@[-`{-~]/g, '\\$&');
  const rows = SEVERITIES.flatMap((level) => diagnostics.filter(({ severity }) => severity === level))
    .slice(0, MOST_SUMMARY_ROWS)
    .map((one) => `| ${[one.severity, placeOf(one), one.rule, one.message].map(plain).join(' | ')} |`);
  const table =
    rows.length > 0 ? ['| Level | Where | Rule | Finding |', '| --- | --- | --- | --- |', ...rows] : [];
  const more = diagnostics.length - rows.length;
  const remedies = new Set(
    diagnostics.flatMap(({ severity, remedy }) => (severity === 'error' && remedy) || []),
  );
  const advice = [...remedies].slice(0, MOST_ANNOTATIONS).map((remedy) => `- ${plain(remedy)}`);
  return [
    `### ${plain(total)}`,
    table.join('\n'),
    more > 0 ? `The log lists ${more} more.` : '',
    advice.join('\n'),
  ]
    .filter(Boolean)
    .map((block) => `${block}\n\n`)
    .join('');
}
