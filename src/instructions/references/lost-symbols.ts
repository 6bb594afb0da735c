import { locationOf } from '../../conventions/agents.ts';
import { isGeneratedPath } from '../../conventions/generated.ts';
import { isTestData, isTestPath } from '../../conventions/tests.ts';
import { declarationFinder, isCode } from './code-search.ts';
import type { Rank } from './declarations.ts';
import type { History, Revision } from './history.ts';
import { wordFinder } from './word-finder.ts';

/** The revision that took a name's declaration away. */
export interface Loss {
  revision: Revision;
  rank: Rank;
  /** Whether an instruction file had the name while the code had it, so that it was this name that its author meant. */
  isWitnessedBy: (file: string) => boolean;
}

const BLOBS_AT_ONCE = 500;
const MEGABYTE = 1024 * 1024;
/** How much is searched of the code that the instructions were written against, and of other old code. */
const MOST_BYTES = { contemporary: 128 * MEGABYTE, other: 24 * MEGABYTE };
const MOST_DRAFTS = 100;

function isOwnCode(path: string): boolean {
  return (
    isCode(path) &&
    !isGeneratedPath(path) &&
    !isTestData(path) &&
    !/\.(?:json|html?|ipynb)$|\bskills\/.*\/(?:assets|examples|templates)\//.test(path)
  );
}

/** The revisions of an instruction file, and of those that it may have been renamed from. Oldest first. */
function draftsOf(documents: readonly [Revision, number][], file: string): { id: string; at: number }[] {
  const lineage = new Set([file]);
  for (const [{ path, before, commit }] of documents) {
    if (before || !lineage.has(path)) continue;
    // Agents' files are often renamed by leaving a link or an import in the old place.
    const isRuleFile = (each: Revision): boolean =>
      locationOf(each.path) !== undefined && locationOf(path) !== undefined;
    for (const [each] of documents)
      if (each.commit === commit && each.before && (each.after === undefined || isRuleFile(each)))
        lineage.add(each.path);
  }
  return documents
    .flatMap(([{ path, after }, at]) => (after && lineage.has(path) ? { id: after, at } : []))
    .reverse();
}

/** For each file and name, the position in `revisions` at which the file first had the name. */
async function whenWritten(
  history: History,
  revisions: readonly Revision[],
  names: ReadonlySet<string>,
  files: ReadonlySet<string>,
): Promise<Map<string, Map<string, number>>> {
  const documents = revisions.flatMap((each, at): [Revision, number][] =>
    files.has(each.path) || /\.mdc?$|rules$/.test(each.path) ? [[each, at]] : [],
  );
  const samples = Array.from(files, (file) => {
    const drafts = draftsOf(documents, file);
    const step = Math.ceil(drafts.length / MOST_DRAFTS);
    return [file, drafts.filter((_, index) => index % step === 0)] as const;
  });
  const texts = await history.readOld(samples.flatMap(([, drafts]) => drafts.map(({ id }) => id)));
  const wordsIn = wordFinder(Array.from(names, (name) => name.replace(/^--/, '')));
  return new Map(
    samples.map(([file, drafts]) => {
      const positions = new Map<string, number>();
      for (const { id, at } of drafts) {
        const text = texts.get(id)?.toString('latin1') ?? '';
        for (const [word, offset] of wordsIn(text)) {
          const name = text.endsWith('--', offset) ? `--${word}` : word;
          if (names.has(name) && !positions.has(name)) positions.set(name, at);
        }
      }
      return [file, positions];
    }),
  );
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
      if (text.includes('\0')) continue;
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
  const written = await whenWritten(history, all, names, writtenIn);
  const first = new Set([
    ...revisions.filter(({ commit }) => commit === ''),
    ...[
      ...versionsAt(
        all,
        [...written.values()].flatMap((positions) => [...positions.values()]),
      ),
    ].filter(isSearched),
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
      const isWitnessedBy = (file: string): boolean => {
        const at = written.get(file)?.get(name) ?? -1;
        return revision.commit === '' || (at > all.indexOf(revision) && all[at]?.commit !== revision.commit);
      };
      return [name, { revision, rank, isWitnessedBy }];
    }),
  );
}
