import type { RunContext } from '../../core/context.ts';
import type { SkippedFile } from '../../core/diagnostics.ts';
import { UNREADABLE } from '../../core/files.ts';
import { listingRules, screenNewFiles } from '../files/listing.ts';
import { fillIds, isUnhashable, type ViewFile } from '../files/view.ts';
import { standsFor } from '../manifest/model.ts';
import { sortByPath } from '../manifest/render.ts';
import type { Drift, EntryPair } from './model.ts';
import type { FiletreeState } from './state.ts';

function sortPairs(pairs: readonly EntryPair[]): EntryPair[] {
  return sortByPath(pairs.map((pair) => ({ path: pair.file.path, pair }))).map(({ pair }) => pair);
}

async function withRenames(drift: Drift): Promise<Drift> {
  const { view, added, changed, removed } = drift;
  if (removed.length === 0 || added.length + changed.length === 0) return drift;
  const { findRenames } = await import('./renames.ts');
  const renamed = await findRenames(
    view,
    removed,
    added,
    changed.map(({ file }) => file),
  );
  const moved = new Set(renamed.flatMap(({ entry, file }) => [entry, file]));
  return {
    ...drift,
    added: added.filter((file) => !moved.has(file)),
    changed: sortPairs([
      ...changed.filter(({ file }) => !moved.has(file)),
      ...renamed.filter(({ entry, file }) => !standsFor(entry, file.id)),
    ]),
    removed: removed.filter((entry) => !moved.has(entry)),
    renamed: sortPairs(renamed),
  };
}

export async function findDrift(state: FiletreeState, context: RunContext): Promise<Drift> {
  const { config, stored, view } = state;
  const rules = await listingRules(config, stored.files);
  const superseded =
    stored.conflicts.length > 0 ? await (await import('./merge.ts')).resolveConflict(state) : [];

  const known: ViewFile[] = [];
  const unknown: ViewFile[] = [];
  const suspect: EntryPair[] = [];
  const unreadable: SkippedFile[] = [];
  for (const file of view.files) {
    if (rules.excludes(file.path)) continue;
    const entry = stored.entries.get(file.path);
    if (isUnhashable(view, file)) {
      unreadable.push({ path: file.path, reason: UNREADABLE });
      if (entry) known.push(file);
      continue;
    }
    (entry ? known : unknown).push(file);
    if (entry && !standsFor(entry, file.id)) suspect.push({ entry, file });
  }
  const { wanted, skipped } = await screenNewFiles(view, unknown, rules, context);
  skipped.push(...unreadable);
  await fillIds(view, [...wanted, ...suspect.map(({ file }) => file)]);

  const present = known.length < stored.entries.size ? new Set(known.map(({ path }) => path)) : undefined;
  return withRenames({
    ...state,
    listed: known.concat(wanted),
    added: sortByPath(wanted),
    changed: sortPairs(suspect.filter(({ entry, file }) => !standsFor(entry, file.id))),
    removed: present ? sortByPath([...stored.entries.values()].filter(({ path }) => !present.has(path))) : [],
    renamed: [],
    settled: [],
    uncompared: [],
    skipped: sortByPath(skipped),
    superseded,
  });
}

/** The drift that stops a commit: all but the settled changes. */
export async function findGateDrift(state: FiletreeState, context: RunContext): Promise<Drift> {
  const drift = await findDrift(state, context);
  return drift.changed.length === 0 ? drift : (await import('./gate.ts')).excuseSettled(drift);
}

export function untrackedPaths({ listed }: Drift): string[] {
  return sortByPath(listed.filter(({ untracked }) => untracked)).map(({ path }) => path);
}

/** The drafts whose file has not changed since, or only in a settled way. */
export function currentDrafts({ stored, listed, renamed, settled }: Drift): EntryPair[] {
  const moved = new Map(renamed.map(({ entry, file }) => [file, entry]));
  const drafts = settled.filter(({ entry }) => entry.draft);
  for (const file of listed) {
    const entry = moved.get(file) ?? stored.entries.get(file.path);
    if (entry?.draft && standsFor(entry, file.id)) drafts.push({ entry, file });
  }
  return sortPairs(drafts);
}
