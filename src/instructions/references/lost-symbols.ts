import { isGeneratedPath } from '../../conventions/generated.ts';
import { isTestData, isTestPath } from '../../conventions/tests.ts';
import { declarationFinder, isCode } from './code-search.ts';
import type { Rank } from './declarations.ts';
import type { History, Revision } from './history.ts';

/** The revision that took a name's declaration away. */
export interface Loss {
  revision: Revision;
  rank: Rank;
  /** An instruction had the name while the code had it, so it was this name that the author meant. */
  isWitnessed: boolean;
}

const BLOBS_AT_ONCE = 500;
const MEGABYTE = 1024 * 1024;
/** How much is searched of the code that the instructions were written against, and of other old code. */
const MOST_BYTES = { contemporary: 128 * MEGABYTE, other: 24 * MEGABYTE };
const MOST_DRAFTS = 400;

function isOwnCode(path: string): boolean {
  return isCode(path) && !isGeneratedPath(path) && !isTestData(path) && !/\.(?:json|html?|ipynb)$/.test(path);
}

/** The revisions of the instruction files, and of those that they may have been renamed from. */
function draftsOf(revisions: readonly Revision[], paths: ReadonlySet<string>): { id: string; at: number }[] {
  const lineage = new Set(paths);
  const births = new Set(
    revisions.filter(({ path, before }) => !before && paths.has(path)).map(({ commit }) => commit),
  );
  for (const { commit, path, after } of revisions)
    if (after === undefined && births.has(commit) && /\.mdc?$|rules$/.test(path)) lineage.add(path);
  return revisions.flatMap(({ path, after }, at) => (after && lineage.has(path) ? { id: after, at } : []));
}

/** For each name, the position in `revisions` at which an instruction file first had it. */
async function whenWritten(
  history: History,
  revisions: readonly Revision[],
  names: ReadonlySet<string>,
  paths: ReadonlySet<string>,
): Promise<Map<string, number>> {
  const drafts = draftsOf(revisions, paths);
  const step = Math.ceil(drafts.length / MOST_DRAFTS);
  const sample = drafts.reverse().filter((_, index) => index % step === 0);
  const texts = await history.readOld(sample.map(({ id }) => id));
  const positions = new Map<string, number>();
  for (const { id, at } of sample)
    for (const word of new Set(
      texts
        .get(id)
        ?.toString('latin1')
        .match(/--[a-z][a-z\d-]*|\w+/g),
    ))
      if (names.has(word) && !positions.has(word)) positions.set(word, at);
  return positions;
}

/** The versions that files had at each of these positions, unless they have them still. The oldest position is first. */
function versionsAt(revisions: readonly Revision[], positions: Iterable<number>): Set<Revision> {
  const versions = new Map<string, Revision>();
  const found: Revision[] = [];
  const wanted = new Set(positions);
  revisions.forEach((revision, at) => {
    if (wanted.has(at)) {
      for (const version of versions.values()) found.push(version);
      versions.clear();
    }
    versions.set(revision.path, revision);
  });
  return new Set(found.reverse());
}

/** Calls `visit` for each declaration of a sought name in the code that the revisions replaced. */
async function searchOld(
  history: History,
  revisions: readonly Revision[],
  sought: ReadonlySet<string>,
  mostBytes: number,
  visit: (name: string, revision: Revision, rank: Rank) => void,
): Promise<void> {
  let bytes = 0;
  for (let at = 0; at < revisions.length && sought.size > 0 && bytes < mostBytes; at += BLOBS_AT_ONCE) {
    const batch = revisions.slice(at, at + BLOBS_AT_ONCE);
    const find = declarationFinder(sought);
    const blobs = await history.readOld(batch.map(({ before = '' }) => before));
    for (const revision of batch) {
      const text = blobs.get(revision.before ?? '')?.toString('latin1') ?? '';
      bytes += text.length;
      for (const [name, { rank }] of find(text)) {
        // A test declares doubles of other people's functions, and sets their variables.
        const isDouble = isTestPath(revision.path) && !/^test/i.test(name);
        if (sought.has(name)) visit(name, revision, isDouble ? 'minor' : rank);
      }
    }
  }
}

/**
 * Finds the names that old code declares. The code is searched as it was when each name entered the files at
 * `writtenIn`, and then from the newest version back, up to a limit. A hook searches the change alone.
 */
export async function findLosses(
  history: History,
  names: ReadonlySet<string>,
  writtenIn: ReadonlySet<string> = new Set(),
): Promise<Map<string, Loss>> {
  const all = await history.revisions();
  const ownPaths = new Set([...new Set(all.map(({ path }) => path))].filter(isOwnCode));
  const isSearched = ({ path, before }: Revision): boolean => Boolean(before) && ownPaths.has(path);
  const revisions = all.filter(isSearched);
  const written = history.isHook
    ? new Map<string, number>()
    : await whenWritten(history, all, names, writtenIn);
  const first = new Set([
    ...revisions.filter(({ commit }) => commit === ''),
    ...[...versionsAt(all, written.values())].filter(isSearched),
  ]);

  const open = new Set(names);
  const homes = new Map<string, Pick<Loss, 'revision' | 'rank'>>();
  const note = (name: string, revision: Revision, rank: Rank): void => {
    if (rank === 'major') open.delete(name);
    if (rank === 'major' || !homes.has(name)) homes.set(name, { revision, rank });
  };
  await searchOld(history, [...first], open, history.isHook ? Infinity : MOST_BYTES.contemporary, note);
  await searchOld(
    history,
    revisions.filter((each) => !first.has(each)),
    open,
    MOST_BYTES.other,
    note,
  );

  // The newest version of its file that declares a name is the one that lost it.
  const paths = new Set([...homes.values()].map(({ revision }) => revision.path));
  const undated = new Set(history.isHook ? [] : homes.keys());
  await searchOld(
    history,
    revisions.filter(({ path }) => paths.has(path)),
    undated,
    Infinity,
    (name, revision, rank) => {
      if (rank !== homes.get(name)?.rank) return;
      undated.delete(name);
      homes.set(name, { revision, rank });
    },
  );
  return new Map(
    Array.from(homes, ([name, { revision, rank }]) => {
      const at = written.get(name) ?? -1;
      const isWitnessed =
        revision.commit === '' || (at > all.indexOf(revision) && all[at]?.commit !== revision.commit);
      return [name, { revision, rank, isWitnessed }];
    }),
  );
}
