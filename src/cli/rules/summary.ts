import type { Diagnostic } from '../../core/diagnostics.ts';
import { plural } from '../../core/text.ts';
import { findingDiagnostic, skippedDiagnostic } from '../../instructions/describe.ts';
import type { FormatSummary, Suggestion } from '../../instructions/format/report.ts';
import { groupedByFile } from '../output/diagnostics.ts';
import { printable, type Terminal } from '../terminal.ts';
import { NO_CHANGES, NO_FILES } from './messages.ts';

const SUGGESTIONS_SHOWN = 10;

function suggestionDiagnostic({ path, line, action, parts }: Suggestion): Diagnostic {
  const message =
    action === 'split'
      ? 'Suggestion: this may be a rule of its own.'
      : 'Suggestion: this may be a sub-bullet.';
  return {
    job: 'rules',
    severity: 'note',
    rule: `suggest-${action}`,
    path,
    line,
    message,
    excerpt: parts[1],
  };
}

/** What is worth saying beside the changes. None of it fails a check. */
export function remarksOf({ notes, suggestions, skipped }: FormatSummary): Diagnostic[] {
  return [
    ...notes.map((note) => findingDiagnostic(note, note.rule === 'min-words' ? 'note' : 'warning')),
    ...suggestions.slice(0, SUGGESTIONS_SHOWN).map(suggestionDiagnostic),
    ...skipped.map(skippedDiagnostic),
  ];
}

export function remarkLines(terminal: Terminal, summary: FormatSummary): string[] {
  const { yellow, dim } = terminal.colours;
  const rows = remarksOf(summary).map((remark) => ({
    ...remark,
    label: (remark.severity === 'note' ? dim : yellow)(remark.severity),
  }));
  return groupedByFile(terminal, rows);
}

export function suggestionLines({ suggestions: { length } }: FormatSummary): string[] {
  if (length === 0) return [];
  const shown = length > SUGGESTIONS_SHOWN ? ` (${SUGGESTIONS_SHOWN} shown)` : '';
  return [
    `${plural(length, 'suggestion')}${shown}: choose "Review each" in \`wellkept rules format\`, or use \`wellkept rules plan\`.`,
  ];
}

/** The closing lines: what changed or would change. */
export function totalLines({ status, files, examined, skipped }: FormatSummary): string[] {
  if (status === 'NO_FILES') return [NO_FILES];
  if (status === 'CLEAN')
    return [examined > 0 ? NO_CHANGES : `Nothing to change: ${plural(skipped.length, 'file')} skipped.`];
  if (status === 'UNANSWERED')
    return [
      'Nothing changed, and the model left questions unanswered. Run the command again to ask only those.',
    ];
  if (status === 'FINDINGS') return [`${files.length} of ${plural(examined, 'rule file')} would change.`];
  return [
    `Formatted ${files.length} file(s):`,
    ...files.map(({ path, bullets }) => `- ${printable(path)} — ${bullets} bullets reformatted`),
  ];
}
