// Most commits touch nothing that the instructions depend on, and then have the notes of the commit before.
// So a check that found no error keeps its notes, with what it asked about the tree.
import type { Diagnostic } from '../core/diagnostics.ts';
import { attempt } from '../core/files.ts';
import { sha256 } from '../core/hash.ts';
import { nameOf } from '../core/paths.ts';
import { VERSION } from '../core/version.ts';
import type { Change } from '../git/change.ts';
import { listChanges, type ChangedFile } from '../git/diff.ts';
import type { Repository } from '../git/repository.ts';
import { Ledger } from '../workspace/ledger.ts';
import { CHECKS } from './checks/index.ts';
import { deadPattern } from './checks/dead-pattern.ts';
import { lostInChange, staleSymbol } from './checks/stale-symbol.ts';
import type { Project } from './files/project.ts';
import type { GitTree } from './files/git-tree.ts';
import type { FoundFile } from './files/rule-file.ts';
import type { Tree } from './files/tree.ts';
import type { CheckedProblem } from './inspect.ts';
import { removesPath, type Inspection } from './inspection.ts';
import { isCode } from './references/code-search.ts';
import { when, type History } from './references/history.ts';
import { symbolMentionsOf } from './references/symbol-mentions.ts';

interface Saved {
  key: string;
  /** The tree was that of this commit, with these changes. */
  head: string;
  changes: ChangedFile[];
  has: [path: string, answer: boolean][];
  endingIn: [suffix: string, answer: string][];
  /** The files whose content counted. */
  read: string[];
  symbols: string[];
  /** For each pattern that matched no file, the words that a match would hold. */
  emptyPatterns: string[][];
  notes: Diagnostic[];
}

const FILE = 'notes.json';
const GIT_SETTINGS = /^\.git(?:ignore|attributes)$/;

interface Subject {
  project: Project;
  repository: Repository;
  cwd: string;
  change: Change;
  history: History;
  tree: GitTree;
  found: readonly FoundFile[];
}

/** Those of `changes` that `others` lacks. */
function without(changes: readonly ChangedFile[], others: readonly ChangedFile[]): ChangedFile[] {
  const known = new Set(others.map((other) => JSON.stringify(other)));
  return changes.filter((change) => !known.has(JSON.stringify(change)));
}

/** Whether a file can change so with no effect on any problem but a lost symbol. */
function isHarmless(change: ChangedFile, read: ReadonlySet<string>): boolean {
  const { path } = change;
  if (removesPath(change) || read.has(path) || GIT_SETTINGS.test(nameOf(path))) return false;
  // Markdown counts only where it was read.
  return /\.md$/i.test(path) || CHECKS.every((check) => check === staleSymbol || !check.isBrokenBy(change));
}

export class StandingNotes {
  /** The tree to examine if `recall` gives nothing. It notes what it is asked. */
  readonly tree: Tree;
  readonly #subject: Subject;
  readonly #ledger: Ledger;
  readonly #key: string;
  readonly #has = new Set<string>();
  readonly #endingIn = new Set<string>();

  constructor(subject: Subject) {
    const { project, repository, cwd, change, tree, found } = subject;
    const files = found.map(({ path, names, isGenerated }) => [path, names, isGenerated]);
    this.#subject = subject;
    this.#ledger = new Ledger(repository, 'standing');
    this.#key = sha256(
      JSON.stringify([VERSION, project.settings, cwd, change.kind, repository.isShallow, files]),
    );
    this.tree = {
      files: tree.files,
      has: (path) => this.#has.add(path) && tree.has(path),
      endingIn: (suffix) => this.#endingIn.add(suffix) && tree.endingIn(suffix),
      read: (paths) => tree.read(paths),
      load: (names) => tree.load(names),
    };
  }

  #changesSince(commit: string): Promise<ChangedFile[]> {
    const { repository, change } = this.#subject;
    return listChanges(repository, { ...change, from: commit });
  }

  /** The saved notes, if neither the change nor anything since they were saved can have altered them. */
  async recall(): Promise<Diagnostic[] | undefined> {
    const { history, tree } = this.#subject;
    const saved = this.#ledger.read<Saved | null>(FILE);
    if (saved?.key !== this.#key) return undefined;
    const [pending, sinceHead] = await Promise.all([
      history.changes(),
      // Git may have pruned that commit.
      this.#changesSince(saved.head).catch(() => undefined),
    ]);
    if (!sinceHead) return undefined;
    const overtaken = without(saved.changes, sinceHead);
    const changes = [...pending, ...without(sinceHead, saved.changes), ...overtaken];
    const read = new Set(saved.read);
    const mayFillPattern = ({ path, before }: ChangedFile): boolean =>
      !before && saved.emptyPatterns.some((words) => words.every((word) => path.includes(word)));
    const stands =
      overtaken.every(({ path }) => tree.has(path)) &&
      changes.every((change) => isHarmless(change, read) && !mayFillPattern(change)) &&
      saved.has.every(([path, answer]) => tree.has(path) === answer) &&
      saved.endingIn.every(([suffix, answer]) => tree.endingIn(suffix).join() === answer) &&
      (await lostInChange(history, tree, new Set(saved.symbols))).size === 0;
    return stands ? saved.notes : undefined;
  }

  /** Keeps the outcome of examining `tree`, unless any of it is due to the change. */
  async save(
    { files, found, history }: Inspection,
    problems: readonly CheckedProblem[],
    notes: Diagnostic[],
  ): Promise<void> {
    const { repository, tree } = this.#subject;
    const { head } = repository;
    const isDueToChange =
      notes.some(({ severity }) => severity === 'error') ||
      problems.some(
        ({ check, loss, message }) => check === staleSymbol || loss || message.includes(when('')),
      );
    if (!head || isDueToChange || history?.isPartial) return;
    const saved: Saved = {
      key: this.#key,
      head,
      changes: await this.#changesSince(head),
      has: Array.from(this.#has, (path) => [path, tree.has(path)]),
      endingIn: Array.from(this.#endingIn, (suffix) => [suffix, tree.endingIn(suffix).join()]),
      // Other code is read only in search of symbols.
      read: [...[...tree.opened].filter((path) => !isCode(path)), ...found.map(({ path }) => path)],
      symbols: [...new Set(files.flatMap(symbolMentionsOf).map(({ name }) => name))],
      emptyPatterns: problems
        .filter(({ check, subject }) => check === deadPattern || subject.includes('*'))
        .map(({ subject }) => subject.replace(/[{[(!].*/, '').match(/\w+/g) ?? []),
      notes,
    };
    attempt(() => this.#ledger.write(FILE, saved));
  }
}
