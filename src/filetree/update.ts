import type { RunContext } from '../core/context.ts';
import { WellkeptError, type Blocked } from '../core/errors.ts';
import { openRepository, type Repository } from '../git/repository.ts';
import { statIfPresent } from './files/view.ts';
import { assertIsManifest, parseStored } from './manifest/store.ts';
import { Memory } from './memory.ts';
import { readMergeSide, STAGE } from './merge.ts';
import { withRecalled } from './recall.ts';
import type { Revision } from './revision.ts';
import { readFromDisk, takeSnapshot, type Snapshot } from './snapshot.ts';
import { surveyFiles, type Survey } from './survey.ts';
import { synchronise, type SyncOptions, type SyncReport } from './sync.ts';

export interface UpdateOptions extends SyncOptions {
  /** Describe the index, so that the manifest fits the next commit. Nothing is staged. */
  staged?: boolean;
}

const MOST_SET_ASIDE = 1000;

/** The manifest that gets rewritten is the one on disk, whichever files it is to describe. */
function withManifestOnDisk(snapshot: Snapshot): Snapshot {
  const { files } = snapshot.stored;
  const bytes = readFromDisk(snapshot.view.repository.root, files);
  return { ...snapshot, stored: bytes[0] ? parseStored(files, bytes) : { ...snapshot.stored, bytes } };
}

async function surveyForUpdate(
  repository: Repository,
  context: RunContext,
  staged: boolean,
): Promise<Survey> {
  const source = await takeSnapshot(repository, context, staged ? 'index' : 'worktree');
  const snapshot = staged ? withManifestOnDisk(source) : source;
  if (!snapshot.stored.exists) {
    throw new WellkeptError(
      `There is no ${snapshot.config.manifest_path} to update.`,
      'Run `wellkept filetree init`.',
    );
  }
  assertIsManifest(snapshot.stored);
  const sides = await Promise.all([STAGE.ours, STAGE.theirs].map((stage) => readMergeSide(snapshot, stage)));
  const versions = [
    new Memory(repository).read('set-aside'),
    ...sides,
    staged ? source.stored.entries : undefined,
  ];
  return withRecalled(
    await surveyFiles(snapshot, context),
    versions.filter((version) => version !== undefined),
  );
}

/** Keeps the reviews of untracked and unstaged content, which a manifest of the index has no place for. */
function setAside({ stored, view }: Survey, revision: Revision): void {
  const memory = new Memory(view.repository);
  const kept = memory.read('set-aside');
  for (const entry of parseStored(stored.files, stored.bytes).entries.values()) {
    const isLeftOut = !entry.draft && revision.entries.get(entry.path)?.hash !== entry.hash;
    if (isLeftOut && statIfPresent(view.repository.root, entry.path)) kept.set(entry.path, entry);
  }
  memory.write('set-aside', kept);
}

/** The others still wait, since their content may only be stashed. */
function forgetRestored({ view }: Survey, revision: Revision): void {
  const memory = new Memory(view.repository);
  const waiting = [...memory.read('set-aside')].filter(
    ([path, { hash }]) => revision.entries.get(path)?.hash !== hash,
  );
  memory.write('set-aside', new Map(waiting.slice(-MOST_SET_ASIDE)));
}

/** Brings the manifest up to date with the files, and resolves a merge conflict in it. */
export async function updateFiletree(
  context: RunContext,
  { staged = false, wire, judge }: UpdateOptions = {},
): Promise<SyncReport | Blocked> {
  const repository = await openRepository(context);
  return synchronise(repository, context, {
    label: 'filetree update',
    wire,
    judge,
    survey: (surveying) => surveyForUpdate(repository, surveying, staged),
    written: staged ? setAside : forgetRestored,
  });
}
