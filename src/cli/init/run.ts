import { isBlocked, type Blocked } from '../../core/errors.ts';
import { finishInit, init, startInit, type InitReport } from '../../init/index.ts';
import { EXIT, type ExitCode } from '../exit-codes.ts';
import { reportBlocked } from '../output/blocked.ts';
import type { Terminal } from '../terminal.ts';
import { describeChoices, describeFiles, describeNextSteps, describeSurvey } from './report.ts';

export interface InitFlags {
  yes?: boolean;
  remove?: boolean;
  diff?: boolean;
  json?: boolean;
}

/** Whole files of ours and the manifest are only named. An edit to the user's own file is shown. */
function editsToOwnFiles({ files, found }: InitReport): string {
  const manifest = found.filetree.path.replace(/\.md$/, '');
  return files
    .filter(
      ({ action, path }) => action === 'change' && !path.startsWith(manifest) && !path.endsWith('/SKILL.md'),
    )
    .map(({ diff }) => diff)
    .join('');
}

/** Undefined when the user backs out. */
async function initByAsking(
  terminal: Terminal,
  { remove }: InitFlags,
): Promise<InitReport | Blocked | undefined> {
  const { askChoices, askToWrite } = await import('./questions.ts');
  const starting = await startInit(terminal.context, true);
  if (isBlocked(starting)) return starting;
  if (!remove) terminal.printLines(describeSurvey(starting.found));
  const choices = remove ? {} : await askChoices(starting.suggested);
  if (!choices) return undefined;
  const preview = await finishInit(starting, terminal.context, { choices, remove, preview: true });
  if (isBlocked(preview) || preview.status === 'NO_CHANGES') return preview;
  terminal.print('');
  terminal.printPatch(editsToOwnFiles(preview));
  terminal.printLines(describeFiles('This will', preview.files));
  return (await askToWrite()) ? finishInit(starting, terminal.context, { choices, remove }) : undefined;
}

function printUnasked(terminal: Terminal, report: InitReport, { remove }: InitFlags): void {
  if (!remove) terminal.print(...describeSurvey(report.found), ...describeChoices(report.choices));
  if (report.files.length > 0)
    terminal.printLines(describeFiles(report.status === 'PREVIEW' ? 'This would' : 'Changes', report.files));
}

function printEnding(terminal: Terminal, report: InitReport, { remove }: InitFlags): void {
  if (report.status === 'PREVIEW') {
    const command = `wellkept init${remove ? ' --remove' : ''}`;
    return terminal.note(`Nothing was written. Run \`${command} --yes\`, or \`${command}\` in a terminal.`);
  }
  if (!remove) terminal.printLines(describeNextSteps(report));
  if (report.status === 'NO_CHANGES')
    terminal.print(remove ? 'There is nothing to remove.' : 'wellkept is already set up this way.');
  else terminal.print(`wellkept is ${remove ? 'taken out' : 'set up'}. \`wellkept undo\` takes this back.`);
}

export async function runInit(terminal: Terminal, flags: InitFlags): Promise<ExitCode> {
  const { yes, diff, json, remove } = flags;
  const asks = terminal.isInteractive && !yes && !diff && !json;
  const report = await (asks
    ? initByAsking(terminal, flags)
    : init(terminal.context, { remove, preview: diff || !yes }));
  if (!report) {
    terminal.print('Nothing was written.');
    return EXIT.done;
  }
  if (isBlocked(report)) return reportBlocked(terminal, report, flags);
  if (json) {
    terminal.printJson(report);
    return EXIT.done;
  }
  if (diff) terminal.printPatch(report.files.map((file) => file.diff).join(''));
  else if (!asks) printUnasked(terminal, report, flags);
  for (const note of report.notes) terminal.warn(note);
  printEnding(terminal, report, flags);
  return EXIT.done;
}
