import type { Diagnostic } from '../../core/diagnostics.ts';
import { printable } from '../terminal.ts';

const LEVELS = { error: 'error', warning: 'warning', note: 'notice' };

function escape(text: string, special: RegExp): string {
  return printable(text.replace(special, encodeURIComponent));
}

/** GitHub Actions workflow commands, one line each. */
export function toAnnotations(diagnostics: readonly Diagnostic[]): string[] {
  return diagnostics.map(({ job, severity, rule, message, remedy, path, line, endLine }) => {
    const properties = Object.entries({ file: path, line, endLine, title: `wellkept ${job}/${rule}` })
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => `${name}=${escape(String(value), /[%\r\n:,]/g)}`);
    const text = remedy ? `${message}\n${remedy}` : message;
    return `::${LEVELS[severity]} ${properties.join(',')}::${escape(text, /[%\r\n]/g)}`;
  });
}
