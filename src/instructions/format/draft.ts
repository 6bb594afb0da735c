import { progress, type RunContext } from '../../core/context.ts';
import type { SkippedFile } from '../../core/diagnostics.ts';
import { applyEdits } from '../../core/edits.ts';
import { sha256 } from '../../core/hash.ts';
import type { JudgeReport } from '../../questions/judge.ts';
import type { Project } from '../files/project.ts';
import { parseRuleFile, type Found, type FoundFile, type RuleFile } from '../files/rule-file.ts';
import type { Cut } from './cut.ts';
import type { Style } from './style.ts';
import { transform, type Doubt, type Transformed, type TransformOptions } from './transform.ts';
import { findViolation } from './verify.ts';

export interface NamedDoubt extends Doubt {
  /** Made of the path and the words, so that it outlives edits elsewhere in the file. */
  id: string;
  path: string;
}

/** One file's result, not yet written. */
export interface FileDraft extends Transformed {
  file: Omit<RuleFile, 'outline' | 'isOffLimits'>;
  before: string;
  after: string;
  doubts: NamedDoubt[];
}

/** What was decided for doubtful bullets, by id. */
export type Decisions = ReadonlyMap<string, Cut | 'keep'>;

export interface Draft {
  project: Project;
  style: Style;
  files: FileDraft[];
  skipped: SkippedFile[];
  decisions: Decisions;
  /** Present when a model was asked. */
  model?: JudgeReport;
}

interface DraftOptions extends Pick<TransformOptions, 'decided'> {
  /** For a draft that will never be shown or written: it has no doubts, and only its cuts are verified. */
  isCheck?: boolean;
}

function nameDoubts(path: string, doubts: readonly Doubt[]): NamedDoubt[] {
  const seen = new Map<string, number>();
  return doubts.map((doubt) => {
    const occurrence = (seen.get(doubt.text) ?? 0) + 1;
    seen.set(doubt.text, occurrence);
    return { ...doubt, path, id: sha256(`${path}\0${occurrence}\0${doubt.text}`).slice(0, 12) };
  });
}

/** A result that fails verification is never returned. */
export function draftParsed(
  parsed: RuleFile,
  style: Style,
  { decided, isCheck }: DraftOptions = {},
): FileDraft | SkippedFile {
  const { outline, isOffLimits, ...file } = parsed;
  const result = transform({ outline, isOffLimits }, style, { decided, skipDoubts: isCheck });
  const after = applyEdits(outline.text, result.edits);
  const needsProof = result.edits.some(
    (edit) => !isCheck || edit.transform === 'split' || edit.transform === 'sublist',
  );
  const violation = needsProof ? findViolation(outline, after, style) : undefined;
  if (violation) return { path: file.path, reason: `it cannot be formatted safely: ${violation}` };
  return { ...result, file, before: outline.text, after, doubts: nameDoubts(file.path, result.doubts) };
}

function draftFile(found: FoundFile, style: Style, options: DraftOptions): FileDraft | SkippedFile {
  const parsed = parseRuleFile(found);
  return 'reason' in parsed ? parsed : draftParsed(parsed, style, options);
}

/** The built-in judge's result for every file. */
export function draftFiles(
  project: Project,
  context: RunContext,
  found: Found,
  style: Style,
  isCheck = false,
): Draft {
  const draft: Draft = { project, style, files: [], skipped: [...found.skipped], decisions: new Map() };
  found.files.forEach((file, done) => {
    progress(context, 'rule files', done, found.files.length);
    const result = draftFile(file, style, { isCheck });
    if ('reason' in result) draft.skipped.push(result);
    else draft.files.push(result);
  });
  return draft;
}

/** The same draft with these decisions in place of its own. Each cut must have passed `refuseCut`. */
export function withDecisions(draft: Draft, decisions: Decisions): Draft {
  const results = draft.files.map((drafted) => {
    const cuts = new Map<number, Cut>();
    for (const { id, line } of drafted.doubts) {
      const decision = decisions.get(id) ?? 'keep';
      if (decision !== 'keep') cuts.set(line, decision);
    }
    const isAffected = cuts.size > 0 || drafted.doubts.some(({ id }) => draft.decisions.has(id));
    return isAffected ? draftFile(drafted.file, draft.style, { decided: cuts }) : drafted;
  });
  return {
    ...draft,
    decisions,
    files: results.filter((result) => 'file' in result),
    skipped: [...draft.skipped, ...results.filter((result) => 'reason' in result)],
  };
}

export function changedFiles({ files }: Draft): FileDraft[] {
  return files.filter(({ edits }) => edits.length > 0);
}

export function allDoubts({ files }: Draft): NamedDoubt[] {
  return files.flatMap(({ doubts }) => doubts);
}

export function openDoubts(draft: Draft): NamedDoubt[] {
  return allDoubts(draft).filter(({ id }) => !draft.decisions.has(id));
}
