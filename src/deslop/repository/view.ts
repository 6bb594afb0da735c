import { GENERATED_ATTRIBUTE, VENDORED_ATTRIBUTE } from '../../conventions/attributes.ts';
import { standsAlone } from '../../conventions/standalone.ts';
import { isTestPath } from '../../conventions/tests.ts';
import { filesAbove } from '../../code/cross-file.ts';
import { addTo } from '../../core/groups.ts';
import type { PathMatcher } from '../../core/patterns.ts';
import { listChanges } from '../../git/diff.ts';
import { listUntracked, readAttributes } from '../../git/listing.ts';
import { readBlobs } from '../../git/objects.ts';
import type { Repository } from '../../git/repository.ts';
import { readProjectFile } from '../inspect/surroundings.ts';
import type { OtherFiles } from '../rule.ts';
import { reasonFromAttributes } from '../scope/exclusions.ts';
import type { ScopeSnapshot } from '../scope/snapshot.ts';
import type { Target, Targets } from '../scope/targets.ts';
import { mayHoldText, type FileIndex } from './file-index.ts';
import { ABSENT_KEY, codeKeysOf, wordsIn } from './keys.ts';
import { hashOf } from './tokens.ts';

/** A word in more files than this is not worth listing them for. */
const MOST_HOLDERS = 300;

/** Up to so many files are searched for each word. More are split into words once. */
const FEW_FILES = 20;

function holderOf(word: string): (text: string) => boolean {
  const whole = new RegExp(String.raw`(?<!\w)${word.replace(/\W/g, '\\$&')}(?!\w)`);
  return (text) => text.includes(word) && whole.test(text);
}

interface ViewParts extends Targets {
  repository: Repository;
  index: FileIndex;
  snapshot: ScopeSnapshot;
  isExcluded: PathMatcher;
}

/** The repository as the change leaves it: the index of HEAD, with the diff's files and other new work laid over it. */
export class RepositoryView implements OtherFiles {
  readonly #parts: ViewParts;
  readonly #targets: ReadonlyMap<string, Target>;
  /** The diff's files, apart from those that it deletes. */
  readonly #present: readonly string[];
  readonly #addedOutsideTargets: ReadonlyMap<string, string>;
  /** Whether the index has read every file, so that a word which it lacks is nowhere. */
  readonly #knowsAll: boolean;
  readonly #wordsOf = new Map<readonly string[], Map<string, string[]>>();
  readonly #gone: ReadonlySet<string>;
  readonly #newLines = new Map<string, ReadonlySet<number>>();
  readonly #texts = new Map<string, string | undefined>();
  #uncommitted: Promise<string[]> | undefined;
  /** For each key, the changed files that hold it. */
  readonly #changedWith = new Map<number, string[]>();
  readonly #keyed = new Set<string>();

  constructor(parts: ViewParts) {
    this.#parts = parts;
    this.#targets = new Map(parts.targets.map((target) => [target.path, target]));
    const diffs = [...parts.snapshot.diffs, ...parts.snapshot.outside];
    this.#present = diffs.flatMap(({ after }) => after?.path ?? []);
    const present = new Set(this.#present);
    this.#gone = new Set(
      diffs.flatMap(({ before }) => (before && !present.has(before.path) ? before.path : [])),
    );
    this.#addedOutsideTargets = new Map(
      diffs
        .filter(({ path }) => !this.#targets.has(path))
        .map(({ path, hunks }) => [path, hunks.flatMap(({ added }) => added).join('\n')]),
    );
    this.#knowsAll = parts.index.unread === 0 && parts.index.pathsWith([ABSENT_KEY], 0)[0] !== undefined;
  }

  readonly #onDisk = (path: string): string | undefined => {
    if (!this.#texts.has(path)) this.#texts.set(path, readProjectFile(this.#parts.repository.root, path));
    return this.#texts.get(path);
  };

  textOf(path: string): string | undefined {
    return this.#gone.has(path) ? undefined : (this.#targets.get(path)?.text ?? this.#onDisk(path));
  }

  isNewLine(path: string, line: number): boolean {
    const lines = this.#newLines.get(path) ?? new Set(this.#targets.get(path)?.newLines);
    this.#newLines.set(path, lines);
    return lines.has(line);
  }

  async mayHoldOriginal(path: string, own: string): Promise<boolean> {
    const { repository, isExcluded, skipped } = this.#parts;
    if (standsAlone(path) || isExcluded(path) || (isTestPath(path) && !isTestPath(own))) return false;
    if (this.#targets.has(path)) return true;
    if (skipped.some((file) => file.path === path)) return false;
    if (!filesAbove(path, ['.gitattributes'], this.#onDisk).some(({ text }) => text.includes('linguist-')))
      return true;
    const attributes = await readAttributes(repository, [path], [GENERATED_ATTRIBUTE, VENDORED_ATTRIBUTE]);
    return reasonFromAttributes(attributes.get(path)) === undefined;
  }

  /** The files that differ from HEAD, as far as the scope shows. */
  async #pathsInScope(): Promise<readonly string[]> {
    // The unstaged scope is compared with git's index, so its diff leaves out what is staged.
    return this.#parts.snapshot.scope.name === 'unstaged' ? this.#uncommittedPaths() : this.#present;
  }

  #uncommittedPaths(): Promise<string[]> {
    const { repository, snapshot } = this.#parts;
    return (this.#uncommitted ??= Promise.all([
      listChanges(repository, { kind: 'worktree', from: repository.headTree }),
      snapshot.scope.paths || !snapshot.untracked ? listUntracked(repository) : snapshot.untracked,
    ]).then(([changed, untracked]) => [
      ...new Set([...this.#present, ...changed.map(({ path }) => path), ...untracked.filter(mayHoldText)]),
    ]));
  }

  async codeWith(keys: readonly number[], most: number, except: string): Promise<(string[] | undefined)[]> {
    for (const path of await this.#pathsInScope()) {
      if (path === except || this.#keyed.has(path)) continue;
      this.#keyed.add(path);
      for (const key of await codeKeysOf(path, () => this.textOf(path))) addTo(this.#changedWith, key, path);
    }
    return this.#parts.index.pathsWith(keys, most).map((committed, at) => {
      const changed = this.#changedWith.get(keys[at] ?? 0)?.slice(0, most) ?? [];
      const paths = [...new Set([...(committed ?? []), ...changed])].filter((path) => path !== except);
      return committed || paths.length > 0 ? paths : undefined;
    });
  }

  /** The committed files that may hold the word, or undefined where they are too many. */
  #committedWith(word: string): string[] | undefined {
    const lists = this.#parts.index.pathsWith(wordsIn(word).map(hashOf), MOST_HOLDERS);
    return lists.filter((paths) => paths !== undefined).sort((a, b) => a.length - b.length)[0];
  }

  /** Those of the paths that hold the word on disk, in the scope's version, or on a line that the diff adds. */
  #among(paths: readonly string[], word: string, fromDisk = false): string[] {
    const textsOf = (path: string): string =>
      [this.textOf(path), fromDisk && this.#onDisk(path), this.#addedOutsideTargets.get(path)]
        .filter(Boolean)
        .join('\n');
    const holds = holderOf(word);
    const [first] = wordsIn(word);
    if (paths.length <= FEW_FILES || !first) return paths.filter((path) => holds(textsOf(path)));
    let byWord = this.#wordsOf.get(paths);
    if (!byWord) {
      this.#wordsOf.set(paths, (byWord = new Map()));
      for (const path of paths) for (const held of new Set(wordsIn(textsOf(path)))) addTo(byWord, held, path);
    }
    return (byWord.get(first) ?? []).filter((path) => first === word || holds(textsOf(path)));
  }

  /** Goes from the cheap places to the dear ones, so that a caller can stop early. A path may come twice. */
  async *#holdersOf(word: string, committed: readonly string[]): AsyncGenerator<string> {
    const { repository, index } = this.#parts;
    const holds = holderOf(word);
    yield* this.#among(await this.#pathsInScope(), word);
    const offDisk: string[] = [];
    for (const path of committed) {
      const text = this.textOf(path);
      if (holds(text ?? '')) yield path;
      else if (text === undefined && !this.#gone.has(path) && !path.includes('\n')) offDisk.push(path);
    }
    // A sparse checkout leaves files out, and the index also lists files that were deleted long ago.
    yield* await readBlobs(
      repository,
      offDisk.map((path) => `HEAD:${path}`),
    ).then(
      (blobs) => offDisk.filter((path) => holds(String(blobs.get(`HEAD:${path}`) ?? ''))),
      // A partial clone lacks one of them, so any may hold the word.
      () => offDisk,
    );
    if (!index.isLarge) yield* this.#among(await this.#uncommittedPaths(), word, true);
  }

  /** As `ChangedSource.filesMentioning`, for one word. Undefined where the index cannot tell. */
  async filesMentioning(word: string): Promise<string[] | undefined> {
    const committed = this.#knowsAll ? this.#committedWith(word) : undefined;
    if (!committed) return undefined;
    const paths = new Set<string>();
    for await (const path of this.#holdersOf(word, committed)) paths.add(path);
    return [...paths];
  }

  async mayBeUsedBeyond(own: string, name: string): Promise<boolean> {
    const committed = this.#knowsAll ? this.#committedWith(name) : undefined;
    if (!committed) return true;
    for await (const path of this.#holdersOf(name, committed)) if (path !== own) return true;
    return false;
  }

  async filesWith(word: string): Promise<{ path: string; text: string }[]> {
    const paths = new Set([
      ...this.#among(await this.#pathsInScope(), word),
      ...(this.#committedWith(word) ?? []),
    ]);
    return [...paths].map((path) => ({ path, text: this.textOf(path) ?? '' }));
  }
}
