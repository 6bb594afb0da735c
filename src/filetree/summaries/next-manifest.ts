import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { warn, type RunContext } from '../../core/context.ts';
import { WellkeptError } from '../../core/errors.ts';
import { isSecretPath } from '../../conventions/secrets.ts';
import { MODE } from '../../git/listing.ts';
import { hashFiles } from '../../git/objects.ts';
import { canStage } from '../../workspace/stage.ts';
import type { FileChange } from '../../workspace/target.ts';
import { foldersHolding, isBelow } from '../files/folders.ts';
import type { ViewFile } from '../files/view.ts';
import { Memory } from '../manifest/memory.ts';
import { shortHash, type Entry, type FiletreeManifest } from '../manifest/model.ts';
import { changesToStore, layoutOf, parseStored } from '../manifest/store.ts';
import { isNameList, UNCHANGED } from './style.ts';
import type { Drift } from '../drift/model.ts';

export type DroppedSummary = Pick<Entry, 'path' | 'summary'>;

/** Words that somebody wrote and that the next manifest has no place for. */
function lossesIn({ stored, superseded, removed }: Drift): string[] {
  const isReviewed = ({ draft }: Entry): boolean => !draft;
  // With no hash, the line was never a file's. It may be a note that looks like an entry.
  const strays = stored.bytes[1] ? removed.filter(({ hash }) => hash === '') : [];
  return [
    ...superseded.map(
      ({ path, summary }) =>
        `Both sides of the merge changed the entry of ${path}. This summary was not kept: ${summary}`,
    ),
    ...(stored.overruled ?? [])
      .filter(isReviewed)
      .map(({ path, summary }) => `${path} was listed twice. This summary was not kept: ${summary}`),
    ...strays
      .filter(isReviewed)
      .map(
        ({ path, summary }) =>
          `No file is called ${path}, so this line was removed: ${summary}. If it is a note, run \`wellkept undo\` and drop the colon after its name.`,
      ),
  ];
}

/** The next manifest. It starts with the removals and the renames done, since those need no judgment. */
export class NextManifest implements FiletreeManifest {
  readonly entries: Map<string, Entry>;
  readonly folders: FiletreeManifest['folders'];
  readonly notes: FiletreeManifest['notes'];
  readonly #drift: Drift;
  readonly #displaced: DroppedSummary[] = [];

  constructor(drift: Drift) {
    const { stored, removed, renamed } = drift;
    this.#drift = drift;
    this.entries = new Map(stored.entries);
    this.notes = { ...stored.notes, under: new Map(stored.notes.under) };
    for (const { path } of removed) this.entries.delete(path);
    for (const { entry, file } of renamed) {
      this.entries.delete(entry.path);
      this.entries.set(file.path, { ...entry, path: file.path });
      const note = this.notes.under.get(entry.path);
      if (note) this.notes.under.set(file.path, [...(this.notes.under.get(file.path) ?? []), ...note]);
      this.notes.under.delete(entry.path);
    }
    this.folders = new Map(stored.folders);
    this.#followFolders();
  }

  /** The purpose of a folder that is gone moves to the folder that got most of its files, if that one is new. */
  #followFolders(): void {
    const { listed, renamed, removed, stored } = this.#drift;
    if (stored.folders.size === 0) return;
    const [present, earlier] = [listed, [...stored.entries.values()]].map((files) =>
      foldersHolding(files.map(({ path }) => path)),
    );
    for (const [folder, purpose] of stored.folders) {
      if (present?.has(folder)) continue;
      this.folders.delete(folder);
      const moves = renamed.filter(({ entry }) => isBelow(folder, entry.path));
      const targets = moves.flatMap(({ entry, file }) => {
        const rest = entry.path.slice(folder.length);
        return file.path.endsWith(rest) ? [file.path.slice(0, -rest.length)] : [];
      });
      const all = moves.length + removed.filter(({ path }) => isBelow(folder, path)).length;
      const target = [...new Set(targets)].find(
        (one) => 2 * targets.filter((other) => other === one).length > all,
      );
      if (target && !earlier?.has(target)) this.folders.set(target, purpose);
      else if (!purpose.draft) this.#displaced.push({ path: `${folder}/`, summary: purpose.summary });
    }
  }

  /** Records a line that needs no review, in place of whatever the file had. */
  replace(file: ViewFile, summary: string): void {
    const old = this.entries.get(file.path);
    if (old?.draft && !isNameList(old.summary))
      this.#displaced.push({ path: file.path, summary: old.summary });
    this.set(file, summary, { draft: false });
  }

  /** Records an answer for a folder that has passed `faultOfAnswer`. */
  acceptForFolder(folder: string, answer: string): void {
    const kept = answer.trim() === UNCHANGED ? this.folders.get(folder)?.summary : undefined;
    this.folders.set(folder, { summary: kept ?? answer.trim(), draft: false });
  }

  /** Records the summary for the file's present content. */
  set({ path, id }: ViewFile, summary: string, { draft }: Pick<Entry, 'draft'>): void {
    this.entries.set(path, { path, summary, draft, hash: shortHash(id) });
  }

  /** Records an answer that has passed `faultOfAnswer`. */
  accept(file: ViewFile, answer: string): void {
    const summary = answer.trim();
    const kept = summary === UNCHANGED ? this.entries.get(file.path)?.summary : undefined;
    this.set(file, kept ?? summary, { draft: false });
  }

  /** The summaries that have no place any more, unless they were only lists of names. */
  dropped(): DroppedSummary[] {
    const { stored, removed, renamed } = this.#drift;
    const overwritten = renamed.flatMap(({ file }) => stored.entries.get(file.path) ?? []);
    return [...removed, ...overwritten]
      .filter(({ summary, draft }) => !(draft && isNameList(summary)))
      .map(({ path, summary }) => ({ path, summary }))
      .concat(this.#displaced);
  }

  #differsFromDisk(): boolean {
    const { files, bytes, entries, conflicts, overruled } = this.#drift.stored;
    if (!bytes[0] || entries.size === 0 || conflicts.length > 0 || overruled) return true;
    // `entries` may hold reviews from other versions of the manifest by now.
    const onDisk = parseStored(files, bytes).entries;
    const isSame = ({ path, summary, draft, hash }: Entry): boolean => {
      const entry = this.entries.get(path);
      return entry?.summary === summary && entry.draft === draft && entry.hash === hash;
    };
    return onDisk.size !== this.entries.size || ![...onDisk.values()].every(isSame);
  }

  toChanges(context: RunContext): FileChange[] {
    const { stored, view } = this.#drift;
    if (
      view.source === 'worktree' &&
      stored.exists &&
      !existsSync(join(view.repository.root, stored.files[0].path))
    ) {
      throw new WellkeptError(
        `${stored.files[0].path} lies outside this sparse checkout.`,
        'Bring its folder into the checkout with `git sparse-checkout add`.',
      );
    }
    for (const loss of lossesIn(this.#drift)) warn(context, loss);
    const isEdited = this.#differsFromDisk();
    const isForCommit = view.source === 'index';
    if (isForCommit && !isEdited) return [];
    // A new layout touches every line. A commit's remedy runs on any branch, where that would conflict with all others.
    return changesToStore(stored, this, isEdited && !isForCommit ? 'spaced' : layoutOf(stored));
  }
}

const MOST_REMEMBERED = 1000;

/** Keeps the reviewed entries of files that are gone, until the same content is back. */
export function rememberRemoved({ view, removed }: Drift, next: NextManifest): void {
  const memory = new Memory(view.repository);
  const kept = memory.read('removed');
  for (const entry of removed) if (!entry.draft) kept.set(entry.path, entry);
  const waiting = [...kept].filter(([path]) => !next.entries.has(path));
  memory.write('removed', new Map(waiting.slice(-MOST_REMEMBERED)));
}

/** Storing more loose objects than this would slow git down. */
const MOST_STORED_TEXTS = 2000;

/** Puts unstaged content into git's object store, so that the next change can be compared with it. */
export async function keepForComparison({ view }: Drift, files: readonly ViewFile[]): Promise<void> {
  const paths = files
    .filter(({ unstaged, mode, path }) => unstaged && mode !== MODE.symlink && !isSecretPath(path))
    .map(({ path }) => path);
  if (paths.length === 0 || paths.length > MOST_STORED_TEXTS || !canStage(view.repository)) return;
  await hashFiles(view.repository, paths, { store: true });
}
