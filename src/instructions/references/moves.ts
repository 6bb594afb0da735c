import { folderOf, nameOf } from '../../core/paths.ts';
import { suffixIndex } from '../files/tree.ts';
import type { History } from './history.ts';

/** What something is called now. Only a certain name is written by `rules fix`. */
export interface NewName {
  name: string;
  isCertain: boolean;
}

/** Where each file that left its place in one commit went. Undefined for one that was deleted. */
type Moves = Map<string, NewName | undefined>;

const MOST_HOPS = 5;
// Git pairs files from 50% on, which a file that was split or written anew can reach too.
const CERTAIN_SIMILARITY = 75;
const EMPTY_BLOB = /^(?:e69de29bb2d1d6434b8b29ae775ad8c2e48c5391|473a0f4c3be8a93681a267e3b1e9a7dc)/;

interface Step {
  from: string | undefined;
  to: string | undefined;
  /** The blob at `to`. */
  id: string | undefined;
  isSimilar: boolean;
}

function movesOf(steps: readonly Step[]): Moves {
  const copies = new Map<string | undefined, number>();
  for (const { id } of steps) copies.set(id, (copies.get(id) ?? 0) + 1);
  const moves: Moves = new Map(
    steps.flatMap(({ from, to, id, isSimilar }) => {
      if (!from) return [];
      // Git pairs files of equal content at random, unless their names tell them apart.
      const isUnique = copies.get(id) === 1 && !EMPTY_BLOB.test(id ?? '');
      const isCertain = isUnique && (isSimilar || nameOf(from) === nameOf(to ?? ''));
      return [[from, to ? { name: to, isCertain } : undefined] as const];
    }),
  );
  const added = steps.flatMap(({ from, to }) => (!from && to) || []);
  const paired: Moves = new Map([...moves].filter(([, to]) => to));
  const byName = suffixIndex(added);
  // Git takes a file that was much edited as it moved for a new one. Its name and its folder's move still tell.
  const found = [...moves].flatMap(([from, to]): [string, NewName][] => {
    const namesakes = to ? [] : byName(nameOf(from));
    const folder = namesakes.length > 0 ? folderMove(folderOf(from), paired) : undefined;
    const name = `${folder?.name}/${nameOf(from)}`;
    return folder && namesakes.includes(name) ? [[from, { name, isCertain: folder.isCertain }]] : [];
  });
  return new Map([...moves, ...found]);
}

/** The share of the longer text's lines that both have, in percent. */
export function similarity(before: Buffer | undefined, after: Buffer | undefined): number {
  if (!before || !after) return 0;
  const [old, now] = [before, after].map((bytes) => new Set(bytes.toString('latin1').split('\n')));
  return (
    (100 * [...(old ?? [])].filter((line) => now?.has(line)).length) /
    Math.max(old?.size ?? 1, now?.size ?? 1)
  );
}

async function pendingMoves(history: History): Promise<Moves> {
  const changes = (await history.changes()).filter(({ before, after }) => before?.path !== after?.path);
  const edited = changes.flatMap(({ before, after }) =>
    before && after && before.id !== after.id && nameOf(before.path) !== nameOf(after.path)
      ? [before.id, after.id]
      : [],
  );
  const blobs = await history.readOld(edited);
  return movesOf(
    changes.map(({ before, after }) => ({
      from: before?.path,
      to: after?.path,
      id: after && (/^0+$/.test(after.id) ? after.path : after.id),
      isSimilar:
        before?.id === after?.id ||
        similarity(blobs.get(before?.id ?? ''), blobs.get(after?.id ?? '')) >= CERTAIN_SIMILARITY,
    })),
  );
}

async function readMoves(history: History, commits: readonly string[]): Promise<[string, Moves][]> {
  const input = commits.filter(Boolean);
  const flags = ['--diff-filter=ADR', '-l2000'];
  const similar =
    input.length > 0 ? await history.diff(input, [...flags, '-M']) : { records: [], isWhole: true };
  // A clone without old blobs can still see a file that moved unchanged.
  const { records } = similar.isWhole ? similar : await history.diff(input, [...flags, '-M100%']);
  const stepsOf = (commit: string): Step[] =>
    records
      .filter((record) => record.commit === commit)
      .map(({ status, path, to, after }) => ({
        from: status === 'A' ? undefined : path,
        to: status === 'A' ? path : to || undefined,
        id: after,
        isSimilar: Number(status.slice(1)) >= CERTAIN_SIMILARITY,
      }));
  return Promise.all(
    commits.map(async (commit): Promise<[string, Moves]> => [
      commit,
      commit ? movesOf(stepsOf(commit)) : await pendingMoves(history),
    ]),
  );
}

/** A folder has moved if most of the files that left it with the last one went to one place. */
function folderMove(folder: string, moves: Moves): NewName | undefined {
  const places = [...moves]
    .filter(([from]) => from.startsWith(`${folder}/`))
    .map(([from, to]) =>
      to?.name.endsWith(from.slice(folder.length))
        ? to.name.slice(0, folder.length - from.length)
        : undefined,
    );
  const middle = places.toSorted()[places.length >> 1];
  if (!middle || places.filter((place) => place === middle).length * 2 <= places.length) return undefined;
  return { name: middle, isCertain: places.every((place) => place === undefined || place === middle) };
}

function moveOf(path: string, moves: Moves): NewName | undefined {
  if (!moves.has(path)) return folderMove(path, moves);
  const move = moves.get(path);
  if (!move || move.isCertain) return move;
  // An empty or duplicated file is certain where it went along with its whole folder.
  const folder = folderMove(path.slice(0, path.lastIndexOf('/')), moves);
  return { ...move, isCertain: folder?.isCertain === true && move.name === `${folder.name}/${nameOf(path)}` };
}

/** For each removed path that lives on under another name, that name. */
export async function newPlaces(
  history: History,
  paths: readonly string[],
  exists: (path: string) => boolean,
): Promise<Map<string, NewName>> {
  const places = new Map<string, NewName>();
  const known = new Map<string, Moves>();
  let trails = [...new Set(paths)].map((path) => ({ path, name: path, isCertain: true }));
  for (let hop = 0; hop < MOST_HOPS && trails.length > 0; hop++) {
    const commits = new Set(trails.flatMap(({ name }) => history.removalOf(name) ?? []));
    for (const [commit, moves] of await readMoves(
      history,
      [...commits].filter((each) => !known.has(each)),
    ))
      known.set(commit, moves);
    trails = trails.flatMap(({ path, name, isCertain }) => {
      const commit = history.removalOf(name);
      const moves = commit === undefined ? undefined : known.get(commit);
      const move = moves && moveOf(name, moves);
      if (!move) return [];
      const next = { name: move.name, isCertain: isCertain && move.isCertain };
      if (!exists(next.name)) return { path, ...next };
      places.set(path, next);
      return [];
    });
  }
  return places;
}

/** Why a path is gone, in the same words for every path that went the same way. */
export function causeOf(path: string, place: NewName | undefined, exists: (path: string) => boolean): string {
  const from = path.split('/');
  const to = place?.name.split('/');
  while (
    from.length > 1 &&
    !exists(from.slice(0, -1).join('/')) &&
    (!to || (to.length > 1 && from.at(-1) === to.at(-1)))
  ) {
    from.pop();
    to?.pop();
  }
  return `\`${from.join('/')}\` was ${to ? `moved to \`${to.join('/')}\`` : 'deleted'}`;
}
