import { progress, warn, type RunContext } from '../core/context.ts';
import { WellkeptError } from '../core/errors.ts';
import { LIMITS } from '../core/limits.ts';
import { comparePaths } from '../core/paths.ts';
import { isSecretPath } from '../conventions/secrets.ts';
import { openRepository } from '../git/repository.ts';
import { warnIfInterrupted } from '../workspace/interrupted.ts';
import { readContents } from './files/content.ts';
import { isSkippedByName, listingRules } from './files/listing.ts';
import { fillIds, isUnhashable, statIfPresent, type View, type ViewFile } from './files/view.ts';
import { readCache, writeCache, type IndexedText } from './search/cache.ts';
import { foldersMeant, isBelow } from './files/folders.ts';
import { bestPassage, type MatchingLine, type Passage } from './search/passages.ts';
import { coverageOf, shortlist, withPassage, type Hit, type SearchedFile } from './search/rank.ts';
import { Tokenizer } from './search/terms.ts';
import { readState, type FiletreeState } from './drift/state.ts';

export interface FindOptions {
  query: string;
  /** The most results; 10 by default. */
  limit?: number;
  /** Search only this folder, given from the working folder or else from the root. */
  dir?: string;
}

export interface FindReport {
  /** Best first. The summary of a file with no entry is empty. */
  results: { path: string; summary: string; matches: MatchingLine[] }[];
  /** Nothing matches well: the results, if any, hold only a small part of the query. */
  weak: boolean;
}

const DEFAULT_LIMIT = 10;
/** How many of the likeliest files are read for their best passage. */
const FEWEST_READ = 40;
/** A good result holds this much of the query in its name, its summary and one passage. */
const GOOD_COVERAGE = 0.4;

/** The extension decides how names are read from the blob. */
function keyOf({ id, path }: ViewFile): string {
  const dot = path.lastIndexOf('.');
  return id.slice(0, 20) + (dot > path.lastIndexOf('/') ? path.slice(dot) : '');
}

async function searchedFiles({ config, stored, view }: FiletreeState): Promise<ViewFile[]> {
  const { excludes, includes } = await listingRules(config, stored.files);
  const isHuge = ({ id, path }: ViewFile): boolean =>
    id === '' && (statIfPresent(view.repository.root, path)?.size ?? 0) > LIMITS.sourceBytes;
  const mayBeListed = (file: ViewFile): boolean =>
    includes(file.path) || !(isSkippedByName(file.path) || isSecretPath(file.path) || isHuge(file));
  const files = view.files.filter(
    (file) =>
      !excludes(file.path) &&
      !isUnhashable(view, file) &&
      (stored.entries.has(file.path) || mayBeListed(file)),
  );
  await fillIds(view, files);
  return files;
}

/** Only a blob that the cache has not seen is read. */
async function documentsOf(
  view: View,
  files: readonly ViewFile[],
  context: RunContext,
): Promise<(IndexedText | undefined)[]> {
  const cached = readCache(view.repository);
  const known = files.map((file) => cached.get(keyOf(file)));
  const unseen = files.filter((_, at) => !known[at]);
  if (unseen.length === 0) return known;
  const { indexContent } = await import('./search/indexing.ts');
  const tokenizer = new Tokenizer();
  let done = 0;
  for await (const [file, content] of readContents(view, unseen)) {
    cached.set(keyOf(file), indexContent(file.path, content, tokenizer));
    progress(context, 'files indexed', ++done, unseen.length);
  }
  const wanted = new Set(files.map(keyOf));
  for (const key of cached.keys()) if (!wanted.has(key)) cached.delete(key);
  try {
    writeCache(view.repository, cached);
  } catch (error) {
    if (!(error instanceof WellkeptError)) throw error;
    warn(context, `${error.message} The next search will be as slow as this one.`);
  }
  return files.map((file) => cached.get(keyOf(file)));
}

/** Ranks the files by path, summary and best passage. It needs no manifest, and is better with one. */
export async function findInFiletree(
  context: RunContext,
  { query, limit = DEFAULT_LIMIT, dir }: FindOptions,
): Promise<FindReport> {
  if (query.trim() === '')
    throw new WellkeptError('The query is empty.', 'Say in a few words what the file is for.');
  const repository = await openRepository(context);
  await warnIfInterrupted(repository, context);
  const state = await readState(repository, context, 'worktree', 'summaries');
  const files = await searchedFiles(state);
  const top = foldersMeant(context, repository, dir).find(
    (folder) => folder === '' || files.some(({ path }) => isBelow(folder, path)),
  );
  if (top === undefined) {
    throw new WellkeptError(`There are no files to search in ${dir}.`, 'Name a folder of this repository.');
  }
  const documents = await documentsOf(state.view, files, context);
  const candidates: SearchedFile[] = [];
  files.forEach((file, at) => {
    const summary = state.stored.entries.get(file.path)?.summary ?? '';
    const document = documents[at];
    if (document && (summary !== '' || document.length >= 0) && isBelow(top, file.path))
      candidates.push({ file, summary, document });
  });

  const { concepts, hits } = shortlist(query.trim(), candidates, Math.max(limit, FEWEST_READ));
  const byFile = new Map(hits.map((hit) => [hit.file, hit]));
  const tokenizer = new Tokenizer();
  const ranked: { hit: Hit; passage: Passage; score: number }[] = [];
  for await (const [file, content] of readContents(state.view, [...byFile.keys()])) {
    const hit = byFile.get(file) as Hit;
    const passage = bestPassage(content.kind === 'text' ? content.text : '', concepts, tokenizer);
    ranked.push({ hit, passage, score: withPassage(hit, passage) });
  }
  ranked.sort((a, b) => b.score - a.score || comparePaths(a.hit.file.path, b.hit.file.path));
  const best = ranked.slice(0, limit);
  return {
    results: best.map(({ hit, passage }) => ({
      path: hit.file.path,
      summary: hit.summary,
      matches: passage.matches,
    })),
    weak: !best.slice(0, 3).some(({ hit, passage }) => coverageOf(hit, passage, concepts) >= GOOD_COVERAGE),
  };
}
