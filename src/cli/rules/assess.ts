import { listSome, plural } from '../../core/text.ts';
import type { AgentContext, ContextPart } from '../../instructions/assess/context.ts';
import { assessRules, type RulesAssessReport } from '../../instructions/assess/run.ts';
import type { AssessFinding } from '../../instructions/assess/survey.ts';
import { skippedDiagnostic } from '../../instructions/describe.ts';
import { EXIT, type ExitCode } from '../exit-codes.ts';
import { groupedByFile } from '../output/diagnostics.ts';
import { printable, type Terminal } from '../terminal.ts';
import { NO_FILES } from './messages.ts';

export interface AssessFlags {
  json?: boolean;
}

const DIFFERENCES_SHOWN = 5;
const DIFFERENCE_WIDTH = 100;

function figure(count: number): string {
  return count.toLocaleString('en-US');
}

function contextLines({ colours }: Terminal, context: readonly AgentContext[]): string[] {
  const sized = ({ path, tokens }: ContextPart): string => `${path} ${figure(tokens)}`;
  const rows = context.flatMap(({ agent, folder, tokens, parts, conditional }) => {
    const sections = folder === '.' ? (parts[0]?.sections ?? []) : [];
    const details = [
      listSome(parts.map(sized), 4),
      sections.length > 1 &&
        `largest sections of ${parts[0]?.path}: ${sections.map((each) => `"${each.heading}" ${figure(each.tokens)}`).join(', ')}`,
      conditional.length > 0 && `only for some files or on request: ${listSome(conditional.map(sized))}`,
    ];
    return [
      `${figure(tokens).padStart(7)}  ${agent} ${folder === '.' ? 'at the root' : `in ${printable(folder)}/`}`,
      ...details.flatMap((detail) => (detail ? colours.dim(`         ${printable(detail)}`) : [])),
    ];
  });
  return rows.length > 0 ? [colours.bold('What each agent loads, in estimated tokens'), ...rows, ''] : [];
}

function differenceLines({ colours }: Terminal, { path: own, differences = [] }: AssessFinding): string[] {
  return [...new Set(differences.map(({ path }) => path))].flatMap((path) => {
    const lines = differences.filter((each) => each.path === path);
    const [sign, paint] = path === own ? ['+', colours.green] : ['-', colours.red];
    const more = lines.length - DIFFERENCES_SHOWN;
    return [
      ...lines
        .slice(0, DIFFERENCES_SHOWN)
        .map(({ line, text }) =>
          paint(
            `       ${sign} ${printable(`${path}:${line}: ${text.slice(0, DIFFERENCE_WIDTH).toWellFormed()}`)}`,
          ),
        ),
      ...(more > 0 ? [colours.dim(`       ${sign} and ${more} more, which --json lists`)] : []),
    ];
  });
}

function reportLines(
  terminal: Terminal,
  { status, examined, findings, context, skipped }: RulesAssessReport,
): string[] {
  if (status === 'NO_FILES' && context.length === 0) return [NO_FILES];
  const { yellow, dim } = terminal.colours;
  const rows = [
    ...findings.map((finding) => ({
      ...finding,
      label: yellow('advice'),
      details: differenceLines(terminal, finding),
    })),
    ...skipped.map((file) => ({ ...skippedDiagnostic(file), label: dim('note') })),
  ];
  return [
    ...contextLines(terminal, context),
    ...groupedByFile(terminal, rows),
    `${findings.length > 0 ? plural(findings.length, 'finding') : 'No findings'} in ${plural(examined, 'rule file')}.`,
  ];
}

export async function runAssess(terminal: Terminal, paths: string[], flags: AssessFlags): Promise<ExitCode> {
  const report = await assessRules(terminal.context, { paths });
  if (flags.json) terminal.printJson(report);
  else terminal.printLines(reportLines(terminal, report));
  return EXIT.done;
}
