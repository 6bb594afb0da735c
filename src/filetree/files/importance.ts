import { decodePath, nameOf } from '../../core/paths.ts';
import type { Repository } from '../../git/repository.ts';
import { gitFailure, tryGit } from '../../git/run.ts';
import { IMPORT_LINE, ImportResolver } from './imports.ts';
import { isProgram, kindOf, type FileKind } from './kinds.ts';

const KIND_WEIGHTS: Record<FileKind, number> = {
  source: 1,
  documentation: 0.5,
  settings: 0.3,
  example: 0.25,
  test: 0.25,
  foreign: 0.05,
  'test data': 0,
};
const STARTING_POINT =
  /^(?:readme|architecture)(?:\.\w+)?$|^(?:(?:src|lib|cmd\/[^/]+)\/)?(?:main|index|lib|app|cli)\.\w+$/i;
const STARTING_POINT_WEIGHT = 1.8;
/** Its name says all that there is to know. */
const BOILERPLATE =
  /^(?:\.|(?:(?:un)?licen[sc]e|copying|notice|authors|code[-_]of[-_]conduct|codeowners|funding)(?:[-_]\w+)?(?:\.(?:md|txt|rst|yml))?$)/i;
const BOILERPLATE_WEIGHT = 0.02;
/** An import by a test or an example counts for less than one by the product. */
const MINOR_USE = 0.25;

async function countUses(repository: Repository, paths: readonly string[]): Promise<Map<string, number>> {
  const flags = [
    '-I',
    '-z',
    '-E',
    '--untracked',
    '--no-color',
    '--no-line-number',
    '--no-column',
    '--no-recurse-submodules',
  ];
  // Git reads each file whole, so a database dump must not be among them.
  const programs = [
    ...new Set(paths.filter(isProgram).map((path) => `*${path.slice(path.lastIndexOf('.'))}`)),
  ];
  if (programs.length === 0) return new Map();
  const result = await tryGit(repository, [
    '--no-literal-pathspecs',
    'grep',
    ...flags,
    '-e',
    IMPORT_LINE,
    '--',
    ...programs,
  ]);
  if (result.status !== 0 && result.status !== 1) throw gitFailure('grep', result);
  const kinds = new Map(paths.map((path) => [path, kindOf(path)]));
  const resolver = new ImportResolver(
    paths.filter((path) => ['source', 'test'].includes(kinds.get(path) ?? '')),
  );
  const seen = new Set<string>();
  const uses = new Map<string, number>();
  for (const [, importer = '', line = ''] of decodePath(result.stdout).matchAll(
    /([^\0]+)\0([^\n]{0,300})[^\n]*\n/g,
  )) {
    const kind = kinds.get(importer);
    const used = kind && kind !== 'documentation' && resolver.resolve(importer, line.trimEnd());
    if (!used || used === importer || seen.has(`${importer}\0${used}`)) continue;
    seen.add(`${importer}\0${used}`);
    uses.set(used, (uses.get(used) ?? 0) + (kind === 'source' ? 1 : MINOR_USE));
  }
  return uses;
}

/** How much each file matters to a newcomer: source above the rest, and more so the more files import it. */
export async function rateFiles(
  repository: Repository,
  paths: readonly string[],
): Promise<Map<string, number>> {
  const uses = await countUses(repository, paths);
  const rate = (path: string): number => {
    if (BOILERPLATE.test(nameOf(path))) return BOILERPLATE_WEIGHT;
    const weight = KIND_WEIGHTS[kindOf(path)] * (1 + Math.log2(1 + (uses.get(path) ?? 0)));
    return STARTING_POINT.test(path) ? Math.max(weight, STARTING_POINT_WEIGHT) : weight;
  };
  return new Map(paths.map((path) => [path, rate(path)]));
}

/** The same ratings, with all files equal that no other imports, so that a short list of them stays in order of path. */
export function onlyByUse(ratings: ReadonlyMap<string, number>): Map<string, number> {
  return new Map(Array.from(ratings, ([path, rating]) => [path, Math.max(rating, STARTING_POINT_WEIGHT)]));
}
