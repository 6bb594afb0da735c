import { isBlocked } from '../../core/errors.ts';
import { listSome, plural } from '../../core/text.ts';
import type { AgentContext, ContextPart } from '../../instructions/assess/context.ts';
import { applyAssessment, planAssessment } from '../../instructions/assess/plan.ts';
import { assessRules, type RulesAssessReport } from '../../instructions/assess/run.ts';
import type { AssessFinding } from '../../instructions/assess/survey.ts';
import type { AssessVerdict } from '../../instructions/assess/verdicts.ts';
import { skippedDiagnostic } from '../../instructions/describe.ts';
import type { BatchChoice } from '../../questions/batches.ts';
import { readAnswerFiles } from '../answers.ts';
import { EXIT, type ExitCode } from '../exit-codes.ts';
import { judgeFrom } from '../model.ts';
import type { ModelFlags } from '../options.ts';
import { reportBlocked } from '../output/blocked.ts';
import { groupedByFile } from '../output/diagnostics.ts';
import { printable, type Terminal } from '../terminal.ts';
import { commandWith, NO_FILES } from './messages.ts';

export interface AssessFlags extends ModelFlags {
  json?: boolean;
  write?: boolean;
  id?: string[];
}

const DIFFERENCES_SHOWN = 5;
const DIFFERENCE_WIDTH = 100;

function figure(count: number): string {
  return count.toLocaleString('en-US');
}

function contextLines({ colours }: Terminal, context: readonly AgentContext[]): string[] {
  const sized = ({ path, tokens }: ContextPart): string => `${path} ${figure(tokens)}`;
  const rows = context.flatMap(({ agent, folder, tokens, parts, conditional }) => {
    const atRoot = context.find((each) => each.agent === agent && each.folder === '.')?.parts ?? [];
    const own =
      folder === '.' ? parts : parts.filter(({ path }) => !atRoot.some((part) => part.path === path));
    const sections = folder === '.' ? (parts[0]?.sections ?? []) : [];
    const details = [
      listSome(own.map(sized), 4) +
        (own.length < parts.length ? `${own.length > 0 ? ', and ' : ''}all that it loads at the root` : ''),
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

function verdictLines(
  { colours }: Terminal,
  { id, citations, excerpt, rewrite }: AssessVerdict,
  isWritten: boolean,
): string[] {
  const indented = (text: string): string => `       ${printable(text)}`;
  const cited = citations.map(({ path, line, quote }) => colours.dim(indented(`${path}:${line}: ${quote}`)));
  if (rewrite === undefined) return cited;
  return [
    ...cited,
    indented(`${isWritten ? 'Wrote' : 'Proposed'} rewrite ${id}:`),
    colours.red(indented(`- ${excerpt}`)),
    ...(rewrite ? [colours.green(indented(`+ ${rewrite}`))] : []),
  ];
}

function reportLines(terminal: Terminal, report: RulesAssessReport): string[] {
  const { status, examined, findings, verdicts, written, context, skipped, model } = report;
  if (status === 'NO_FILES' && context.length === 0) return [NO_FILES];
  const { yellow, dim } = terminal.colours;
  const judged = verdicts
    .filter(({ id }) => status !== 'SUCCESS' || written.includes(id))
    .map((verdict) => ({
      ...verdict,
      excerpt: verdict.rewrite === undefined ? verdict.excerpt : undefined,
      label: yellow('judged'),
      details: verdictLines(terminal, verdict, status === 'SUCCESS'),
    }));
  if (status === 'SUCCESS')
    return [...groupedByFile(terminal, judged), `Rewrote ${plural(written.length, 'passage')}.`];
  const rows = [
    ...findings.map((finding) => ({
      ...finding,
      label: yellow('advice'),
      details: differenceLines(terminal, finding),
    })),
    ...judged,
    ...skipped.map((file) => ({ ...skippedDiagnostic(file), label: dim('note') })),
  ];
  const count = findings.length + verdicts.length;
  return [
    ...contextLines(terminal, context),
    ...groupedByFile(terminal, rows),
    `${count > 0 ? plural(count, 'finding') : 'No findings'} in ${plural(examined, 'rule file')}.`,
    ...(model?.unanswered.length
      ? [
          `${plural(model.unanswered.length, 'question')} got no usable answer. Run the command again to retry.`,
        ]
      : []),
  ];
}

export async function runAssess(terminal: Terminal, paths: string[], flags: AssessFlags): Promise<ExitCode> {
  const { write, id: ids } = flags;
  const report = await assessRules(terminal.context, {
    paths,
    write,
    ids,
    judge: await judgeFrom(flags, terminal),
  });
  if (isBlocked(report)) return reportBlocked(terminal, report, flags);
  if (flags.json) terminal.printJson(report);
  else {
    const command = printable(commandWith('wellkept rules assess --write', paths));
    const next =
      report.diff && !write
        ? [`Next: Run \`${command}\` to write the rewrites above, or add --id ID for one of them.`]
        : [];
    terminal.printLines([...reportLines(terminal, report), ...next]);
  }
  return EXIT.done;
}

export async function runAssessPlan(
  terminal: Terminal,
  paths: string[],
  { batch, next }: BatchChoice,
): Promise<ExitCode> {
  terminal.printJson(await planAssessment(terminal.context, { paths, batch, next }), { compact: true });
  return EXIT.done;
}

export async function runAssessApply(
  terminal: Terminal,
  files: string[],
  { write, id: ids }: AssessFlags,
): Promise<ExitCode> {
  const report = await applyAssessment(terminal.context, {
    answers: await readAnswerFiles(files),
    write,
    ids,
  });
  terminal.printJson(report, { compact: true });
  return isBlocked(report) ? EXIT.blocked : EXIT.done;
}
