import { folderOf, nameOf } from '../../core/paths.ts';
import { isRegularFile, type TreeEntry } from '../../git/listing.ts';
import { languageAt } from '../../languages/registry.ts';
import { isTestPath } from '../../conventions/tests.ts';
import { reasonFromPath } from './exclusions.ts';

export const MOST_NEIGHBOURS = 2;
/** A neighbour is only a sample of style, so a large one is not worth its parse. */
export const LARGEST_NEIGHBOUR_BYTES = 64 * 1024;
// Spares for the file itself, and for those that turn out to be large or generated.
const SHORTLIST = 6;

const UNTYPICAL_NAME =
  /^(index|__init__|__main__|conftest|setup|mod|doc|package-info|module-info)\.|\.(d|config)\.|^\./;

function familyOf(path: string): string | undefined {
  const language = languageAt(path);
  return language?.dialectOf ?? language?.name;
}

function kindOf(path: string): string {
  return `${folderOf(path)}/${languageAt(path)?.name}/${isTestPath(nameOf(path))}`;
}

/**
 * Ranks the files beside each path by how well they show its module's style. Files of one kind share a list,
 * so that a diff of any size reads few neighbours.
 */
export function shortlister(entries: readonly TreeEntry[]): (path: string) => TreeEntry[] {
  const byFolder = new Map<string, TreeEntry[]>();
  for (const entry of entries) {
    const siblings = byFolder.get(folderOf(entry.path)) ?? [];
    siblings.push(entry);
    byFolder.set(folderOf(entry.path), siblings);
  }
  const rank = (path: string): TreeEntry[] => {
    const distance = (other: string): number =>
      4 * Number(isTestPath(nameOf(other)) !== isTestPath(nameOf(path))) +
      2 * Number(UNTYPICAL_NAME.test(nameOf(other))) +
      Number(languageAt(other) !== languageAt(path));
    return (byFolder.get(folderOf(path)) ?? [])
      .filter((entry) => isRegularFile(entry.mode) && familyOf(entry.path) === familyOf(path))
      .filter((entry) => !reasonFromPath(entry.path))
      .map((entry) => ({ entry, distance: distance(entry.path) }))
      .sort((a, b) => a.distance - b.distance)
      .slice(0, SHORTLIST)
      .map(({ entry }) => entry);
  };
  const known = new Map<string, TreeEntry[]>();
  return (path) => {
    const ranked = known.get(kindOf(path)) ?? rank(path);
    known.set(kindOf(path), ranked);
    return ranked;
  };
}
