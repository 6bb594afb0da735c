import { isGeneratedPath } from '../../conventions/generated.ts';
import { isVendoredPath } from '../../conventions/vendored.ts';
import { isTestData, isTestFile } from '../../conventions/tests.ts';
import { nameOf } from '../../core/paths.ts';
import { isAgentFolder } from '../files/kinds.ts';
import type { Tree } from '../files/tree.ts';
import { findIgnored, shared } from '../inspection.ts';
import { isExample, isHedged } from './hedges.ts';
import type { History } from './history.ts';
import { hasExtension, isGivenByText, pathMentionsOf, type PathMention } from './path-mentions.ts';

/** A named path that leads nowhere now. */
export interface MissingPath extends PathMention {
  /** The reference as the end of a longer path, unless it can only start from one of its bases. */
  suffix: string | undefined;
  /** The path that it stood for, if history shows one. `base` is undefined when only its end matched. */
  removed: { path: string; base: string | undefined; commit: string } | undefined;
}

// Build output and the like, even if it was committed once.
const SHORT_LIVED =
  /^(?:build|out|target|te?mp)(?:\/|$)|(?:^|\/)(?:coverage|node_modules|__pycache__|\.cache|\.changeset|\.env|\.env\.local)(?:\/|$)|\.local\.\w+$/;

export function isShortLived(path: string): boolean {
  return SHORT_LIVED.test(path) || isGeneratedPath(path) || isGeneratedPath(`${path}/`);
}

function suffixOf({ reference, isLink, passage }: PathMention): string | undefined {
  if (isLink || /^\.{0,2}\//.test(reference) || (passage.kind === 'entry' && passage.entered.length > 0))
    return undefined;
  return reference.replace(/\/$/, '');
}

function removalOf(
  { readings, passage }: PathMention,
  suffix: string | undefined,
  tree: Tree,
  history: History,
): MissingPath['removed'] {
  // A bare word of a command is often no path of this project: `node server.js`, `console.log`.
  const isFileName = (name: string): boolean =>
    hasExtension(name) && (passage.text.trim().startsWith(name) || isTestFile(name));
  const isLoose = suffix && (suffix.includes('/') || isFileName(suffix));
  // A name of a drawing may have been deleted before the folders above it were moved.
  const drawn = readings.find(({ base }) => passage.kind === 'entry' && base.includes('/') && tree.has(base));
  const ending = isLoose ? suffix : drawn?.path.split('/').slice(-3).join('/');
  const candidates = [
    ...readings,
    ...(ending ? history.endingIn(ending) : [])
      .filter((path) => !isVendoredPath(path) && !isTestData(path))
      .map((path) => ({ path, base: undefined })),
  ];
  return candidates.flatMap((candidate) => {
    const commit = history.removalOf(candidate.path);
    return commit === undefined ? [] : { ...candidate, commit };
  })[0];
}

/** A bare name is right while any file has it, or any in the folder that the text gives. */
function lacksNamesake({ file, readings, passage, offset }: PathMention, name: string, tree: Tree): boolean {
  const given = readings.find(({ base }) => isGivenByText(base, file));
  const folder = given ? `${given.base}/` : '';
  const isKindOfFile = /^\S* files\b/.test(passage.around(offset)[1]);
  return (
    !tree.endingIn(name).some((path) => path.startsWith(folder)) &&
    !isExample(passage, offset) &&
    !isKindOfFile
  );
}

/** In "`a/config.yml` or `b/config.yml`", only one of the places need exist. */
function isAlternative({ file, passage, offset, reference }: PathMention, tree: Tree): boolean {
  return (
    /\bor\b/.test(passage.around(offset).join('')) &&
    pathMentionsOf(file, tree).some(
      (other) =>
        other.passage.line === passage.line &&
        hasExtension(reference) &&
        nameOf(other.reference) === nameOf(reference) &&
        other.readings.some(({ path }) => tree.has(path)),
    )
  );
}

/** A drawing of another project shares a name or two with this one by chance. */
function drawsThisProject({ file, passage }: PathMention, tree: Tree, history: History | undefined): boolean {
  const block = file.outline.blocks.find(({ first, last }) => first <= passage.line && passage.line <= last);
  const entries = pathMentionsOf(file, tree).filter(
    ({ passage: { line, entered } }) =>
      block && block.first <= line && line <= block.last && entered.length > 0,
  );
  const known = entries.filter(({ readings }) =>
    readings.some(({ path }) => tree.has(path) || history?.removalOf(path) !== undefined),
  );
  return known.length * 2 >= entries.length;
}

/** Leaves out what the text says need not exist, what git ignores, and what comes and goes. */
export const missingPaths = shared(async (inspection): Promise<MissingPath[]> => {
  const { files, tree, history } = inspection;
  // An import has a check of its own.
  const imported = new Set(
    inspection.imports.filter(({ isStuck }) => !isStuck).map(({ from, start }) => `${start}:${from.path}`),
  );
  const mentions = files
    .flatMap((file) => pathMentionsOf(file, tree))
    .filter(({ file, passage, offset }) => !imported.has(`${passage.start + offset}:${file.path}`))
    .filter(
      ({ readings, passage, offset }) =>
        !readings.some(({ path }) => tree.has(path)) && !isHedged(passage, offset),
    )
    .map((mention) => ({ ...mention, suffix: suffixOf(mention) }))
    .filter(
      (mention) =>
        !mention.suffix || mention.suffix.includes('/') || lacksNamesake(mention, mention.suffix, tree),
    );
  if (mentions.length > 0) await history?.loadRemovals();
  const missing = mentions
    .map((mention) => ({ ...mention, removed: history && removalOf(mention, mention.suffix, tree, history) }))
    .filter(({ removed, isLink, file }) => removed !== undefined || isLink || file.kind === 'hooks')
    .filter(({ removed, readings }) => !isShortLived(removed?.path ?? readings[0]?.path ?? ''))
    .filter(({ removed }) => !removed || !history?.comesAndGoes(removed.path))
    .filter((mention) => mention.isLink || !isAlternative(mention, tree))
    .filter((mention) => mention.passage.kind !== 'entry' || drawsThisProject(mention, tree, history));
  const pathsOf = ({ removed, readings }: MissingPath): string[] => {
    if (!removed) return readings.map(({ path }) => path);
    const at = readings.findIndex(({ path }) => path === removed.path);
    // A project may ignore all of `.claude`, which says nothing of the paths that a file there names.
    const likelier = readings.slice(0, at < 0 ? undefined : at).filter(({ base }) => !isAgentFolder(base));
    return [removed, ...likelier].map(({ path }) => path);
  };
  const ignored = await findIgnored(inspection, missing.flatMap(pathsOf));
  return missing.filter((each) => !pathsOf(each).some((path) => ignored.has(path)));
});
