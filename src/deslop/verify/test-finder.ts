import { listIndex, listUntracked } from '../../git/listing.ts';
import type { Repository } from '../../git/repository.ts';
import type { TestCommand, TestProject } from '../../runners/index.ts';

export type Lookup = { kind: 'found'; command: TestCommand } | { kind: 'none'; reason: string };

/** Finds what would verify an edit to a file. It runs nothing, and loads nothing until a code edit needs it. */
export class TestFinder {
  /** The user's own command, which stands for tests and type checker alike. */
  readonly override: string | undefined;
  readonly #project: TestProject;
  readonly #lookups = new Map<string, Promise<Lookup>>();

  readonly #byPath: Record<string, string>;

  /** A command in `byPath` stands for the tests of the files under its path, ahead of the override. */
  constructor(repository: Repository, override: string | undefined, byPath: Record<string, string> = {}) {
    let files: Promise<string[]> | undefined;
    const listFiles = async (): Promise<string[]> => {
      const [tracked, untracked] = await Promise.all([listIndex(repository), listUntracked(repository)]);
      return [...tracked.map(({ path }) => path), ...untracked];
    };
    this.override = override;
    this.#byPath = byPath;
    this.#project = { root: repository.root, env: repository.env, files: () => (files ??= listFiles()) };
  }

  testFor(path: string): Promise<Lookup> {
    return this.#find('findCoveringTest', path);
  }

  typeCheckerFor(path: string): Promise<Lookup> {
    return this.#find('findTypeChecker', path);
  }

  #find(finder: 'findCoveringTest' | 'findTypeChecker', path: string): Promise<Lookup> {
    const find = async (): Promise<Lookup> => {
      const runners = await import('../../runners/index.ts');
      const own =
        finder === 'findCoveringTest' && (await runners.commandByPath(this.#project, this.#byPath, path));
      if (own) return { kind: 'found', command: own };
      if (this.override === undefined) return runners[finder](this.#project, path);
      return { kind: 'found', command: runners.userCommand(this.#project.root, this.override) };
    };
    const key = `${finder} ${path}`;
    const lookup = this.#lookups.get(key) ?? find();
    this.#lookups.set(key, lookup);
    return lookup;
  }
}
