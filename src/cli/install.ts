import { isBlocked, WellkeptError } from '../core/errors.ts';
import { plural } from '../core/text.ts';
import { AGENTS } from '../install/agents.ts';
import { install, type InstallReport } from '../install/index.ts';
import { TARGETS, type InstallTarget } from '../install/targets.ts';
import { EXIT, type ExitCode } from './exit-codes.ts';
import { reportBlocked } from './output/blocked.ts';
import { printable, type Terminal } from './terminal.ts';

export interface InstallFlags {
  remove?: boolean;
  diff?: boolean;
  json?: boolean;
}

const DONE = { create: 'created', change: 'changed', delete: 'deleted' };

function printReport(
  terminal: Terminal,
  { status, target, files }: InstallReport,
  flags: InstallFlags,
): void {
  if (status === 'NO_CHANGES') {
    return terminal.print(flags.remove ? `Nothing of ${target} to remove.` : `${target} is already set up.`);
  }
  const count = plural(files.length, 'file');
  if (status === 'PREVIEW') {
    terminal.printPatch(files.map(({ diff }) => diff).join(''));
    return terminal.note(`${count} would change. Run it without --diff to write.`);
  }
  // Whole files of ours are only named. An edit to the user's own file is shown.
  terminal.printPatch(files.map(({ action, diff }) => (action === 'change' ? diff : '')).join(''));
  terminal.printLines(files.map(({ action, path }) => `${DONE[action]} ${printable(path)}`));
  const next =
    target === 'git-hook' ? 'Each commit now runs `wellkept check --staged`.' : AGENTS[target].lastStep;
  terminal.print(flags.remove ? `Removed ${target}: ${count}.` : `Set up ${target}: ${count}. ${next}`);
}

export async function runInstall(
  terminal: Terminal,
  target: InstallTarget | undefined,
  flags: InstallFlags,
): Promise<ExitCode> {
  if (!target) {
    throw new WellkeptError(
      'No agent or hook was named.',
      `Run \`wellkept install\` with one of: ${TARGETS.join(', ')}.`,
    );
  }
  const report = await install(terminal.context, { target, remove: flags.remove, preview: flags.diff });
  if (isBlocked(report)) return reportBlocked(terminal, report, flags);
  if (flags.json) terminal.printJson(report);
  else {
    printReport(terminal, report, flags);
    for (const note of report.notes) terminal.warn(note);
  }
  return EXIT.done;
}
