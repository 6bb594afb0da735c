import { progress } from '../../core/context.ts';
import type { SkippedFile } from '../../core/diagnostics.ts';
import { holdsSecret, isSecretPath } from '../../conventions/secrets.ts';
import { inspect, isSkipped, withDraft } from '../inspect/inspect.ts';
import { describeNorms } from '../rules/dialect/norms.ts';
import type { Category } from '../rule.ts';
import type { Run } from '../run.ts';
import type { Target, TextFile } from '../scope/targets.ts';
import { findingsIn, linesOf, passagesOf, type Passage } from './passages.ts';

export interface DeslopQuestion {
  id: string;
  path: string;
  line: number;
  endLine: number;
  /** The lines and their surroundings. Those that may be edited start with "+", the others with a space. */
  hunk: string;
  norms: string[];
  /** The start of up to two files beside this one. Only the first question on a folder has them. */
  neighbours?: { path: string; excerpt: string }[];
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

const CONTEXT_LINES = 4;
const LONGEST_SHOWN_LINE = 400;
const QUOTED_CHARACTERS = 60;
const EXCERPT_CHARACTERS = 600;
// The opening of a file is mostly its licence and imports, which show little style.
const PREAMBLE = /^\s*($|import\b|from\b|use\b|package\b|using\b|require\b|#|\/\/|\/?\*|["')}]|[\w ]+,$)/;

function hunkText(lines: readonly string[], isNew: ReadonlySet<number>, { line, endLine }: Passage): string {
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

function excerptOf({ path, text }: TextFile): { path: string; excerpt: string } {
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

function isSecret({ path, text }: TextFile): boolean {
  return isSecretPath(path) || holdsSecret(text);
}

async function questionsOn(
  run: Run,
  target: Target,
  shown: Set<string>,
): Promise<DeslopQuestion[] | SkippedFile> {
  const { path } = target;
  if (isSecret(target)) return { path, reason: 'it holds a secret, so only the built-in rules see it' };
  const inspection = await inspect(run, target);
  if (isSkipped(inspection)) return inspection;
  const norms = await withDraft(run, target, describeNorms);
  if (isSkipped(norms)) return norms;

  const unseen = target.neighbours.filter((file) => !shown.has(file.path) && !isSecret(file));
  for (const neighbour of unseen) shown.add(neighbour.path);
  const lines = linesOf(target);
  const isNew = new Set(target.newLines);
  return passagesOf(target).map((passage, position) => ({
    id: passage.id,
    path,
    line: passage.line,
    endLine: passage.endLine,
    hunk: hunkText(lines, isNew, passage),
    norms,
    ...(position === 0 && unseen.length > 0 && { neighbours: unseen.map(excerptOf) }),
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
  const shown = new Set<string>();
  for (const [done, target] of targets.entries()) {
    progress(run.context, 'files inspected', done, targets.length);
    const asked = await questionsOn(run, target, shown);
    if (isSkipped(asked)) skipped.push(asked);
    else questions.push(asked);
  }
  return { questions: questions.flat(), skipped };
}

/** The ids that `questionsFor` would still ask about, without running a rule. */
export async function openQuestionIds(
  run: Run,
  targets: readonly Target[],
  answers: ReadonlyMap<string, unknown>,
): Promise<string[]> {
  const ids: string[][] = [];
  for (const target of targets) {
    const open = passagesOf(target).flatMap(({ id }) => (answers.has(id) ? [] : [id]));
    if (open.length === 0 || isSecret(target)) continue;
    const askable = await withDraft(run, target, async () => open);
    if (!isSkipped(askable)) ids.push(askable);
  }
  return ids.flat();
}
