import { overlaps } from '../../core/edits.ts';
import { sha256 } from '../../core/hash.ts';
import type { Repository } from '../../git/repository.ts';
import { commentsOf } from '../../syntax/comments/index.ts';
import { textOf, type Source } from '../../syntax/source.ts';
import { Ledger } from '../../workspace/ledger.ts';
import type { Category } from '../rule.ts';

const LOG = 'kept-findings';

/** A finding, by what it says rather than by where it stands. */
export interface KeptMark {
  path: string;
  rule: string;
  /** A hash of the finding's lines. */
  lines: string;
  /** A hash of the line after them, which tells equal lines of one file apart. */
  next: string;
}

export interface FindingPlace {
  rule: string;
  category: Category;
  line: number;
  endLine: number;
}

export function markOf(source: Source, { rule, category, line, endLine }: FindingPlace): KeptMark {
  const span = source.lines.spanOf(line, endLine);
  // A finding in code stays the same when a comment inside it is removed.
  const comments =
    category === 'commentary-noise' ? [] : commentsOf(source).filter((comment) => overlaps(comment, span));
  const text = comments.reduce(
    (rest, comment) => rest.replace(textOf(source, comment), ''),
    textOf(source, span),
  );
  const digest = (lines: string): string => sha256(lines.replace(/\s+/g, '')).slice(0, 16);
  return { path: source.path, rule, lines: digest(text), next: digest(source.lines.textOf(endLine + 1)) };
}

function occursOnce({ text, lines }: Source, { line, endLine }: FindingPlace): boolean {
  const { start, end } = lines.spanOf(line, endLine);
  const own = text.slice(start, end).trim();
  return text.indexOf(own) === text.lastIndexOf(own);
}

/** The findings that a judge or a person chose to keep. No run reports or fixes them while their lines stay the same. */
export class KeptFindings {
  readonly #ledger: Ledger;
  #marks: KeptMark[] | undefined;

  constructor(repository: Repository) {
    this.#ledger = new Ledger(repository, 'deslop');
  }

  #all(): KeptMark[] {
    return (this.#marks ??= this.#ledger.readLog<KeptMark | null>(LOG).filter((mark) => mark !== null));
  }

  readonly isKept = (source: Source, place: FindingPlace): boolean => {
    const candidates = this.#all().filter(({ path, rule }) => path === source.path && rule === place.rule);
    if (candidates.length === 0) return false;
    const { lines, next } = markOf(source, place);
    return candidates.some(
      (mark) => mark.lines === lines && (mark.next === next || occursOnce(source, place)),
    );
  };

  add(marks: readonly KeptMark[]): void {
    this.#ledger.append(LOG, marks);
    this.#marks = undefined;
  }

  forget(paths: ReadonlySet<string>): void {
    const others = this.#all().filter(({ path }) => !paths.has(path));
    this.#ledger.remove(LOG);
    this.add(others);
  }
}
