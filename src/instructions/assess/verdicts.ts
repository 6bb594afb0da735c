import type { RunContext } from '../../core/context.ts';
import { applyEdits, overlaps, sortSpans, type Edit } from '../../core/edits.ts';
import { blocked, WellkeptError, type Blocked } from '../../core/errors.ts';
import { sha256 } from '../../core/hash.ts';
import { comparePaths } from '../../core/paths.ts';
import { AnswerStore, byId, PlanStore } from '../../questions/store.ts';
import type { Project } from '../files/project.ts';
import type { InstructionFile } from '../files/rule-file.ts';
import { patchOf } from '../format/report.ts';
import { writeTexts } from '../format/run.ts';
import { ledgerOf } from '../format/saved.ts';
import { editFor, passageFor, verifyAnswer, type Answer, type Citation } from './answers.ts';
import type { Doubt } from './questions.ts';
import type { Survey } from './survey.ts';

const RULE_IDS = {
  truth: 'false-passage',
  conflict: 'conflicting-rules',
  trigger: 'unclear-trigger',
  hook: 'better-as-hook',
} as const;

/** A fault that a judge found. The engine checked its citations and its rewrite, and cannot check its reasoning. */
export interface AssessVerdict {
  id: string;
  path: string;
  line: number;
  rule: (typeof RULE_IDS)[keyof typeof RULE_IDS];
  message: string;
  excerpt: string;
  citations: Citation[];
  /** The proposed text of the passage. An empty one deletes it. */
  rewrite?: string;
}

export interface RewriteOptions {
  /** Write the rewrites that an earlier report has shown. */
  write?: boolean;
  /** Only the rewrites of these verdicts. */
  ids?: readonly string[];
}

export interface Verdicts {
  status: 'CLEAN' | 'FINDINGS' | 'SUCCESS';
  verdicts: AssessVerdict[];
  /** The ids of those whose rewrite this run wrote. */
  written: string[];
  /** The rewrites, as a patch. */
  diff: string;
}

interface Judgement {
  verdict: AssessVerdict;
  file: InstructionFile;
  edit: Edit | undefined;
}

export interface Saved {
  answers: AnswerStore<Answer>;
  /** The rewrites that a report has shown. No other is ever written. */
  shown: AnswerStore<string>;
  plans: PlanStore<{ scope: string[] }>;
}

export function openSaved(project: Project, context: RunContext): Saved {
  const ledger = ledgerOf(project, context, 'rules-assess');
  return {
    answers: new AnswerStore<Answer>(ledger, 'answers.jsonl', byId),
    shown: new AnswerStore<string>(ledger, 'shown.jsonl', String),
    plans: new PlanStore(ledger),
  };
}

/** Answers are verified whenever they are read. If one no longer passes, its question is open again. */
export async function validAnswers(
  survey: Survey,
  doubts: readonly Doubt[],
  saved: Saved,
): Promise<Map<string, Answer>> {
  const stored = saved.answers.read();
  const valid = new Map<string, Answer>();
  for (const doubt of doubts) {
    const answer = stored.get(doubt.question.id);
    const verified = answer && (await verifyAnswer(survey, doubt, answer, true));
    if (typeof verified === 'object') valid.set(verified.id, verified);
  }
  return valid;
}

function judgementsOf(doubts: readonly Doubt[], answers: ReadonlyMap<string, Answer>): Judgement[] {
  return doubts.flatMap((doubt) => {
    const answer = answers.get(doubt.question.id);
    if (answer?.verdict !== 'fault') return [];
    const { id, reason = '', citations = [], rewrite } = answer;
    const passage = passageFor(doubt, answer);
    const { file, first: line, text: excerpt } = passage;
    const verdict = {
      id,
      path: file.path,
      line,
      rule: RULE_IDS[doubt.question.kind],
      message: reason,
      excerpt,
      citations,
      rewrite: rewrite?.trim(),
    };
    return { verdict, file, edit: rewrite === undefined ? undefined : editFor(passage, rewrite) };
  });
}

/** Those that propose a rewrite, or the named ones among them. Of two for one passage, the first counts. */
function rewritesAmong(judgements: readonly Judgement[], ids?: readonly string[]): Judgement[] {
  const all = judgements.filter(({ edit }) => edit);
  const unknown = ids?.find((id) => !all.some(({ verdict }) => verdict.id === id));
  if (unknown !== undefined)
    throw new WellkeptError(
      `No proposed rewrite has the id ${unknown}.`,
      'Run `wellkept rules assess` to see those that there are.',
    );
  const chosen = all.filter(({ verdict }) => !ids || ids.includes(verdict.id));
  return chosen.filter(
    (each, at) =>
      !chosen
        .slice(0, at)
        .some(({ file, edit }) => file === each.file && edit && each.edit && overlaps(edit, each.edit)),
  );
}

function changesOf(
  rewrites: readonly Judgement[],
): { file: InstructionFile; before: string; after: string; edits: Edit[] }[] {
  return [...new Set(rewrites.map(({ file }) => file))].map((file) => {
    const edits = sortSpans(rewrites.flatMap((each) => (each.file === file && each.edit) || []));
    return { file, before: file.outline.text, after: applyEdits(file.outline.text, edits), edits };
  });
}

function keyOf({ verdict: { id, path, excerpt, rewrite } }: Judgement): string {
  return sha256(JSON.stringify([id, path, excerpt, rewrite]));
}

const UNSEEN = blocked(
  'incomplete',
  'A rewrite has not been previewed, so nothing was written.',
  'Run the command without --write, show the rewrites to the user, and repeat it once they agree.',
);

/** Reports the faults among the answers, and writes their rewrites if asked. */
export async function concludeVerdicts(
  { project }: Survey,
  context: RunContext,
  doubts: readonly Doubt[],
  answers: ReadonlyMap<string, Answer>,
  { write, ids }: RewriteOptions,
): Promise<Verdicts | Blocked> {
  const judgements = judgementsOf(doubts, answers);
  const rewrites = rewritesAmong(judgements, ids);
  const changes = changesOf(rewrites);
  const diff = changes.map(patchOf).join('');
  const { shown } = openSaved(project, context);
  const seen = shown.read();
  const isUnseen = (each: Judgement): boolean => each.edit !== undefined && !seen.has(keyOf(each));
  const isWritten = write && rewrites.length > 0;
  if (isWritten) {
    const refusal = rewrites.some(isUnseen)
      ? UNSEEN
      : await writeTexts(project, context, 'rules assess', changes);
    if (refusal) return refusal;
  }
  shown.save(judgements.filter(isUnseen).map(keyOf));
  const verdicts = judgements
    .map(({ verdict }) => verdict)
    .sort((a, b) => comparePaths(a.path, b.path) || a.line - b.line);
  const otherStatus = verdicts.length > 0 ? 'FINDINGS' : 'CLEAN';
  return {
    status: isWritten ? 'SUCCESS' : otherStatus,
    verdicts,
    written: isWritten ? rewrites.map(({ verdict }) => verdict.id) : [],
    diff,
  };
}
