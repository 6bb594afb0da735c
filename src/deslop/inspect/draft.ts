import { applyEdits, sortSpans, type Edit, type Span } from '../../core/edits.ts';
import { countWhile } from '../../core/lines.ts';
import { parseSource } from '../../languages/parse.ts';
import { focusAfter, focusOn } from '../../syntax/focus.ts';
import type { Source, Unparsable } from '../../syntax/source.ts';
import type { ChangedSource, Replacement } from '../rule.ts';
import type { KeptFindings } from './kept.ts';
import { isPlain, plainSource } from './plain.ts';
import type { Target } from '../scope/targets.ts';

/** What rules may read beside the file. */
export type Surroundings = Pick<
  ChangedSource,
  'neighbours' | 'projectFile' | 'filesMentioning' | 'otherFiles'
> &
  Partial<Pick<KeptFindings, 'isKept'>>;

/** A target, perhaps with some edits made. It knows where each of its lines came from. */
export class Draft implements ChangedSource {
  readonly source: Source;
  readonly neighbours: Surroundings['neighbours'];
  readonly projectFile: Surroundings['projectFile'];
  readonly filesMentioning: Surroundings['filesMentioning'];
  readonly otherFiles: Surroundings['otherFiles'];
  readonly isKept: Surroundings['isKept'];
  readonly #target: Target;
  readonly #newInTarget: ReadonlySet<number>;
  /** For each line, its line in the target: 6.5 for one put in before line 7. Undefined while nothing is edited. */
  readonly #origins: readonly number[] | undefined;
  #replacements: Replacement[] | undefined;

  private constructor(
    source: Source,
    target: Target,
    surroundings: Surroundings,
    lineage: { newInTarget: ReadonlySet<number>; origins?: number[] },
  ) {
    this.source = source;
    this.neighbours = surroundings.neighbours;
    this.projectFile = surroundings.projectFile;
    this.filesMentioning = surroundings.filesMentioning;
    this.otherFiles = surroundings.otherFiles;
    this.isKept = surroundings.isKept;
    this.#target = target;
    this.#newInTarget = lineage.newInTarget;
    this.#origins = lineage.origins;
  }

  /** With `orPlain`, a file that no parser reads is taken as plain text. */
  static async of(target: Target, surroundings: Surroundings, orPlain = false): Promise<Draft | Unparsable> {
    const parsed = await parseSource(target.path, target.text, focusOn(target.text, target.newLines));
    if (parsed.family === 'unparsable' && !orPlain) return parsed;
    const source = parsed.family === 'unparsable' ? plainSource(target.path, target.text) : parsed;
    return new Draft(source, target, surroundings, { newInTarget: new Set(target.newLines) });
  }

  #exactOriginOf(line: number): number {
    return this.#origins ? (this.#origins[line - 1] ?? 0) : line;
  }

  originOf(line: number): number {
    return Math.ceil(this.#exactOriginOf(line));
  }

  /** What has become of these lines of the target. */
  textFrom({ line, endLine }: { line: number; endLine: number }): string {
    const linesUpTo = (last: number): number =>
      this.#origins ? countWhile(this.#origins, (origin) => origin <= last) : last;
    const { lines, text } = this.source;
    return text.slice(lines.startOf(linesUpTo(line - 1) + 1), lines.startOf(linesUpTo(endLine) + 1));
  }

  readonly isNewLine = (line: number): boolean => {
    const origin = this.#exactOriginOf(line);
    return this.#newInTarget.has(origin) || !Number.isInteger(origin);
  };

  readonly isNew = (span: Span): boolean => !this.#hasLine(span, false);

  touchesNew(span: Span): boolean {
    return this.#hasLine(span, true);
  }

  #hasLine(span: Span, isNew: boolean): boolean {
    const { lines } = this.source;
    const last = lines.lastLineOf(span);
    for (let line = lines.lineAt(span.start); line <= last; line++)
      if (this.isNewLine(line) === isNew) return true;
    return false;
  }

  get hasManyNeighbours(): boolean {
    return this.#target.hasManyNeighbours;
  }

  get replacements(): readonly Replacement[] {
    const linesBefore = (line: number): number =>
      this.#origins ? countWhile(this.#origins, (origin) => origin < line) : line - 1;
    return (this.#replacements ??= this.#target.hunks.flatMap(({ start, added, removed }) => {
      const first = linesBefore(start) + 1;
      const last = linesBefore(start + added.length);
      return removed.length > 0 && last >= first
        ? [{ span: this.source.lines.spanOf(first, last), removed }]
        : [];
    }));
  }

  /** Whether the edit stays on new lines, and joins nothing to the old line after them. */
  allows(edit: Edit): boolean {
    const { lines, text } = this.source;
    if (!this.isNew(edit)) return false;
    const next = lines.lineAt(edit.end);
    const endsAtOldLine = edit.end === lines.startOf(next) && edit.end < text.length && !this.isNewLine(next);
    const lastWritten = edit.text.at(-1) ?? text[edit.start - 1] ?? '\n';
    return !endsAtOldLine || lastWritten === '\n';
  }

  /** Undefined when the result does not parse, or when it alters a line that is not new. */
  async with(edits: readonly Edit[]): Promise<Draft | undefined> {
    const { path, focus } = this.source;
    const text = applyEdits(this.source.text, edits);
    const source = isPlain(this.source)
      ? plainSource(path, text)
      : await parseSource(path, text, focus && focusAfter(focus, edits));
    if (source.family === 'unparsable') return undefined;
    const origins = this.#originsAfter(sortSpans(edits), source);
    const next = new Draft(source, this.#target, this, { newInTarget: this.#newInTarget, origins });
    return next.#oldText() === this.#oldText() ? next : undefined;
  }

  #originsAfter(sorted: readonly Edit[], { lines }: Source): number[] {
    const origins: number[] = [];
    let passed = 0;
    let shift = 0;
    for (let line = 1; line <= lines.count; line++) {
      const start = lines.startOf(line);
      let edit = sorted[passed];
      for (; edit && edit.start + shift + edit.text.length <= start; edit = sorted[++passed]) {
        shift += edit.text.length - (edit.end - edit.start);
      }
      const isWritten = edit !== undefined && edit.start + shift <= start;
      const from = this.source.lines.lineAt(edit && isWritten ? edit.start : start - shift);
      const isPutIn =
        isWritten && edit?.start === edit?.end && edit?.text.endsWith('\n') && !this.isNewLine(from);
      origins.push(this.#exactOriginOf(from) - (isPutIn ? 0.5 : 0));
    }
    return origins;
  }

  #oldText(): string {
    const { lines, text } = this.source;
    let old = '';
    for (let line = 1; line <= lines.count; line++) {
      if (!this.isNewLine(line)) old += text.slice(lines.startOf(line), lines.startOf(line + 1));
    }
    return old;
  }
}
