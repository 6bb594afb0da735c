import { warn } from '../../core/context.ts';
import type { LineFix, SkippedFile } from '../../core/diagnostics.ts';
import { WellkeptError } from '../../core/errors.ts';
import type { Edit } from '../../core/edits.ts';
import { LIMITS, megabytes } from '../../core/limits.ts';
import { countWhile } from '../../core/lines.ts';
import { byLine, cleanSource, surveySource, type Finding } from './fixes.ts';
import { Draft } from './draft.ts';
import { rejectionOf, type DeslopFinding, type Rejection } from '../report.ts';
import type { Fix } from '../rule.ts';
import type { Run } from '../run.ts';
import { isSecret, type Target } from '../scope/targets.ts';
import { Gate, type Limits, type Reach } from './gate.ts';
import type { KeptMark } from './kept.ts';
import { madeFixes, rangeOf } from './line-fixes.ts';
import { keepsCode } from './plain.ts';
import { provedAmong } from './proofs.ts';
import { suppressionsOf } from './suppressions.ts';

/** A judge's edit that passed every check that needs no test. */
export interface Proposal extends Finding {
  questionId: string;
  old: string;
  edit: Reach;
  splice: Edit;
  /** Imports of the project's own code that `splice` needs. Several proposals may share one. */
  imports?: Edit[];
}

/** All that the proposals change. */
export function splicesOf(proposals: readonly Proposal[]): Edit[] {
  const imports = new Map(
    proposals.flatMap(({ imports = [] }) => imports).map((edit) => [JSON.stringify(edit), edit]),
  );
  return [...imports.values(), ...proposals.map(({ splice }) => splice)];
}

/** What a judge said about one file. */
export interface Judgment {
  proposals: Proposal[];
  /** Built-in findings to leave alone. */
  dismissed: Pick<Finding, 'rule' | 'line'>[];
  /** Those of them that later runs should leave alone too. */
  kept?: KeptMark[];
  rejected: Rejection[];
}

export const NO_JUDGMENT: Judgment = { proposals: [], dismissed: [], rejected: [] };

/** The edits planned for one file. Plain data, so that the ledger can hold it and its tree can be freed. */
export interface FileInspection {
  text: string;
  findings: Finding[];
  /** The edits in `text`. Absent where they were only surveyed. */
  fixes?: LineFix[];
  /** The proposals in `text`. */
  proposals: Proposal[];
  rejected: Rejection[];
  /** Why code edits were withheld, when it was for want of a test. */
  missingTest?: string;
  /** The lines of the proposals that are neither proved nor executed by a test. */
  unexecuted?: number[];
}

interface InspectOptions {
  judgment?: Judgment;
  limits?: Limits;
  /** Find the fixes without making or verifying them. */
  surveyOnly?: boolean;
  /** Tell of each code edit whether it is proved, also where a test makes that unnecessary. */
  marksProved?: boolean;
}

export const NOT_EXECUTED = 'no passing test was shown to execute those lines';

/** A code edit may depend on the part of a large file that was not read. */
const ONLY_COMMENTS: Limits = {
  reach: 'comment',
  refutation: `only comments are edited in a file over ${megabytes(LIMITS.wholeTreeBytes)}`,
};

export function isSkipped(result: object): result is SkippedFile {
  return 'reason' in result;
}

/** Each proposal was verified alone. Together they must still parse, and comment edits must still change no code. */
async function withProposals(original: Draft, proposals: readonly Proposal[]): Promise<Draft | undefined> {
  if (proposals.length === 0) return original;
  const judged = await original.with(splicesOf(proposals));
  const willBeTested = proposals.some(({ edit }) => edit !== 'comment');
  return judged && (willBeTested || keepsCode(original.source, judged.source)) ? judged : undefined;
}

/** Sorts a judge's proposals into those that may be made and those that may not. */
async function admitProposals(
  gate: Gate,
  original: Draft,
  judgment: Judgment,
  { executed, bar }: Limits,
): Promise<Pick<FileInspection, 'proposals' | 'rejected'> & { unexecuted: Proposal[] }> {
  const result = {
    proposals: [] as Proposal[],
    rejected: [...judgment.rejected],
    unexecuted: [] as Proposal[],
  };
  const refuse = (proposal: Proposal, objection: string): void => {
    result.rejected.push(rejectionOf(original.source.path, proposal, `It changes code, and ${objection}.`));
  };
  const allowed: Proposal[] = [];
  for (const proposal of judgment.proposals) {
    const objection = await gate.objectionTo(proposal.edit);
    if (objection) refuse(proposal, objection);
    else allowed.push(proposal);
  }
  const inCode = bar === 'none' ? [] : allowed.filter(({ edit }) => edit !== 'comment');
  const proved = await provedAmong(original, inCode, splicesOf);
  for (const proposal of allowed) {
    const needsTest = inCode.includes(proposal) && !proved.includes(proposal);
    const lack = needsTest ? await gate.unlessProved() : undefined;
    if (lack) {
      refuse(proposal, lack);
    } else if (needsTest && executed?.includes(proposal.splice.start) === false) {
      result.unexecuted.push(proposal);
    } else {
      result.proposals.push(proved.includes(proposal) ? { ...proposal, isProved: true } : proposal);
    }
  }
  return result;
}

/** A judge's deletion needs no test if the rules remove the same code, as they do once a copy has lost its callers. */
function isRemovedAnyway({ splice, line, endLine }: Proposal, findings: readonly Finding[]): boolean {
  return (
    splice.text.trim() === '' &&
    findings.some((one) => one.edit && one.rule === 'dead-code' && one.line >= line && one.endLine <= endLine)
  );
}

async function planEdits(
  run: Run,
  original: Draft,
  { judgment = NO_JUDGMENT, limits = {}, surveyOnly, marksProved }: InspectOptions,
): Promise<FileInspection> {
  const { path } = original.source;
  const gate = new Gate(run, path, original.source.focus ? { ...limits, ...ONLY_COMMENTS } : limits);
  const { proposals, rejected, unexecuted } = await admitProposals(gate, original, judgment, limits);
  const judged = await withProposals(original, proposals);
  if (!judged) {
    const reason = "It does not hold together with the file's other edits.";
    rejected.push(...proposals.splice(0).map((proposal) => rejectionOf(path, proposal, reason)));
  }

  const { text, draft, findings } = await (surveyOnly ? surveySource : cleanSource)(judged ?? original, {
    rules: run.rules,
    objectionTo: (fix: Fix) => gate.objectionTo(fix.needsTypeCheck ? 'types' : 'code'),
    unlessProved: gate.unlessProved,
    marksProved,
    isDismissed: ({ rule, line }) =>
      judgment.dismissed.some((other) => other.rule === rule && other.line === line),
  });
  const proposed = proposals.map((proposal) => ({
    ...proposal,
    range: rangeOf(original, splicesOf([proposal])),
  }));
  const unmade = unexecuted.filter((proposal) => !isRemovedAnyway(proposal, findings));
  rejected.push(...unmade.map((one) => rejectionOf(path, one, `It changes code, and ${NOT_EXECUTED}.`)));
  const all: Finding[] = [...proposed, ...findings].sort(byLine);
  return {
    text,
    findings: all,
    ...(!surveyOnly && {
      fixes: madeFixes(
        original.source.text,
        draft,
        all.flatMap(({ range }) => range ?? []),
      ),
    }),
    proposals,
    rejected,
    missingTest: gate.missingTest,
    unexecuted: unmade.map(({ line }) => line),
  };
}

/** Runs `work` on the parsed file. A file that does not parse, or on which a rule crashes, is skipped: never clean. */
export async function withDraft<T>(
  run: Run,
  target: Target,
  work: (draft: Draft) => Promise<T>,
): Promise<T | SkippedFile> {
  const { path } = target;
  try {
    const draft = await Draft.of(target, run.surroundingsOf(target), run.isJudged && !isSecret(target));
    return draft instanceof Draft ? await work(draft) : { path, reason: draft.reason };
  } catch (error) {
    if (error instanceof WellkeptError) throw error;
    const reason = `wellkept crashed on it (${String(error)}); please report this`;
    warn(run.context, `${path}: ${reason}`);
    return { path, reason };
  }
}

export function inspect(
  run: Run,
  target: Target,
  options: InspectOptions = {},
): Promise<FileInspection | SkippedFile> {
  return withDraft(run, target, (draft) => {
    const unexplained = suppressionsOf(draft.source).filter(
      ({ line, hasReason }) => !options.limits && !hasReason && draft.isNewLine(line),
    );
    for (const { line } of unexplained) {
      warn(
        run.context,
        `${target.path}:${line}: give the suppression a reason, as in "wellkept-ignore: why".`,
      );
    }
    return planEdits(run, draft, options);
  });
}

function verificationOf(edit: Reach, isProved: boolean | undefined): DeslopFinding['verification'] {
  if (edit === 'comment') return 'tree';
  return isProved ? 'proved' : 'tested';
}

export function findingsOf(
  target: Target,
  { findings, fixes }: FileInspection,
  editsAre: 'fixed' | 'fixable',
): DeslopFinding[] {
  const lines = findings.length > 0 ? target.text.split('\n') : [];
  return findings.map(({ line, endLine, category, rule, evidence, edit, isProved, range, unmade }) => {
    const fix = range && fixes ? fixes[countWhile(fixes, (made) => made.endLine < range.line)] : unmade;
    return {
      path: target.path,
      line,
      endLine,
      category,
      rule,
      evidence,
      outcome: edit ? editsAre : 'review',
      excerpt: (lines[line - 1] ?? '').trimEnd().slice(0, 300),
      ...(fix && { fix }),
      ...(edit && editsAre === 'fixed' && { verification: verificationOf(edit, isProved) }),
    };
  });
}
