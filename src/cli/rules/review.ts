import { isCancel, select } from '@clack/prompts';
import type { Edit } from '../../core/edits.ts';
import { isBlocked } from '../../core/errors.ts';
import { plural } from '../../core/text.ts';
import { partsOf } from '../../instructions/format/cut.ts';
import {
  changedFiles,
  openDoubts,
  withDecisions,
  type Draft,
  type FileDraft,
  type NamedDoubt,
} from '../../instructions/format/draft.ts';
import { hunksOf } from '../../instructions/format/hunks.ts';
import { describeDraft } from '../../instructions/format/report.ts';
import { draftRules, writeDraft, type FormatOptions } from '../../instructions/format/run.ts';
import { openSaved } from '../../instructions/format/saved.ts';
import { EXIT, type ExitCode } from '../exit-codes.ts';
import { reportBlocked } from '../output/blocked.ts';
import { printable, type Terminal } from '../terminal.ts';
import { CANCELLED } from './messages.ts';
import { remarkLines, suggestionLines, totalLines } from './summary.ts';

/** Ctrl-C and Escape give undefined. */
export async function choose<Label extends string>(
  message: string,
  hints: Record<Label, string>,
): Promise<Label | undefined> {
  const options = Object.entries<string>(hints).map(([value, hint]) => ({ value, hint }));
  const choice = await select({ message, options });
  return isCancel(choice) ? undefined : (choice as Label);
}

function beforeAndAfter({ colours }: Terminal, title: string, before: string[], after: string[]): string[] {
  const { bold } = colours;
  return [bold(`## ${printable(title)}`), '', bold('Before:'), ...before, '', bold('After:'), ...after, ''];
}

export function fileLines(
  terminal: Terminal,
  { file, before, edits }: Pick<FileDraft, 'file' | 'before'> & { edits: readonly Edit[] },
): string[] {
  const { red, green, dim } = terminal.colours;
  const hunks = hunksOf(before, edits, 1);
  const side = (own: '-' | '+', paint: (text: string) => string): string[] =>
    hunks.flatMap(({ lines }, at) => [
      ...(at > 0 ? [dim('⋮')] : []),
      ...lines
        .filter(({ sign }) => sign === own || sign === ' ')
        .map(({ sign, text }) => (sign === own ? paint : String)(printable(text.replace(/\r?\n$/, '')))),
    ]);
  return beforeAndAfter(terminal, file.path, side('-', red), side('+', green));
}

function suggestionPreview(terminal: Terminal, doubt: NamedDoubt): string[] {
  const { red, green } = terminal.colours;
  const flat = (text: string): string => printable(text.replace(/\s+/g, ' '));
  const laterMarker = doubt.suggested.action === 'split' ? '- ' : '  - ';
  const parts = partsOf(doubt, doubt.suggested.before).map((part, at) =>
    green((at > 0 ? laterMarker : '- ') + flat(part)),
  );
  return [
    '',
    ...beforeAndAfter(terminal, `${doubt.path}:${doubt.line}`, [red(`- ${flat(doubt.text)}`)], parts),
  ];
}

/** Asks about each file, then about its suggestions. Nothing is written until the last answer. */
async function reviewEach(terminal: Terminal, draft: Draft): Promise<Draft | undefined> {
  const decisions = new Map(draft.decisions);
  const files: FileDraft[] = [];
  for (const drafted of draft.files) {
    if (drafted.edits.length > 0) {
      const choice = await choose(`Apply changes to ${printable(drafted.file.path)}?`, {
        Apply: 'Write the formatted version of this file',
        Skip: 'Leave this file unchanged and move to the next',
      });
      if (!choice) return undefined;
      if (choice === 'Skip') continue;
    }
    files.push(drafted);
    for (const doubt of drafted.doubts.filter(({ id }) => !decisions.has(id))) {
      terminal.printLines(suggestionPreview(terminal, doubt));
      const choice = await choose(`Accept the suggestion for ${printable(doubt.path)}:${doubt.line}?`, {
        Accept: 'Restructure the bullet as shown',
        Skip: 'Leave it for now',
        Keep: 'Leave it, and do not suggest it again',
      });
      if (!choice) return undefined;
      if (choice !== 'Skip') decisions.set(doubt.id, choice === 'Accept' ? doubt.suggested : 'keep');
    }
  }
  const kept = openDoubts(draft).filter(({ id }) => decisions.get(id) === 'keep');
  openSaved(draft.project, terminal.context).answers.save(kept.map(({ id }) => ({ id, action: 'keep' })));
  return withDecisions({ ...draft, files }, decisions);
}

function chooseMode(draft: Draft): Promise<'Apply all' | 'Review each' | 'Cancel' | undefined> {
  const { length } = changedFiles(draft);
  const doubts = openDoubts(draft).length;
  const suggestions = plural(doubts, 'suggestion');
  const cancel = 'Discard all changes, leave files as-is';
  if (length === 0)
    return choose(`Review ${suggestions}?`, { 'Review each': 'Decide them one by one', Cancel: cancel });
  return choose(`Found formatting changes in ${length} file(s). Apply them?`, {
    'Apply all': `Write the formatted version to all ${length} file(s)`,
    'Review each': `Confirm file-by-file before writing${doubts > 0 ? `, and decide ${suggestions}` : ''}`,
    Cancel: cancel,
  });
}

/** Shows the changes, asks, and writes what was agreed. */
export async function review(terminal: Terminal, options: FormatOptions): Promise<ExitCode> {
  const draft = await draftRules(terminal.context, { ...options, write: true });
  if (isBlocked(draft)) return reportBlocked(terminal, draft, {});
  const summary = describeDraft(draft);
  terminal.printLines([
    ...changedFiles(draft).flatMap((file) => fileLines(terminal, file)),
    ...remarkLines(terminal, { ...summary, suggestions: [] }),
    ...(summary.status === 'FINDINGS' ? [] : totalLines(summary)),
  ]);
  if (summary.status !== 'FINDINGS' && summary.suggestions.length === 0) return EXIT.done;

  const mode = await chooseMode(draft);
  const reviewed = mode === 'Review each' ? await reviewEach(terminal, draft) : undefined;
  const agreed = mode === 'Apply all' ? draft : reviewed;
  const report = agreed && (await writeDraft(agreed, terminal.context, 'rules format'));
  if (isBlocked(report)) return reportBlocked(terminal, report, {});
  const accepted = new Set(agreed?.files.map(({ file }) => file.path));
  const skipped = agreed ? summary.files.filter(({ path }) => !accepted.has(path)) : [];
  terminal.printLines([
    ...(report?.status === 'SUCCESS' ? totalLines(report) : [CANCELLED]),
    ...(skipped.length > 0
      ? [`Skipped ${skipped.length} file(s):`, ...skipped.map(({ path }) => `- ${printable(path)}`)]
      : []),
    ...(mode === 'Apply all' ? suggestionLines(summary) : []),
  ]);
  return EXIT.done;
}
