import { showFiletree } from '../../filetree/show.ts';
import { EXIT, type ExitCode } from '../exit-codes.ts';
import type { OutputFlags } from '../options.ts';
import { printable, type Terminal } from '../terminal.ts';

export async function runShow(
  terminal: Terminal,
  dir: string | undefined,
  flags: OutputFlags & { budget?: number },
): Promise<ExitCode> {
  const report = await showFiletree(terminal.context, { dir, budget: flags.budget });
  if (flags.json) {
    terminal.printJson(report);
    return EXIT.done;
  }
  terminal.printLines(report.text.split('\n').slice(0, -1).map(printable));
  if (report.shown < report.total) {
    terminal.note(
      `${report.shown} of ${report.total} files shown. Name a folder, or raise --budget, to see more.`,
    );
  }
  return EXIT.done;
}
