import { contains } from '../core/edits.ts';
import { blocked, isBlocked } from '../core/errors.ts';
import { commentsOf } from '../syntax/comments/index.ts';
import { textOf } from '../syntax/source.ts';
import { recoverFirst } from '../workspace/workspace.ts';
import { editScope } from './edit.ts';
import type { Draft } from './inspect/draft.ts';
import {
  findingsOf,
  inspect,
  isSkipped,
  withDraft,
  type Judgment,
  type Proposal,
} from './inspect/inspect.ts';
import { markOf, type KeptMark } from './inspect/kept.ts';
import { unmadeFix } from './inspect/line-fixes.ts';
import { propose } from './judge/judgments.ts';
import { deletionOf } from './judge/locate.ts';
import { toReport, type DeslopFinding, type DeslopReport } from './report.ts';
import { reportNoChanges, reportOn, targetsOf, type Run } from './run.ts';
import { readLayers, refuseDirtyTargets } from './scope/layers.ts';
import type { Scope } from './scope/request.ts';
import { snapshotScope } from './scope/snapshot.ts';
import type { Target } from './scope/targets.ts';

export interface ReviewItem {
  finding: DeslopFinding;
  /** Counted from 1. */
  position: number;
  total: number;
  /** The lines in question, and those around them. */
  lines: { above: string; own: string; below: string };
  /** What `fix` would put in place of `lines.own`. Absent when there is no edit to offer. */
  replacement?: string;
}

/** `keep` holds for later runs too. `stop` skips the rest, and `cancel` also drops the choices so far. */
export type ReviewChoice = 'fix' | 'keep' | 'skip' | 'stop' | 'cancel';

export type Reviewer = (item: ReviewItem) => ReviewChoice | Promise<ReviewChoice>;

interface Offer extends Omit<ReviewItem, 'position' | 'total'> {
  mark: KeptMark;
  /** For a doubtful comment, which no rule removes by itself. */
  deletion?: Proposal;
}

const CONTEXT_LINES = 2;

const CANCELLED = blocked(
  'interrupted',
  'The review was cancelled, and nothing was changed.',
  'Run it again.',
);

/** A person's deletion of a comment passes the same checks as a judge's. */
async function deletionFor(run: Run, before: Draft, finding: DeslopFinding): Promise<Proposal | undefined> {
  const { category, rule, evidence } = finding;
  const region = before.source.lines.spanOf(finding.line, finding.endLine);
  const comments = commentsOf(before.source).filter(({ outer }) => contains(region, outer));
  const [first, last] = [comments[0], comments.at(-1)];
  if (category !== 'commentary-noise' || !first || !last) return undefined;
  const edit = deletionOf(before, { start: first.outer.start, end: last.outer.end });
  const old = textOf(before.source, edit);
  const located = { questionId: '', proposed: { category, old, new: '', evidence }, edit, old };
  const proposal = await propose({ run: { ...run, options: {} }, before, isDiff: true }, located);
  return typeof proposal === 'object' && proposal.edit === 'comment' ? { ...proposal, rule } : undefined;
}

async function offersIn(run: Run, target: Target): Promise<Offer[]> {
  const inspection = await inspect(run, target);
  if (isSkipped(inspection)) return [];
  const offers = await withDraft(run, target, async (draft) => {
    const { source } = draft;
    const text = (first: number, last: number): string => textOf(source, source.lines.spanOf(first, last));
    const offerFor = async (finding: DeslopFinding): Promise<Offer> => {
      const deletion = finding.outcome === 'review' ? await deletionFor(run, draft, finding) : undefined;
      const fix = deletion ? unmadeFix(draft, [deletion.splice]) : finding.fix;
      const { line, endLine } = fix ?? finding;
      const lines = {
        above: line > 1 ? text(line - CONTEXT_LINES, line - 1) : '',
        own: text(line, endLine),
        below: text(endLine + 1, endLine + CONTEXT_LINES),
      };
      return { finding, lines, replacement: fix?.text, deletion, mark: markOf(source, finding) };
    };
    return Promise.all(findingsOf(target, inspection, 'fixable').map(offerFor));
  });
  return isSkipped(offers) ? [] : offers;
}

/** The files on disk may have other line endings than the blobs that were shown, so each deletion is placed afresh. */
async function judgmentOf(
  run: Run,
  target: Target,
  choices: ReadonlyMap<Offer, ReviewChoice>,
): Promise<Judgment> {
  const judgment: Judgment = { proposals: [], dismissed: [], rejected: [] };
  for (const [{ finding, deletion }, choice] of choices) {
    if (finding.path !== target.path) continue;
    if (choice !== 'fix') judgment.dismissed.push({ rule: finding.rule, line: finding.line });
    if (choice !== 'fix' || !deletion) continue;
    const proposal = await withDraft(run, target, (draft) => deletionFor(run, draft, finding));
    const isNext =
      proposal && !isSkipped(proposal) && proposal.line > (judgment.proposals.at(-1)?.endLine ?? 0);
    if (isNext) judgment.proposals.push(proposal);
  }
  return judgment;
}

/** Asks about each finding, then makes the chosen edits. The lock is not held while the person thinks. */
export async function deslopWithReview(run: Run, scope: Scope, reviewer: Reviewer): Promise<DeslopReport> {
  const { repository, context } = run;
  const snapshot = (await recoverFirst(repository, context)) ?? (await snapshotScope(repository, scope));
  if (isBlocked(snapshot)) return toReport(scope, snapshot);
  if (snapshot.diffs.length === 0) return reportNoChanges(repository, snapshot);
  const dirty = refuseDirtyTargets(snapshot, await readLayers(repository, snapshot));
  if (dirty) return reportOn(snapshot, dirty);

  const offers: Offer[] = [];
  for (const target of (await targetsOf(run, snapshot)).targets)
    offers.push(...(await offersIn(run, target)));
  const choices = new Map<Offer, ReviewChoice>();
  let choice: ReviewChoice = 'skip';
  for (const [at, offer] of offers.entries()) {
    const { finding, lines, replacement } = offer;
    if (choice !== 'stop')
      choice = await reviewer({ finding, lines, replacement, position: at + 1, total: offers.length });
    if (choice === 'cancel') return reportOn(snapshot, CANCELLED);
    choices.set(offer, choice === 'fix' && replacement === undefined ? 'skip' : choice);
  }

  const judge = async (targets: readonly Target[]): Promise<Map<string, Judgment>> => {
    const judgments = new Map<string, Judgment>();
    for (const target of targets) judgments.set(target.path, await judgmentOf(run, target, choices));
    return judgments;
  };
  const report = await editScope(run, scope, { fingerprint: snapshot.fingerprint, judge });
  const chosen = (...wanted: ReviewChoice[]): Offer[] =>
    offers.filter((offer) => wanted.some((one) => one === choices.get(offer)));
  run.kept.add(chosen('keep').map(({ mark }) => mark));
  const skipped = chosen('skip', 'stop').map(({ finding }) => ({ ...finding, outcome: 'review' as const }));
  const { counts: _, ...rest } = report;
  return reportOn(snapshot, { ...rest, findings: [...report.findings, ...skipped] });
}
