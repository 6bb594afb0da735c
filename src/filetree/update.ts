import type { RunContext } from '../core/context.ts';
import { WellkeptError, type Blocked } from '../core/errors.ts';
import { openRepository, type Repository } from '../git/repository.ts';
import { statIfPresent } from './files/view.ts';
import { assertIsManifest, parseStored } from './manifest/store.ts';
import { Memory } from './manifest/memory.ts';
import { standsFor, type Entry } from './manifest/model.ts';
import { excuseSettled } from './drift/gate.ts';
import { readMergeSide, STAGE } from './drift/merge.ts';
import { withEarlierReviews } from './drift/earlier-reviews.ts';
import type { NextManifest } from './summaries/next-manifest.ts';
import { readFromDisk, readState, type FiletreeState } from './drift/state.ts';
import { findDrift } from './drift/compare.ts';
import type { Drift } from './drift/model.ts';
import { writeManifest, type InitOrUpdateOptions, type SyncReport } from './write.ts';

export interface UpdateOptions extends InitOrUpdateOptions {
  /** Describe the index, so that the manifest fits the next commit. Nothing is staged, and a settled change is not recorded. */
  staged?: boolean;
}

const MOST_SET_ASIDE = 1000;

/** The manifest that gets rewritten is the one on disk, whichever files it is to describe. */
function withManifestOnDisk(state: FiletreeState): FiletreeState {
  const { files } = state.stored;
  const bytes = readFromDisk(state.view.repository.root, files);
  return { ...state, stored: bytes[0] ? parseStored(files, bytes) : { ...state.stored, bytes } };
}

/** The entries that were removed with their files, where the very same content is back. */
function entriesOfReturnedFiles({ view, added }: Drift): Map<string, Entry> {
  const removed = new Memory(view.repository).read('removed');
  return new Map(
    added.flatMap(({ path, id }) => {
      const entry = removed.get(path);
      return entry && standsFor(entry, id) ? [[path, entry]] : [];
    }),
  );
}

/** A settled change keeps the hash that is staged. Any other hash may name content that is never committed. */
async function leavingSettled(drift: Drift, staged: ReadonlyMap<string, Entry>): Promise<Drift> {
  const asStaged = drift.changed.filter(({ entry }) => staged.get(entry.path)?.hash === entry.hash);
  const { settled } = await excuseSettled({ ...drift, changed: asStaged });
  const left = new Set(settled);
  return { ...drift, settled, changed: drift.changed.filter((pair) => !left.has(pair)) };
}

export async function driftToUpdate(
  repository: Repository,
  context: RunContext,
  staged: boolean,
): Promise<Drift> {
  const source = await readState(repository, context, staged ? 'index' : 'worktree');
  const state = staged ? withManifestOnDisk(source) : source;
  if (!state.stored.exists) {
    throw new WellkeptError(
      `There is no ${state.config.manifest_path} to update.`,
      'Run `wellkept filetree init`.',
    );
  }
  assertIsManifest(state.stored);
  const sides = await Promise.all([STAGE.ours, STAGE.theirs].map((stage) => readMergeSide(state, stage)));
  const versions = [
    new Memory(repository).read('set-aside'),
    ...sides,
    staged ? source.stored.entries : undefined,
  ];
  const found = await findDrift(state, context);
  const drift = withEarlierReviews(
    found,
    [...versions, entriesOfReturnedFiles(found)].filter((version) => version !== undefined),
  );
  return staged ? leavingSettled(drift, source.stored.entries) : drift;
}

/** Keeps the reviews of untracked and unstaged content, which a manifest of the index has no place for. */
function setAside({ stored, view }: Drift, next: NextManifest): void {
  const memory = new Memory(view.repository);
  const kept = memory.read('set-aside');
  for (const entry of parseStored(stored.files, stored.bytes).entries.values()) {
    const isLeftOut = !entry.draft && next.entries.get(entry.path)?.hash !== entry.hash;
    if (isLeftOut && statIfPresent(view.repository.root, entry.path)) kept.set(entry.path, entry);
  }
  memory.write('set-aside', kept);
}

/** The others still wait, since their content may only be stashed. */
function forgetRestored({ view }: Drift, next: NextManifest): void {
  const memory = new Memory(view.repository);
  const waiting = [...memory.read('set-aside')].filter(
    ([path, { hash }]) => next.entries.get(path)?.hash !== hash,
  );
  memory.write('set-aside', new Map(waiting.slice(-MOST_SET_ASIDE)));
}

/** Brings the manifest up to date with the files, and resolves a merge conflict in it. */
export async function updateFiletree(
  context: RunContext,
  { staged = false, wire, judge }: UpdateOptions = {},
): Promise<SyncReport | Blocked> {
  const repository = await openRepository(context);
  return writeManifest(repository, context, {
    label: 'filetree update',
    wire,
    judge,
    drift: (finding) => driftToUpdate(repository, finding, staged),
    written: staged ? setAside : forgetRestored,
  });
}
