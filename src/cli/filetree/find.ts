import { findInFiletree } from '../../filetree/find.ts';
import { EXIT, type ExitCode } from '../exit-codes.ts';
import type { OutputFlags } from '../options.ts';
import { printable, type Terminal } from '../terminal.ts';

export async function runFind(
  terminal: Terminal,
  words: string[],
  flags: OutputFlags & { limit?: number },
): Promise<ExitCode> {
  const report = await findInFiletree(terminal.context, { query: words.join(' '), limit: flags.limit });
  const lines = report.results.map(({ path, summary }) =>
    `${terminal.colours.bold(printable(path))}  ${printable(summary)}`.trimEnd(),
  );
  if (flags.json) terminal.printJson(report);
  else terminal.printLines(lines.length > 0 ? lines : ['No file matches.']);
  return EXIT.done;
}
