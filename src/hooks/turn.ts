// The end-of-turn hook. The worktree is recorded as a git tree when a turn starts, so that the turn's own work is
// the difference from it, whichever tool did that work and whether or not it was staged or committed.
import { lstatSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../core/hash.ts';
import { LIMITS } from '../core/limits.ts';
import { loadSettings } from '../core/settings.ts';
import { findRepository, type Repository } from '../git/repository.ts';
import { git, joinNul, splitLines, splitNul } from '../git/run.ts';
import { Ledger } from '../workspace/ledger.ts';
import { withScratchIndex } from '../workspace/scratch-index.ts';
import type { Turn } from './event.ts';
import type { TurnStart } from './turn-review.ts';

const MOST_UNCOMMITTED_FILES = 5000;
const KEEP_SESSION_MS = 7 * 24 * 60 * 60 * 1000;

/** Stages the uncommitted files whose time of change passes `isWanted`, and returns the tree. */
async function treeOfWorktree(
  scratch: Repository,
  isWanted: (changedAt: number) => boolean = () => true,
): Promise<string> {
  const listed = await git(scratch, ['ls-files', '-z', '--modified', '--others', '--exclude-standard']);
  const paths = [...new Set(splitNul(listed))].slice(0, MOST_UNCOMMITTED_FILES).filter((path) => {
    const stats = lstatSync(join(scratch.root, path), { throwIfNoEntry: false });
    return !stats || (!stats.isDirectory() && stats.size <= LIMITS.sourceBytes && isWanted(stats.mtimeMs));
  });
  if (paths.length > 0) {
    const flags = ['--no-split-index', '--add', '--remove', '--replace', '-z', '--stdin'];
    await git(scratch, ['update-index', ...flags], joinNul(paths));
  }
  return splitLines(await git(scratch, ['write-tree', '--missing-ok']))[0] ?? '';
}

/** Each session keeps its start, and the objects of its trees, in a folder of its own. */
class Session {
  readonly #repository: Repository;
  readonly #ledger: Ledger;
  readonly #id: string;

  private constructor(repository: Repository, session: string) {
    this.#repository = repository;
    this.#ledger = new Ledger(repository, 'turns');
    this.#id = sha256(session).slice(0, 16);
  }

  static async open({ cwd, session }: Turn): Promise<Session | undefined> {
    const repository = await findRepository({ cwd });
    const isOn = repository && (await loadSettings(repository.root)).hooks?.stop;
    return isOn ? new Session(repository, session) : undefined;
  }

  inScratch<T>(work: (scratch: Repository) => Promise<T>): Promise<T> {
    return withScratchIndex(this.#repository, work, this.#ledger.pathOf(`${this.#id}/objects`));
  }

  readStart(): TurnStart | undefined {
    return this.#ledger.read<TurnStart>(`${this.#id}/start.json`);
  }

  saveStart(tree: string, wasSentBack = false): void {
    this.#ledger.write(`${this.#id}/start.json`, {
      tree,
      head: this.#repository.head,
      time: Date.now(),
      wasSentBack,
    });
  }

  /** Drops what this session recorded earlier, and all of any session that has long been idle. */
  forgetEarlierTurns(): void {
    for (const id of this.#ledger.list('.')) {
      const usedAt = statSync(this.#ledger.pathOf(id), { throwIfNoEntry: false })?.mtimeMs ?? 0;
      if (id === this.#id || usedAt < Date.now() - KEEP_SESSION_MS) this.#ledger.remove(id);
    }
  }
}

export async function startTurn(turn: Turn): Promise<void> {
  const session = await Session.open(turn);
  session?.forgetEarlierTurns();
  session?.saveStart(await session.inScratch(treeOfWorktree));
}

/** For a hook that was switched on in mid-turn: files last changed before the session began are the user's. */
async function guessStart(scratch: Repository, { transcript }: Turn): Promise<TurnStart> {
  const time = transcript ? statSync(transcript, { throwIfNoEntry: false })?.birthtimeMs : undefined;
  const tree = time ? await treeOfWorktree(scratch, (changedAt) => changedAt < time) : scratch.headTree;
  return { tree, head: scratch.head, time: time ?? 0 };
}

/** What the agent should hear before it stops, if anything. */
export async function endTurn(turn: Turn, isRepeated: boolean): Promise<string | undefined> {
  const session = await Session.open(turn);
  return session?.inScratch(async (scratch) => {
    const start = session.readStart() ?? (await guessStart(scratch, turn));
    const tree = await treeOfWorktree(scratch);
    const isSilent = isRepeated || start.wasSentBack || tree === start.tree;
    const message = isSilent
      ? undefined
      : await (await import('./turn-review.ts')).reviewTurn(scratch, start);
    // The next turn starts here at the latest, so nothing is said twice.
    session.saveStart(tree, message !== undefined);
    return message;
  });
}
