import { findInFiletree, type FindReport } from '../../filetree/find.ts';
import { EXIT, type ExitCode } from '../exit-codes.ts';
import type { OutputFlags } from '../options.ts';
import { printable, type Terminal } from '../terminal.ts';

function describe({ results, weak }: FindReport, { colours }: Terminal): string[] {
  if (results.length === 0) return ['No file matches.'];
  return [
    ...(weak ? ['Nothing matches well. Try other words; these files hold only a part of the query.'] : []),
    ...results.flatMap(({ path, summary, matches }) => [
      `${colours.bold(printable(path))}  ${printable(summary)}`.trimEnd(),
      ...matches.map(({ line, text }) => `${colours.dim(`${String(line).padStart(6)}:`)} ${printable(text)}`),
    ]),
  ];
}

export async function runFind(
  terminal: Terminal,
  words: string[],
  flags: OutputFlags & { limit?: number; in?: string },
): Promise<ExitCode> {
  const report = await findInFiletree(terminal.context, {
    query: words.join(' '),
    limit: flags.limit,
    dir: flags.in,
  });
  if (flags.json) terminal.printJson(report);
  else terminal.printLines(describe(report, terminal));
  return EXIT.done;
}
