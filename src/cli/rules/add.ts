import { isBlocked, WellkeptError } from '../../core/errors.ts';
import { decodeText, plural } from '../../core/text.ts';
import {
  draftAddition,
  writeAddition,
  type AddOptions,
  type RulesAddReport,
} from '../../instructions/add/run.ts';
import { readBounded } from '../answers.ts';
import { EXIT, type ExitCode } from '../exit-codes.ts';
import { reportBlocked } from '../output/blocked.ts';
import { printable, type Terminal } from '../terminal.ts';
import { CANCELLED } from './messages.ts';

export interface AddFlags extends Pick<AddOptions, 'agent' | 'folder' | 'section' | 'write'> {
  path?: string[];
  json?: boolean;
}

async function readInput(file: string | undefined): Promise<string> {
  if (file === undefined && process.stdin.isTTY)
    throw new WellkeptError(
      'No rule was given.',
      'Name a file with one bullet for each rule, or pass them on standard input.',
    );
  const name = file === undefined || file === '-' ? 'Standard input' : file;
  const decoded = decodeText(await readBounded(file ?? '-', name));
  if (!decoded) throw new WellkeptError(`${name} is not UTF-8 or UTF-16 text.`, 'Save it as UTF-8.');
  return decoded.text;
}

function summaryLines({ status, rules, findings, notes }: RulesAddReport): string[] {
  if (status === 'FINDINGS') {
    const refused = rules.flatMap(({ text }, at) => {
      const own = findings.filter(({ draft }) => draft === at + 1);
      return own.length > 0
        ? [text.split('\n')[0] ?? '', ...own.map(({ message, rule }) => `    ${message}  ${rule}`)]
        : [];
    });
    return [...refused, 'Nothing was added. Correct or drop these rules, then run the command again.'].map(
      printable,
    );
  }
  const places = rules.map(({ path, line, readBy }) => `- ${path}:${line}, read by ${readBy.join(', ')}`);
  return [
    `${status === 'SUCCESS' ? 'Added' : 'Would add'} ${plural(rules.length, 'rule')}:`,
    ...places,
    ...notes,
  ].map(printable);
}

export async function runAdd(
  terminal: Terminal,
  file: string | undefined,
  flags: AddFlags,
): Promise<ExitCode> {
  const asks = !flags.write && !flags.json && terminal.isInteractive && file !== '-';
  const options = { ...flags, paths: flags.path, drafts: await readInput(file), write: flags.write || asks };
  const addition = await draftAddition(terminal.context, options);
  if (isBlocked(addition)) return reportBlocked(terminal, addition, flags);
  if (asks && addition.report.status === 'READY') {
    terminal.printPatch(addition.report.diff);
    const { choose } = await import('./review.ts');
    const choice = await choose('Add these rules?', {
      Add: 'Write them as shown',
      Cancel: 'Leave files as-is',
    });
    if (choice !== 'Add') {
      terminal.print(CANCELLED);
      return EXIT.done;
    }
  }
  const report = options.write ? await writeAddition(addition, terminal.context) : addition.report;
  if (isBlocked(report)) return reportBlocked(terminal, report, flags);
  if (flags.json) terminal.printJson(report);
  else if (report.status === 'READY') {
    // Standard output holds the patch alone, so that it can go to `git apply`.
    terminal.printPatch(report.diff);
    terminal.note(...summaryLines(report), 'Next: Repeat the command with --write.');
  } else terminal.printLines(summaryLines(report));
  return report.status === 'FINDINGS' ? EXIT.found : EXIT.done;
}
