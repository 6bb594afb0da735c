import { isGeneratedPath } from '../../conventions/generated.ts';
import { isTestData } from '../../conventions/tests.ts';
import { isCode, wordPattern } from './code-search.ts';
import { declares, spellingsOf } from './declarations.ts';
import type { History, Revision } from './history.ts';

const BLOBS_AT_ONCE = 500;
/** How much old code is searched beyond the versions that the instructions were written against. */
const MOST_BYTES = 48 * 1024 * 1024;
const MOST_DRAFTS = 300;

function isOwnCode(path: string): boolean {
  return isCode(path) && !isGeneratedPath(path) && !isTestData(path) && !/\.(?:json|html?|ipynb)$/.test(path);
}

/** Where a text declares each of the names. */
export function declarationFinder(names: Iterable<string>): (text: string) => Map<string, number> {
  const byWord = new Map<string, string[]>();
  for (const name of names)
    for (const word of spellingsOf(name)) byWord.set(word, [...(byWord.get(word) ?? []), name]);
  const pattern = wordPattern(byWord.keys());
  return (text) => {
    const found = new Map<string, number>();
    for (const { 0: word, index } of text.matchAll(pattern))
      for (const name of byWord.get(word) ?? [])
        if (!found.has(name) && declares(name, text, word, index)) found.set(name, index);
    return found;
  };
}

/** For each name, the position in `revisions` at which an instruction file first had it. */
async function whenWritten(
  history: History,
  revisions: readonly Revision[],
  names: ReadonlySet<string>,
  paths: ReadonlySet<string>,
): Promise<number[]> {
  const drafts = revisions.flatMap(({ path, after }, at) =>
    after && paths.has(path) ? { id: after, at } : [],
  );
  const step = Math.ceil(drafts.length / MOST_DRAFTS);
  const sample = drafts.reverse().filter((_, index) => index % step === 0);
  const texts = await history.readOld(sample.map(({ id }) => id));
  return [
    ...new Set(
      [...names].flatMap((name) => sample.find(({ id }) => texts.get(id)?.includes(name))?.at ?? []),
    ),
  ];
}

/** The versions that files had at a position of the history, unless they have them still. */
function versionsAt(revisions: readonly Revision[], position: number): Revision[] {
  return [...new Map(revisions.slice(0, position).map((revision) => [revision.path, revision])).values()];
}

/**
 * For each name that old code declares, the revision that took the declaration away. The code is searched as it was
 * when each name entered the files at `writtenIn`, and then from the newest version back, up to a limit.
 */
export async function findLosses(
  history: History,
  names: ReadonlySet<string>,
  writtenIn: ReadonlySet<string>,
): Promise<Map<string, Revision>> {
  const all = await history.revisions();
  const ownPaths = new Set([...new Set(all.map(({ path }) => path))].filter(isOwnCode));
  const isSearched = ({ path, before }: Revision): boolean => Boolean(before) && ownPaths.has(path);
  const revisions = all.filter(isSearched);
  const positions = history.isHook ? [] : await whenWritten(history, all, names, writtenIn);
  const first = new Set([
    ...revisions.filter(({ commit }) => commit === ''),
    ...positions.flatMap((at) => versionsAt(all, at).filter(isSearched)),
  ]);

  const open = new Set(names);
  const homes = new Map<string, Revision>();
  const search = async (
    candidates: readonly Revision[],
    sought: Set<string>,
    isWorthwhile: (at: number, bytes: number) => boolean,
  ): Promise<void> => {
    let bytes = 0;
    for (
      let at = 0;
      at < candidates.length && sought.size > 0 && isWorthwhile(at, bytes);
      at += BLOBS_AT_ONCE
    ) {
      const batch = candidates.slice(at, at + BLOBS_AT_ONCE);
      const find = declarationFinder(sought);
      const blobs = await history.readOld(batch.map(({ before = '' }) => before));
      for (const revision of batch) {
        const text = blobs.get(revision.before ?? '')?.toString('latin1') ?? '';
        if (at >= first.size) bytes += text.length;
        for (const name of find(text).keys()) if (sought.delete(name)) homes.set(name, revision);
      }
    }
  };
  await search(
    [...first, ...revisions.filter((revision) => !first.has(revision))],
    open,
    (_, bytes) => bytes < MOST_BYTES,
  );

  // The newest version of its file that declares a name is the one that lost it.
  const paths = new Set([...homes.values()].map(({ path }) => path));
  await search(
    revisions.filter(({ path }) => paths.has(path)),
    new Set(homes.keys()),
    () => true,
  );
  return homes;
}
