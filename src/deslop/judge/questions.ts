import { progress } from '../../core/context.ts';
import type { SkippedFile } from '../../core/diagnostics.ts';
import { inspect, isSkipped, withDraft } from '../inspect/inspect.ts';
import { isPlain } from '../inspect/plain.ts';
import { describeNorms } from '../rules/dialect/norms.ts';
import type { Category } from '../rule.ts';
import type { DeslopReport } from '../report.ts';
import { similarFunctions, type SimilarFunction } from '../repository/similar.ts';
import { reportOn, type Run } from '../run.ts';
import type { ScopeSnapshot } from '../scope/snapshot.ts';
import { isSecret, type Target, type TextFile } from '../scope/targets.ts';
import { findingsIn, linesOf, passagesOf, type HunkPassage } from './passages.ts';

export interface DeslopQuestion {
  id: string;
  path: string;
  line: number;
  endLine: number;
  /** The lines and their surroundings. Those that may be edited start with "+", the others with a space. */
  hunk: string;
  /** What the module uses, such as "single quotes". Only the first question on a file has them. */
  norms: string[];
  /** The start of up to two files beside this one. Only the first question on a new file has them. */
  neighbours?: { path: string; excerpt: string }[];
  /** Existing functions that resemble one that starts in this hunk. */
  similar?: SimilarFunction[];
  findings: {
    id: string;
    /** The start of its first line. */
    at: string;
    rule: string;
    category: Category;
    outcome: 'fixable' | 'review';
    evidence: string;
  }[];
}

const CONTEXT_LINES = 3;
const LONGEST_SHOWN_LINE = 400;
const QUOTED_CHARACTERS = 60;
const ENOUGH_OWN_LINES = 20;
const NEW_LINES_PER_EXCERPT = 200;
const EXCERPT_CHARACTERS = 600;
// The opening of a file is mostly its licence and imports, which show little style.
const PREAMBLE = /^\s*($|import\b|from\b|use\b|package\b|using\b|require\b|#|\/\/|\/?\*|["')}]|[\w ]+,$)/;

function hunkText(
  lines: readonly string[],
  isNew: ReadonlySet<number>,
  { line, endLine }: HunkPassage,
): string {
  const first = Math.max(1, line - CONTEXT_LINES);
  return lines
    .slice(first - 1, endLine + CONTEXT_LINES)
    .map((text, at) => {
      const isOwn = first + at >= line && first + at <= endLine && isNew.has(first + at);
      return (
        (isOwn ? '+' : ' ') +
        (text.length > LONGEST_SHOWN_LINE ? `${text.slice(0, LONGEST_SHOWN_LINE)}…` : text)
      );
    })
    .join('\n');
}

type Excerpt = NonNullable<DeslopQuestion['neighbours']>[number];

function excerptOf({ path, text }: TextFile): Excerpt {
  const lines = text.split(/\r?\n/);
  const body = lines
    .slice(
      Math.max(
        0,
        lines.findIndex((line) => !PREAMBLE.test(line)),
      ),
    )
    .join('\n');
  return {
    path,
    excerpt: body.length > EXCERPT_CHARACTERS ? body.slice(0, EXCERPT_CHARACTERS).replace(/\n.*$/, '') : body,
  };
}

function withheld({ path }: Target): SkippedFile {
  return { path, reason: 'it holds a secret, so only the built-in rules see it' };
}

/** Shows each neighbour once, and only for a file that has too few lines of its own to show the local style. */
function excerptsWithinBudget(targets: readonly Target[]): (target: Target) => Excerpt[] {
  const shown = new Set<string>();
  let left = Math.max(
    2,
    targets.reduce((lines, { newLines }) => lines + newLines.length, 0) / NEW_LINES_PER_EXCERPT,
  );
  return (target) => {
    if (linesOf(target).length - target.newLines.length >= ENOUGH_OWN_LINES) return [];
    const unseen = target.neighbours
      .filter((file) => !shown.has(file.path) && !isSecret(file))
      .slice(0, Math.floor(left));
    for (const { path } of unseen) shown.add(path);
    left -= unseen.length;
    return unseen.map(excerptOf);
  };
}

async function questionsOn(
  run: Run,
  target: Target,
  excerptsFor: (target: Target) => Excerpt[],
): Promise<DeslopQuestion[] | SkippedFile> {
  const { path } = target;
  if (isSecret(target)) return withheld(target);
  const inspection = await inspect(run, target);
  if (isSkipped(inspection)) return inspection;
  const norms = await withDraft(run, target, async (draft) =>
    isPlain(draft.source) ? [] : describeNorms(draft),
  );
  if (isSkipped(norms)) return norms;

  const neighbours = excerptsFor(target);
  const { otherFiles } = run.surroundingsOf(target);
  const similarByLine = otherFiles ? [...(await similarFunctions(target, otherFiles))] : [];
  const similarIn = ({ line, endLine }: HunkPassage): Pick<DeslopQuestion, 'similar'> => {
    const similar = similarByLine.flatMap(([start, named]) =>
      start >= line && start <= endLine ? named : [],
    );
    return similar.length > 0 ? { similar } : {};
  };
  const lines = linesOf(target);
  const isNew = new Set(target.newLines);
  return (await passagesOf(target)).map((passage, position) => ({
    id: passage.id,
    path,
    line: passage.line,
    endLine: passage.endLine,
    hunk: hunkText(lines, isNew, passage),
    norms: position === 0 ? norms : [],
    ...(position === 0 && neighbours.length > 0 && { neighbours }),
    ...similarIn(passage),
    findings: findingsIn(passage, inspection.findings).map(({ id, line, rule, category, edit, evidence }) => {
      const at = (lines[line - 1] ?? '').trim().slice(0, QUOTED_CHARACTERS);
      return {
        id,
        at,
        rule,
        category,
        outcome: edit ? ('fixable' as const) : ('review' as const),
        evidence,
      };
    }),
  }));
}

/** One question for each hunk that a judge may see, answered or not. */
export async function questionsFor(
  run: Run,
  targets: readonly Target[],
): Promise<{ questions: DeslopQuestion[]; skipped: SkippedFile[] }> {
  const questions: DeslopQuestion[][] = [];
  const skipped: SkippedFile[] = [];
  const excerptsFor = excerptsWithinBudget(targets);
  for (const [done, target] of targets.entries()) {
    progress(run.context, 'files inspected', done, targets.length);
    const asked = await questionsOn(run, target, excerptsFor);
    if (isSkipped(asked)) skipped.push(asked);
    else questions.push(asked);
  }
  return { questions: questions.flat(), skipped };
}

/** The ids that `questionsFor` gives, by path, without running a rule. */
export async function questionIdsOf(
  run: Run,
  targets: readonly Target[],
): Promise<{ pathById: Map<string, string>; skipped: SkippedFile[] }> {
  const pathById = new Map<string, string>();
  const skipped: SkippedFile[] = [];
  for (const target of targets) {
    const passages = isSecret(target)
      ? withheld(target)
      : await withDraft(run, target, () => passagesOf(target));
    if (isSkipped(passages)) skipped.push(passages);
    else for (const { id } of passages) pathById.set(id, target.path);
  }
  return { pathById, skipped };
}

/** A file that the judge did not see counts as skipped, even where the built-in rules did. */
export function withUnasked(
  snapshot: ScopeSnapshot,
  report: DeslopReport,
  unasked: readonly SkippedFile[],
): DeslopReport {
  const listed = new Set(report.skipped.map(({ path }) => path));
  const skipped = [...report.skipped, ...unasked.filter(({ path }) => !listed.has(path))];
  return reportOn(snapshot, { ...report, skipped });
}
