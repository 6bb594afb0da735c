import { join } from 'node:path';
import type { Diagnostic, SkippedFile } from '../core/diagnostics.ts';
import { relativePath } from '../core/paths.ts';
import { plural, shellWord } from '../core/text.ts';
import type { CheckFinding } from './check.ts';
import type { FormattedFile } from './format/report.ts';

/** A reported path as a word of a command that is run in `cwd`. */
export function pathArgument(root: string, cwd: string, path: string): string {
  return shellWord(relativePath(cwd, join(root, path)).replace(/^-/, './-'));
}

export function unformattedDiagnostic(
  { path, line, bullets, transforms }: FormattedFile,
  remedy: string,
): Diagnostic {
  const message = `${plural(bullets, 'bullet needs', 'bullets need')} formatting (${transforms.join(', ')}).`;
  return { job: 'rules', severity: 'error', rule: 'unformatted', path, line, message, remedy };
}

export function findingDiagnostic(
  { path, line, rule, message, excerpt }: CheckFinding,
  severity: Diagnostic['severity'],
  remedy?: string,
): Diagnostic {
  return { job: 'rules', severity, path, line, rule, message, ...(excerpt && { excerpt }), remedy };
}

export function skippedDiagnostic({ path, reason }: SkippedFile): Diagnostic {
  return { job: 'rules', severity: 'note', rule: 'skipped', path, message: `Skipped: ${reason}.` };
}

export function uncheckedDiagnostic(message: string): Diagnostic {
  return { job: 'rules', severity: 'note', rule: 'unchecked', message };
}
