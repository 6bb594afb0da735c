import { appendFileSync } from 'node:fs';
import type { Diagnostic } from '../../core/diagnostics.ts';
import type { OutputFormat } from '../options.ts';
import { printable, type Terminal } from '../terminal.ts';

const EXCERPT_WIDTH = 110;

/** A row of a listing grouped by file. `label` is already coloured. */
export interface Row extends Pick<Diagnostic, 'path' | 'line' | 'rule' | 'message' | 'excerpt'> {
  label: string;
  /** Further lines, ready to print. */
  details?: string[];
}

function rowLines({ colours }: Terminal, { line, label, message, rule, excerpt }: Row): string[] {
  const head = `${colours.dim(String(line ?? '').padStart(5))}  ${label}  ${printable(message)}  ${colours.dim(printable(rule))}`;
  const shown = excerpt?.trim();
  if (!shown) return [head];
  const cut = shown.length > EXCERPT_WIDTH ? `${shown.slice(0, EXCERPT_WIDTH).toWellFormed()}…` : shown;
  return [head, colours.dim(`       │ ${printable(cut)}`)];
}

/** Findings under their file's name, each file followed by a blank line. */
export function groupedByFile(terminal: Terminal, rows: readonly Row[]): string[] {
  const groups = new Map<string, string[]>();
  for (const row of rows) {
    const lines = groups.get(row.path ?? '') ?? [];
    lines.push(...rowLines(terminal, row), ...(row.details ?? []));
    groups.set(row.path ?? '', lines);
  }
  return [...groups].flatMap(([path, lines]) => [
    terminal.colours.bold(printable(path || '(repository)')),
    ...lines,
    '',
  ]);
}

/** The distinct remedies of the errors, as the closing lines of a report. */
function nextSteps(diagnostics: readonly Diagnostic[]): string[] {
  const remedies = diagnostics.flatMap(({ severity, remedy }) =>
    severity === 'error' && remedy ? [remedy] : [],
  );
  return [...new Set(remedies)].map((remedy) => `Next: ${printable(remedy)}`);
}

/** Prints findings in a format other than JSON. `total` is the one line that closes the text. */
export async function printDiagnostics(
  terminal: Terminal,
  format: Exclude<OutputFormat, 'json'>,
  diagnostics: readonly Diagnostic[],
  total: string,
): Promise<void> {
  if (format === 'sarif') return terminal.printJson((await import('./sarif.ts')).toSarif(diagnostics));
  if (format === 'rdjson') return terminal.printJson((await import('./rdjson.ts')).toRdjson(diagnostics));
  if (format === 'github') {
    const { toAnnotations, toStepSummary } = await import('./github.ts');
    const summaryFile = process.env.GITHUB_STEP_SUMMARY;
    try {
      if (summaryFile) appendFileSync(summaryFile, toStepSummary(diagnostics, total));
    } catch (error) {
      terminal.warn(`The step summary was not written: ${String(error)}`);
    }
    return terminal.printLines([...toAnnotations(diagnostics), total]);
  }
  const { red, yellow, dim } = terminal.colours;
  const labels = { error: red('error'), warning: yellow('warning'), note: dim('note') };
  const rows = diagnostics.map((diagnostic) => ({
    ...diagnostic,
    path: diagnostic.path ?? `(${diagnostic.job})`,
    label: labels[diagnostic.severity],
  }));
  terminal.printLines([...groupedByFile(terminal, rows), total, ...nextSteps(diagnostics)]);
}
