import { folderOf } from '../core/paths.ts';
import { isRegularFile } from '../git/listing.ts';
import { CHECKS } from './checks/index.ts';
import { staleSymbol } from './checks/stale-symbol.ts';
import { placementOf } from './files/kinds.ts';
import type { FoundFile } from './files/rule-file.ts';
import type { Tree } from './files/tree.ts';
import { isCode } from './references/code-search.ts';
import type { History } from './references/history.ts';

const WORD = /[\w-]+/g;
const COMMENT = /(?:^\s*(?:\/?\*|--\s|<!--)|(?:^|\s)(?:\/\/|#\s)).*/gm;

/** In one form for all spellings, so that `--dry-run` meets `dryRun`. */
function wordsOf(text: string): Set<string> {
  const words = new Set(text.match(WORD));
  return new Set(
    [...words]
      .flatMap((word) => [word.replace(/[_-]/g, ''), ...word.split('-'), word.startsWith('--') ? word : ''])
      .map((word) => word.toLowerCase()),
  );
}

/** The words that a changed file of code had, and has no longer outside its comments. */
async function wordsLost(history: History): Promise<Set<string>> {
  const revisions = (await history.revisions()).filter(({ path, before }) => before && isCode(path));
  const blobs = await history.readOld(
    revisions.flatMap(({ before, after }) => [before ?? [], after || []].flat()),
  );
  const wordsIn = (id = ''): Set<string> =>
    wordsOf(blobs.get(id)?.toString('latin1').replace(COMMENT, '') ?? '');
  return new Set(
    revisions.flatMap(({ before, after }) => {
      const kept = wordsIn(after);
      return [...wordsIn(before)].filter((word) => !kept.has(word));
    }),
  );
}

/**
 * Tells the files that a hook must parse. Most commits only edit code, and can then spoil only those skills,
 * commands and subagents that name a word which the edit takes out. Rule files are always parsed.
 */
export async function concernedBy(
  history: History,
  tree: Tree,
  found: readonly FoundFile[],
): Promise<(file: FoundFile) => boolean> {
  const kindOf = ({ names }: FoundFile): string[] =>
    names.map((name) => placementOf(name, tree.has)?.kind ?? 'rule');
  const others = found.filter((file) => !kindOf(file).includes('rule'));
  const changes = others.length > 0 ? await history.changes() : [];
  const onlyEditsCode = changes.every(
    (change) =>
      isRegularFile(change.after?.mode ?? '') &&
      !change.path.endsWith('.json') &&
      CHECKS.every((check) => check === staleSymbol || !check.isBrokenBy(change)),
  );
  if (others.length === 0 || !onlyEditsCode) return () => true;

  const lost = await wordsLost(history);
  const pagesOf = (file: FoundFile): string[] =>
    kindOf(file).includes('skill')
      ? tree.files.filter((path) => path.endsWith('.md') && path.startsWith(`${folderOf(file.path)}/`))
      : [file.path];
  const pages = await tree.read(lost.size > 0 ? others.flatMap(pagesOf) : []);
  const namesLostWord = (path: string): boolean =>
    [...wordsOf(pages.get(path)?.toString('latin1').replaceAll('\0', '') ?? '')].some((word) =>
      lost.has(word),
    );
  const spared = new Set(
    others.filter((file) => lost.size === 0 || !pagesOf(file).some(namesLostWord)).map(({ path }) => path),
  );
  return ({ path }) => !spared.has(path);
}
