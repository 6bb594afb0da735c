import type { SkippedFile } from '../../core/diagnostics.ts';
import type { Edit } from '../../core/edits.ts';
import { readFileIfPresent } from '../../core/files.ts';
import { patchHeader } from '../../core/paths.ts';
import type { JudgeReport } from '../../questions/judge.ts';
import { encodeText, plural } from '../../core/text.ts';
import { statIfPresent } from '../files/listing.ts';
import {
  chainExcess,
  chainLimit,
  CODEX_SETTINGS,
  extentOf,
  fileExcesses,
  type Excess,
} from '../files/size.ts';
import { partsOf } from './cut.ts';
import { changedFiles, openDoubts, type Draft, type FileDraft } from './draft.ts';
import { hunksOf, type Hunk } from './hunks.ts';
import { TRANSFORMS, type Transform } from './style.ts';

export interface FormattedFile {
  path: string;
  /** The first bullet that changes. */
  line: number;
  bullets: number;
  transforms: Transform[];
}

export interface Suggestion {
  id: string;
  path: string;
  line: number;
  action: 'split' | 'sublist';
  /** The bullets that it would become. */
  parts: string[];
}

export interface RulesFinding {
  path: string;
  line: number;
  rule: string;
  message: string;
}

export interface FormatReport {
  /**
   * `FINDINGS` is a preview of changes, and `SUCCESS` says that they were written.
   * `UNANSWERED` takes the place of `CLEAN` when a model left questions open.
   */
  status: 'NO_FILES' | 'CLEAN' | 'UNANSWERED' | 'FINDINGS' | 'SUCCESS';
  /** The number of rule files that were read. */
  examined: number;
  /** Those that change. */
  files: FormattedFile[];
  diff: string;
  /** Doubtful bullets that nobody has decided. They never fail a check. */
  suggestions: Suggestion[];
  /** Why a bullet stayed, and the size limits that formatting passes. */
  notes: RulesFinding[];
  skipped: SkippedFile[];
  /** Present when a model was asked. */
  model?: JudgeReport;
}

export type FormatSummary = Omit<FormatReport, 'diff'>;

export function summarise({ file, edits }: FileDraft): FormattedFile {
  const used = new Set(edits.map(({ transform }) => transform));
  return {
    path: file.path,
    line: edits[0]?.line ?? 1,
    bullets: new Set(edits.map(({ line }) => line)).size,
    transforms: TRANSFORMS.filter((name) => used.has(name)),
  };
}

function printHunk({ oldStart, newStart, lines }: Hunk): string {
  const without = (sign: string): number => lines.filter((line) => line.sign !== sign).length;
  const body = lines.map(
    ({ sign, text }) => sign + text + (text.endsWith('\n') ? '' : '\n\\ No newline at end of file\n'),
  );
  return `@@ -${oldStart},${without('+')} +${newStart},${without('-')} @@\n${body.join('')}`;
}

export function patchOf({
  file,
  before,
  edits,
}: Pick<FileDraft, 'file' | 'before'> & { edits: readonly Edit[] }): string {
  // To `git apply` the byte order mark is part of the first line.
  const mark = file.encoding === 'utf-8-bom' ? '\uFEFF' : '';
  const shifted = edits.map(({ start, end, text }) => ({
    text,
    start: start + mark.length,
    end: end + mark.length,
  }));
  return (
    patchHeader(file.path) +
    hunksOf(mark + before, shifted, 3)
      .map(printHunk)
      .join('')
  );
}

function excessesBy(draft: Draft, side: 'before' | 'after'): (file: FileDraft) => Excess[] {
  const { root } = draft.project;
  const sizeOfDraft = (drafted: FileDraft): number => encodeText(drafted[side], drafted.file.encoding).length;
  const drafts = new Map(
    draft.files.flatMap((drafted) => drafted.file.names.map((name) => [name, drafted] as const)),
  );
  const sizeOf = (path: string): number => {
    const drafted = drafts.get(path);
    return drafted ? sizeOfDraft(drafted) : (statIfPresent(root, path)?.size ?? 0);
  };
  const most = chainLimit(readFileIfPresent(root, CODEX_SETTINGS));
  return (drafted) => [
    ...fileExcesses(drafted.file.names, extentOf(drafted[side], sizeOfDraft(drafted))),
    ...drafted.file.names.flatMap((name) => chainExcess(name, sizeOf, most) ?? []),
  ];
}

/** The limits that a file or a chain keeps now and would pass once formatted. */
function sizeNotes(draft: Draft): RulesFinding[] {
  if (changedFiles(draft).length === 0) return [];
  const before = excessesBy(draft, 'before');
  const after = excessesBy(draft, 'after');
  return draft.files.flatMap((drafted) =>
    after(drafted)
      .filter(
        (excess) =>
          !before(drafted).some((old) => old.agent === excess.agent && old.isAdvice === excess.isAdvice),
      )
      .map(({ message }) => ({
        path: drafted.file.path,
        line: 1,
        rule: 'size-limit',
        message: `Formatting takes it to ${message}.`,
      })),
  );
}

function minimumNotes({ files, style }: Draft): RulesFinding[] {
  return files.flatMap(({ file, tooShort }) =>
    tooShort.map(({ line, words }) => ({
      path: file.path,
      line,
      rule: 'min-words',
      message: `Not split: it would leave a bullet of ${plural(words, 'word')}, and the minimum is ${style.minWords} (--min-words).`,
    })),
  );
}

function unansweredNotes(draft: Draft): RulesFinding[] {
  const reasons = new Map(draft.model?.unanswered.map(({ key, reason }) => [key, reason]));
  return openDoubts(draft)
    .filter(({ id }) => reasons.has(id))
    .map(({ id, path, line }) => ({
      path,
      line,
      rule: 'unanswered',
      message: `Unanswered, so left as it is: ${reasons.get(id)}`,
    }));
}

function statusOf(draft: Draft): FormatReport['status'] {
  if (changedFiles(draft).length > 0) return 'FINDINGS';
  if (draft.model?.unanswered.length) return 'UNANSWERED';
  return draft.files.length + draft.skipped.length === 0 ? 'NO_FILES' : 'CLEAN';
}

/** All but the patch, which a check has no use for. */
export function describeDraft(draft: Draft): FormatSummary {
  return {
    status: statusOf(draft),
    examined: draft.files.length,
    files: changedFiles(draft).map(summarise),
    suggestions: openDoubts(draft).map((doubt) => ({
      id: doubt.id,
      path: doubt.path,
      line: doubt.line,
      action: doubt.suggested.action,
      parts: partsOf(doubt, doubt.suggested.before),
    })),
    notes: [...sizeNotes(draft), ...unansweredNotes(draft), ...minimumNotes(draft)],
    skipped: draft.skipped,
    ...(draft.model && { model: draft.model }),
  };
}

export function reportOf(draft: Draft): FormatReport {
  return { ...describeDraft(draft), diff: changedFiles(draft).map(patchOf).join('') };
}
