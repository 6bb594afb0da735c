import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { activeRules } from '../../src/deslop/inspect/active-rules.ts';
import { cleanSource, type Cleaned } from '../../src/deslop/inspect/fixes.ts';
import { Draft } from '../../src/deslop/inspect/draft.ts';
import { snapshotOf } from '../../src/deslop/scope/snapshot.ts';
import { loadTargets, type Target } from '../../src/deslop/scope/targets.ts';
import { surroundingsIn } from '../../src/deslop/inspect/surroundings.ts';
import type { Repository } from '../../src/git/repository.ts';
import { StateFolders } from '../../src/git/state-folders.ts';
import { cloneOf } from './checkouts.ts';

export type Row = Record<string, string>;

/** A file as deslop left it, with every code edit allowed. `cleaned` is absent when it did not parse. */
export interface Run {
  origin: string;
  target: Target;
  draft?: Draft;
  cleaned?: Cleaned;
}

export function readTable(path: string): Row[] {
  const [header = [], ...rows] = readFileSync(path, 'utf8')
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => line.split('\t'));
  return rows.map((cells) => Object.fromEntries(header.map((name, at) => [name, cells[at] ?? ''])));
}

export function corpusTable(name: string): Row[] {
  return readTable(join(import.meta.dirname, '..', 'corpus', name));
}

/** One commit of a clone, read from its objects alone. */
export class Commit {
  readonly #repository: Repository;
  readonly #origin: string;
  readonly #texts = new Map<string, string>();
  readonly #paths: Set<string>;
  /** The rules to run. By default, all that are on. */
  readonly #only: readonly string[] | undefined;

  constructor(clones: string, repo: string, revision: string, only?: readonly string[]) {
    this.#only = only;
    const gitDir = cloneOf(clones, repo);
    const env = { ...process.env, GIT_DIR: gitDir };
    const head = execFileSync('git', ['rev-parse', revision], { env, encoding: 'utf8' }).trim();
    this.#repository = {
      root: tmpdir(),
      env,
      gitDir,
      state: new StateFolders('', ''),
      head,
      headTree: head,
      objectFormat: 'sha1',
      isShallow: false,
    };
    this.#origin = `${repo}@${head.slice(0, 8)}`;
    this.#paths = new Set(this.#git('ls-tree', '-rz', '--name-only', head).split('\0'));
  }

  #git(...args: string[]): string {
    return execFileSync('git', args, { env: this.#repository.env, encoding: 'utf8', maxBuffer: Infinity });
  }

  get paths(): string[] {
    return [...this.#paths];
  }

  readonly read = (path: string): string | undefined => {
    if (this.#paths.has(path) && !this.#texts.has(path)) {
      this.#texts.set(path, this.#git('show', `${this.#repository.head}:${path}`));
    }
    return this.#texts.get(path);
  };

  readonly #filesMentioning = async (words: readonly string[]): Promise<Map<string, string[]>> => {
    const { head, env } = this.#repository;
    const holders = new Map(words.map((word) => [word, new Set<string>()]));
    const search = ['grep', '-IzowF', ...words.flatMap((word) => ['-e', word]), head];
    const { stdout } = spawnSync('git', search, { env, encoding: 'utf8', maxBuffer: Infinity });
    for (const [, path, word] of stdout.matchAll(/^\w+:(.+)\0(.*)$/gm)) holders.get(word)?.add(path);
    return new Map(Array.from(holders, ([word, paths]) => [word, [...paths]]));
  };

  async #clean(target: Target): Promise<Run> {
    const { neighbours } = surroundingsIn(this.#repository)(target);
    const draft = await Draft.of(target, {
      neighbours,
      projectFile: this.read,
      filesMentioning: this.#filesMentioning,
    });
    if (!(draft instanceof Draft)) return { origin: this.#origin, target };
    const cleaned = await cleanSource(draft, { rules: activeRules({}, { only: this.#only }) });
    return { origin: this.#origin, target, draft, cleaned };
  }

  /** Cleans the commit's own change, or its change to these files. */
  async cleanChange(paths?: readonly string[]): Promise<Run[]> {
    const to = this.#repository.headTree;
    const from = this.#git('rev-parse', `${to}^`).trim();
    const snapshot = await snapshotOf(
      this.#repository,
      { name: 'base', branch: from },
      { kind: 'base', from, to },
    );
    const { targets } = await loadTargets(this.#repository, snapshot, {
      isExcluded: (path) => paths?.includes(path) === false,
      fromDisk: false,
    });
    const runs: Run[] = [];
    for (const target of targets) runs.push(await this.#clean(target));
    return runs;
  }

  /** Cleans one file as if it had just been added to an empty folder. */
  cleanFile(path: string): Promise<Run> {
    const text = (this.read(path) ?? '').replace(/^\uFEFF/, '');
    const added = text.split('\n');
    const hunks = [{ start: 1, added, removed: [] }];
    return this.#clean({
      path,
      text,
      encoding: 'utf-8',
      hunks,
      newLines: added.map((_, at) => at + 1),
      neighbours: [],
      hasManyNeighbours: false,
    });
  }
}
