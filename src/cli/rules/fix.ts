import { isBlocked } from '../../core/errors.ts';
import { plural } from '../../core/text.ts';
import { findingDiagnostic, skippedDiagnostic, uncheckedDiagnostic } from '../../instructions/describe.ts';
import {
  draftFixes,
  fixReportOf,
  fixRules,
  writeFixes,
  type FileFix,
  type RulesFixReport,
} from '../../instructions/fix.ts';
import { EXIT, type ExitCode } from '../exit-codes.ts';
import { reportBlocked } from '../output/blocked.ts';
import { groupedByFile } from '../output/diagnostics.ts';
import { printable, type Terminal } from '../terminal.ts';
import { groupedByCause, listPlaces } from './check.ts';
import { CANCELLED, commandWith, NO_FILES } from './messages.ts';

export interface FixFlags {
  diff?: boolean;
  write?: boolean;
  json?: boolean;
}

function causeLines({ fixes }: RulesFixReport): string[] {
  return fixes.map(({ cause, references }) => printable(`- ${cause}: ${listPlaces(references)}`));
}

function leftLines(terminal: Terminal, { remaining, skipped, unchecked }: RulesFixReport): string[] {
  const diagnostics = [
    ...groupedByCause(remaining).map((finding) => findingDiagnostic(finding, 'warning')),
    ...skipped.map(skippedDiagnostic),
    ...unchecked.map(uncheckedDiagnostic),
  ];
  const { yellow, dim } = terminal.colours;
  return groupedByFile(
    terminal,
    diagnostics.map((each) => ({ ...each, label: each.severity === 'note' ? dim('note') : yellow('left') })),
  );
}

function totalLines(report: RulesFixReport): string[] {
  const { status, files, remaining } = report;
  if (status === 'NO_FILES') return [NO_FILES];
  const count = files.reduce((sum, { references }) => sum + references, 0);
  const extent = `${plural(count, 'reference')} in ${plural(files.length, 'file')}`;
  const totals = {
    CLEAN: 'No reference has a new name that is certain.',
    FINDINGS: `${extent} would change:`,
    SUCCESS: `Rewrote ${extent}:`,
  };
  const left =
    remaining.length > 0
      ? [`${plural(remaining.length, 'problem is', 'problems are')} left to correct by hand.`]
      : [];
  return [
    status === 'CLEAN' && left.length === 0 ? 'Nothing to fix.' : totals[status],
    ...causeLines(report),
    ...left,
  ];
}

/** The files that the user agrees to. Nothing is written until the last answer. */
async function confirm(terminal: Terminal, files: readonly FileFix[]): Promise<FileFix[]> {
  const { choose, fileLines } = await import('./review.ts');
  terminal.printLines(files.flatMap((file) => fileLines(terminal, file)));
  const mode = await choose(`Found references to rewrite in ${files.length} file(s). Apply them?`, {
    'Apply all': `Write all ${files.length} file(s)`,
    'Review each': 'Confirm file-by-file before writing',
    Cancel: 'Discard all changes, leave files as-is',
  });
  if (mode !== 'Review each') return mode === 'Apply all' ? [...files] : [];
  const agreed: FileFix[] = [];
  for (const each of files) {
    const choice = await choose(`Apply changes to ${printable(each.file.path)}?`, {
      Apply: 'Write the new names to this file',
      Skip: 'Leave this file unchanged and move to the next',
    });
    if (!choice) return [];
    if (choice === 'Apply') agreed.push(each);
  }
  return agreed;
}

async function review(terminal: Terminal, paths: string[]): Promise<ExitCode> {
  const draft = await draftFixes(terminal.context, { paths, write: true });
  if (isBlocked(draft)) return reportBlocked(terminal, draft, {});
  const preview = fixReportOf(draft);
  terminal.printLines([...leftLines(terminal, preview), ...totalLines(preview), '']);
  if (draft.files.length === 0) return EXIT.done;
  const report = await writeFixes(
    { ...draft, files: await confirm(terminal, draft.files) },
    terminal.context,
  );
  if (isBlocked(report)) return reportBlocked(terminal, report, {});
  terminal.printLines(report.status === 'SUCCESS' ? totalLines(report) : [CANCELLED]);
  return EXIT.done;
}

export async function runFix(terminal: Terminal, paths: string[], flags: FixFlags): Promise<ExitCode> {
  if (!flags.write && !flags.diff && !flags.json && terminal.isInteractive) return review(terminal, paths);
  const report = await fixRules(terminal.context, { paths, write: flags.write });
  if (isBlocked(report)) return reportBlocked(terminal, report, flags);
  const lines = [...leftLines(terminal, report), ...totalLines(report)];
  if (flags.json) terminal.printJson(report);
  else if (report.status === 'FINDINGS') {
    // Standard output holds the patch alone, so that it can go to `git apply`.
    terminal.printPatch(report.diff);
    terminal.note(
      [...lines, printable(`Next: Run \`${commandWith('wellkept rules fix --write', paths)}\`.`)].join('\n'),
    );
  } else terminal.printLines(lines);
  return EXIT.done;
}
