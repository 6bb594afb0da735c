import type { LineFix, SkippedFile } from '../core/diagnostics.ts';
import type { Block } from '../core/errors.ts';
import type { Category } from './rule.ts';
import type { Scope } from './scope/request.ts';

export interface DeslopFinding {
  path: string;
  /** In the file as it was before this run. */
  line: number;
  endLine: number;
  category: Category;
  rule: string;
  evidence: string;
  /** `fixable`: a safe edit exists and was not applied. `review`: it needs judgment. */
  outcome: 'fixed' | 'fixable' | 'review';
  /** The text of `line`. */
  excerpt: string;
  /** The edit, where there is one. Findings whose edits share a line have the same one. */
  fix?: LineFix;
  /** For a fixed finding: the syntax tree is the same, the edit is proved equivalent, or else a test passed with it. */
  verification?: 'tree' | 'proved' | 'tested';
}

export interface TestRecord {
  command: string;
  passed: boolean;
  outcome: 'passed' | 'failed' | 'no-test' | 'timed-out' | 'aborted';
  /** A `baseline` runs without the edits, after a failure. A `probe` looks for the lines that a test executes. */
  purpose: 'edit' | 'types' | 'baseline' | 'probe';
  files: string[];
  /** The end of the output of a run that did not pass. */
  output?: string;
}

/** A proposed edit that was refused. `id` is its question's. */
export interface Rejection {
  id: string;
  reason: string;
}

/** Quotes the start of the edit's old text, since one answer may hold many edits. */
export function rejectionOf(
  path: string,
  { questionId, old, line }: { questionId: string; old: string; line?: number },
  why: string,
): Rejection {
  const place = line === undefined ? path : `${path}:${line}`;
  const quote = old.trim().replace(/(?<=^.{60}).+/su, '…');
  return { id: questionId, reason: `${why} (${place}, old: ${JSON.stringify(quote)})` };
}

export interface Audit {
  instancesGone: boolean;
  layersKept: boolean;
  noNewSlop: boolean;
}

export interface DeslopReport {
  status: 'SUCCESS' | 'CLEAN' | 'NO_CHANGES' | 'FINDINGS' | 'BLOCKED';
  /** Null when the request named no single scope. */
  scope: Scope['name'] | null;
  /** The branch of the scopes `base` and `branch`. */
  base?: string;
  /** What `--path` narrowed the scope to, from the root. */
  paths?: string[];
  /** Null when the scope could not be locked. */
  fingerprint: string | null;
  files: string[];
  findings: DeslopFinding[];
  counts: Partial<Record<Category, number>>;
  skipped: SkippedFile[];
  tests: TestRecord[];
  /** A preview of a scope that has changes leaves this empty, so that its cost follows the diff. */
  otherScopes: ('staged' | 'unstaged')[];
  /** Files that are in no diff. Only with `NO_CHANGES`, and in the unstaged scope. */
  untracked?: string[];
  /** With `NO_CHANGES`: commands for the scopes that do have changes. */
  hints?: string[];
  /** The files that this run wrote, and those of them that it staged. */
  edited: string[];
  staged: string[];
  audit?: Audit;
  /** Who looked besides the built-in rules: a model's name, "agent" for applied answers, or null. */
  judge: string | null;
  tokens?: { input: number; output: number };
  rejected?: Rejection[];
  /** The ids of the open questions, with the block `incomplete`. */
  unanswered?: string[];
  /** Files taken from the ledger of an interrupted run. */
  resumed?: number;
  diff?: string;
  /** A patch of the edits that were not made for lack of a proof or a test. It applies after the other edits. */
  unverified?: string;
  /** With a block: how many of those edits `--verify proof` would make. */
  provable?: number;
  blocked?: Block;
  /** Says so when most of the diff was skipped. */
  warning?: string;
  /** What a hook left out, because the repository's index was not complete in time. */
  unchecked?: string;
}

/** Fills in what a run did not get as far as. */
export function toReport(
  scope: Scope | undefined,
  { status, ...known }: Partial<DeslopReport> & Pick<DeslopReport, 'status'>,
): DeslopReport {
  const counts: DeslopReport['counts'] = {};
  for (const { category } of known.findings ?? []) counts[category] = (counts[category] ?? 0) + 1;
  return {
    status,
    scope: scope?.name ?? null,
    ...(scope && 'branch' in scope && { base: scope.branch }),
    ...(scope?.paths && { paths: scope.paths }),
    fingerprint: null,
    files: [],
    findings: [],
    counts,
    skipped: [],
    tests: [],
    otherScopes: [],
    edited: [],
    staged: [],
    judge: null,
    ...known,
  };
}
