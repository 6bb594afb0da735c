import type { SkippedFile } from '../../core/diagnostics.ts';
import { LIMITS, megabytes } from '../../core/limits.ts';
import { decodeText, type Encoding } from '../../core/text.ts';
import { findOffLimits } from '../markdown/off-limits.ts';
import { readOutline, textOfLines, type Outline } from '../markdown/outline.ts';
import type { FileKind } from './kinds.ts';

/** A rule file that was found and not yet parsed. */
export interface FoundFile {
  /** From the root, with links resolved. */
  path: string;
  /** Every path by which agents reach it. */
  names: string[];
  size: number;
  /** Undefined for a file past the size limit. */
  bytes: Buffer | undefined;
  namedByUser?: boolean;
  /** By its git attributes. Its text may say so too. */
  isGenerated?: boolean;
}

export interface Found {
  files: FoundFile[];
  skipped: SkippedFile[];
}

export interface RuleText {
  outline: Outline;
  isOffLimits: (line: number) => boolean;
}

export interface RuleFile extends FoundFile, RuleText {
  bytes: Buffer;
  encoding: Encoding;
}

/** A file that an agent reads: a rule file, or one of another kind. */
export interface InstructionFile extends RuleFile {
  kind: FileKind;
  /** The folders that its paths may start from, nearest first. */
  folders: string[];
}

export const GENERATED = 'it is marked as generated';

function hasConflictMarker(outline: Outline): boolean {
  return outline.blocks.some(
    (block) => block.kind !== 'fence' && /^<{7} /m.test(textOfLines(outline, block)),
  );
}

export function parseRuleText(text: string): RuleText | { reason: string } {
  const outline = readOutline(text);
  if ('reason' in outline) return outline;
  const isOffLimits = findOffLimits(outline);
  if (!isOffLimits) return { reason: GENERATED };
  const isInConflict = text.includes('<<<<<<< ') && hasConflictMarker(outline);
  return isInConflict ? { reason: 'it holds merge conflict markers' } : { outline, isOffLimits };
}

export function parseRuleFile(file: FoundFile): RuleFile | SkippedFile {
  const { path, bytes } = file;
  if (file.isGenerated) return { path, reason: GENERATED };
  if (!bytes) return { path, reason: `it is larger than ${megabytes(LIMITS.ruleFileBytes)}` };
  const decoded = decodeText(bytes);
  if (!decoded) return { path, reason: 'it is not UTF-8 or UTF-16 text' };
  const parsed = parseRuleText(decoded.text);
  return 'reason' in parsed ? { path, ...parsed } : { ...file, ...parsed, bytes, encoding: decoded.encoding };
}
