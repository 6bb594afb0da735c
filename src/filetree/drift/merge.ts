import { folderOf } from '../../core/paths.ts';
import { listTree } from '../../git/listing.ts';
import { readBlobs } from '../../git/objects.ts';
import { splitLines, tryGit } from '../../git/run.ts';
import { fillIds } from '../files/view.ts';
import { chooseSide } from '../manifest/conflicts.ts';
import { shortHash, type Entry } from '../manifest/model.ts';
import { parseStored } from '../manifest/store.ts';
import type { FiletreeState } from './state.ts';
import type { Drift } from './model.ts';

export const STAGE = { base: 1, ours: 2, theirs: 3 } as const;

/** The entries of one side of an unresolved merge, from the index. Undefined if the manifest merged cleanly. */
export async function readMergeSide(
  { stored, view }: FiletreeState,
  stage: number,
): Promise<Map<string, Entry> | undefined> {
  const [manifest, hashes] = stored.files.map(
    ({ realPath }) => view.unmerged.find((side) => side.path === realPath && side.stage === stage)?.id,
  );
  if (!manifest) return undefined;
  const blobs = await readBlobs(view.repository, hashes ? [manifest, hashes] : [manifest]);
  return parseStored(stored.files, [blobs.get(manifest), blobs.get(hashes ?? '') ?? stored.bytes[1]]).entries;
}

/** The index forgets the ancestor once the conflict is staged, or committed with its markers. */
async function readAncestor(state: FiletreeState): Promise<Map<string, Entry> | undefined> {
  const { stored, view } = state;
  for (const parents of [
    ['HEAD', 'MERGE_HEAD'],
    ['HEAD^1', 'HEAD^2'],
  ]) {
    const [commit] = splitLines((await tryGit(view.repository, ['merge-base', ...parents])).stdout);
    if (!commit) continue;
    const { realPath } = stored.files[0];
    const id = (await listTree(view.repository, commit, [folderOf(realPath)])).find(
      ({ path }) => path === realPath,
    )?.id;
    const blobs = await readBlobs(view.repository, id ? [id] : []);
    return parseStored(stored.files, [blobs.get(id ?? ''), undefined]).entries;
  }
  return undefined;
}

/** Where one side moved a file and the other rewrote its summary, the new summary follows the file. */
function carryEditsAcrossMoves(
  { stored, view }: FiletreeState,
  base: ReadonlyMap<string, Entry>,
): Drift['superseded'] {
  const present = new Set(view.files.map(({ path }) => path));
  const arrivals = new Map(
    [...stored.entries.values()]
      .filter(({ path }) => present.has(path) && !base.has(path))
      .map((entry) => [entry.summary, entry]),
  );
  return [...stored.entries.values()].flatMap(({ path, summary, draft }) => {
    const earlier = base.get(path)?.summary;
    if (present.has(path) || draft || earlier === undefined || earlier === summary) return [];
    const moved = arrivals.get(earlier);
    if (!moved) return [{ path, summary }];
    stored.entries.set(moved.path, { ...moved, summary, draft });
    return [];
  });
}

async function idsInHead(
  { view: { repository } }: FiletreeState,
  paths: readonly string[],
): Promise<Map<string, string>> {
  const entries = await listTree(repository, repository.headTree, [...new Set(paths.map(folderOf))]);
  return new Map(entries.map(({ path, id }) => [path, id]));
}

/** Leaves one entry for each file on which the sides of a conflict disagree. */
export async function resolveConflict(state: FiletreeState): Promise<Drift['superseded']> {
  const { stored, view } = state;
  const ancestor = await readMergeSide(state, STAGE.base);
  const base = ancestor ?? (await readAncestor(state)) ?? stored.base;
  const rivals = new Map(stored.rivals.map((entry) => [entry.path, entry]));
  const files = view.files.filter(({ path }) => rivals.has(path));
  await fillIds(view, files);
  const inHead = ancestor ? await idsInHead(state, [...rivals.keys()]) : undefined;
  const superseded = files.flatMap(({ path, id }) => {
    const [ours, theirs] = [stored.entries.get(path), rivals.get(path)];
    if (!ours || !theirs) return [];
    // A hash file that merged cleanly no longer says which side a hash came from. HEAD does.
    const ourId = ours.hash === theirs.hash && inHead?.get(path);
    const { kept, dropped } = chooseSide(
      ourId ? { ...ours, hash: shortHash(ourId) } : ours,
      theirs,
      // Markers in the diff3 style know the ancestor of a rebase or a stash too.
      (ancestor ? undefined : stored.base.get(path)) ?? base.get(path),
      id,
    );
    stored.entries.set(path, ourId ? { ...kept, hash: ours.hash } : kept);
    return dropped === undefined ? [] : [{ path, summary: dropped }];
  });
  return [...superseded, ...carryEditsAcrossMoves(state, base)];
}
