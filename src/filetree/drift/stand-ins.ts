import { addTo } from '../../core/groups.ts';
import { folderOf } from '../../core/paths.ts';
import { listTree } from '../../git/listing.ts';
import { splitLines, tryGit } from '../../git/run.ts';
import { hashRows } from '../manifest/hashes.ts';
import type { Entry } from '../manifest/model.ts';
import type { FiletreeState } from './state.ts';

/** By line of a file, from 1: the commit that wrote it. Empty if git lacks the older versions, as a partial clone may. */
async function blame({ view }: FiletreeState, commit: string, path: string): Promise<Map<number, string>> {
  const args = ['blame', '--incremental', '--no-textconv', '--ignore-revs-file=', commit, '--', path];
  const commits = new Map<number, string>();
  for (const row of splitLines((await tryGit(view.repository, args)).stdout)) {
    const [, id, first, count] = /^([0-9a-f]{40,64}) \d+ (\d+) (\d+)$/.exec(row) ?? [];
    if (id) for (let at = 0; at < Number(count); at++) commits.set(Number(first) + at, id);
  }
  return commits;
}

/**
 * For entries whose recorded content git lacks, as after a squash merge or in a shallow clone: the id of the file in
 * the commit that recorded the hash. In a shallow clone that is at most the oldest commit that it has.
 */
export async function findStandIns(
  state: FiletreeState,
  entries: readonly Entry[],
): Promise<Map<Entry, string>> {
  const { repository, source } = state.view;
  const tip = typeof source === 'string' ? repository.head : source.commit;
  const standIns = new Map<Entry, string>();
  if (!tip || entries.length === 0) return standIns;
  const hashFile = state.stored.files[1].realPath;
  const [committed, commits] = await Promise.all([
    tryGit(repository, ['cat-file', 'blob', `${tip}:${hashFile}`]),
    blame(state, tip, hashFile),
  ]);
  const rows = hashRows(committed.stdout.toString());
  const byCommit = new Map<string, Entry[]>();
  for (const entry of entries) {
    const row = rows.get(entry.path);
    if (entry.hash === '' || row?.hash !== entry.hash) continue;
    addTo(byCommit, commits.get(row.line) ?? tip, entry);
  }
  for (const [commit, group] of byCommit) {
    const files = await listTree(repository, commit, [...new Set(group.map(({ path }) => folderOf(path)))]);
    const ids = new Map(files.map(({ path, id }) => [path, id]));
    for (const entry of group) {
      const id = ids.get(entry.path);
      if (id) standIns.set(entry, id);
    }
  }
  return standIns;
}
