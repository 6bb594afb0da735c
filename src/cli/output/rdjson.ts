import type { Diagnostic, LineFix } from '../../core/diagnostics.ts';

const SEVERITIES = { error: 'ERROR', warning: 'WARNING', note: 'INFO' };

/** With no columns, a range is whole lines, and reviewdog ends the text with a line break itself. */
function rangeOf({ line, endLine }: Omit<LineFix, 'text'>): object {
  return { start: { line }, end: { line: endLine } };
}

/** Reviewdog's format, which it posts on a pull request: https://github.com/reviewdog/reviewdog/tree/master/proto/rdf */
export function toRdjson(diagnostics: readonly Diagnostic[]): object {
  const suggested = new Set<string>();
  return {
    source: { name: 'wellkept' },
    diagnostics: diagnostics.flatMap(({ job, rule, severity, message, path, line, endLine = line, fix }) => {
      if (!path) return [];
      // Findings on one line share a fix, and a second suggestion could not be applied after the first.
      const key = JSON.stringify([path, fix]);
      const own = suggested.has(key) ? undefined : fix;
      suggested.add(key);
      // A suggestion must be for exactly the lines that its comment is on.
      const lines = own ?? (line && endLine ? { line, endLine } : undefined);
      return {
        message,
        location: { path, ...(lines && { range: rangeOf(lines) }) },
        severity: SEVERITIES[severity],
        code: { value: `${job}/${rule}` },
        ...(own && { suggestions: [{ range: rangeOf(own), text: own.text.replace(/\r?\n$/, '') }] }),
      };
    }),
  };
}
