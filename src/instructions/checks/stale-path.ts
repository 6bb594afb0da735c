import { nameOf } from '../../core/paths.ts';
import { isSkillPage } from '../files/kinds.ts';
import type { Tree } from '../files/tree.ts';
import {
  CORRECT_REFERENCE,
  findIgnored,
  removesPath,
  type Check,
  type Inspection,
  type Problem,
} from '../inspection.ts';
import { isHedged } from '../references/hedges.ts';
import { when, type History } from '../references/history.ts';
import { isShortLived, missingPaths, type MissingPath } from '../references/missing-paths.ts';
import { causeOf, newPlaces, type NewName } from '../references/moves.ts';
import { BUILD_FILE, hasExtension, isGivenByText, pathMentionsOf } from '../references/path-mentions.ts';
import { rewritePath } from '../references/rewrite.ts';

type Suspect = MissingPath & { removed: NonNullable<MissingPath['removed']> };

// Names that any project may have, and files of data that a program may read or write elsewhere.
const COMMON_NAME =
  /^(?:.{1,3}|index|main|utils?|types?|config|setup|mod|lib|app|test|node|next|vue|readme|__init__)\.\w+$|^\.|^[^.]*$|\.(?:jsonc?|jsonl|ya?ml|toml|ini|cfg|config|xml|txt|log|lock|db|csv|html|md)$/i;

/** A folder that the file describes by a pattern, as in `specs/<name>.md`, is often just empty for now. */
function isContainer({ file, reference }: Suspect): boolean {
  return reference.endsWith('/') && ['<', '{'].some((mark) => file.outline.text.includes(reference + mark));
}

/** After `config.toml` became `config.example.toml`, the old name is that of each user's own copy. */
function becameTemplate(from: string, to: string): boolean {
  const withoutMark = nameOf(to).replace(
    /^(?:example|sample)[._-]|[._-](?:example|sample|template|dist)\b/,
    '',
  );
  return withoutMark !== nameOf(to) && withoutMark === nameOf(from);
}

function endingOf(reference: string): string {
  return reference.replace(/^\.\/|\/$/g, '');
}

/** Whether the name may mean something else, unless the file already used it while the path was there. */
function needsWitness({ suffix, removed, passage, file, reference, isLink }: Suspect, tree: Tree): boolean {
  if (isLink) return false;
  // A command may be meant for another folder, where `./src` or `./src/a.ts` is right.
  if (suffix === undefined)
    return (
      reference.startsWith('./') &&
      (/^[^./]+$/.test(endingOf(reference)) || tree.endingIn(endingOf(reference)).length > 0)
    );
  if (tree.endingIn(suffix).length > 0) return true;
  if (isGivenByText(removed.base, file)) return false;
  if (suffix.includes('/')) return removed.base === undefined && !hasExtension(suffix);
  return COMMON_NAME.test(suffix) && !(passage.kind === 'entry' && removed.base !== undefined);
}

/** A skill may mean any project's `pyproject.toml` or `src/types.ts`, and the pages beside it nearly always do. */
function speaksOfAnyProject({ file, removed, suffix }: Suspect): boolean {
  if (
    file.kind === 'rule' ||
    suffix === undefined ||
    !(hasExtension(suffix) || BUILD_FILE.test(suffix)) ||
    !COMMON_NAME.test(nameOf(suffix))
  )
    return false;
  if (removed.base === undefined) return /^(?:src\/)?[^/]+$/.test(suffix);
  return removed.base === '' && !suffix.includes('/') && isSkillPage(file);
}

/** Whether the fault lies with the heading, lead or branch above it, which names a folder that is gone. */
function followsFromAbove(
  { removed: { base, path }, passage }: Suspect,
  place: NewName | undefined,
  tree: Tree,
): boolean {
  if (!base || tree.has(base)) return false;
  return (
    (passage.kind === 'entry' && passage.entered.length > 0) ||
    place?.name.endsWith(path.slice(base.length)) === true
  );
}

function problemOf(suspect: Suspect, place: NewName | undefined, tree: Tree): Problem {
  const { file, passage, reference, removed } = suspect;
  const named =
    reference.replace(/\/$/, '') === removed.path ? `\`${reference}\`` : `\`${reference}\` (${removed.path})`;
  const fate = place ? `was moved to \`${place.name}\`` : `was deleted ${when(removed.commit)}`;
  return {
    path: file.path,
    line: passage.line,
    subject: removed.path,
    message: `${named} ${fate}.`,
    cause: causeOf(removed.path, place, tree.has),
    loss: removed.commit ? undefined : { name: removed.path, newName: place?.name },
    edit: place?.isCertain ? rewritePath(suspect, place.name) : undefined,
  };
}

async function findRemoved(suspects: readonly Suspect[], tree: Tree, history: History): Promise<Problem[]> {
  const witnessOf = ({ removed, file }: Suspect): string => `${history.before(removed.commit)}:${file.path}`;
  const doubtful = suspects.filter((each) => needsWitness(each, tree) && !/[\r\n]/.test(each.file.path));
  const [witnesses, places] = await Promise.all([
    history.readOld(doubtful.map(witnessOf)),
    newPlaces(
      history,
      suspects.map(({ removed }) => removed.path),
      tree.has,
    ),
  ]);
  return suspects.flatMap((suspect) => {
    const { removed, suffix = '', reference, passage, offset, length } = suspect;
    const place = places.get(removed.path);
    if (place && becameTemplate(removed.path, place.name) && !suspect.isLink) return [];
    if (followsFromAbove(suspect, place, tree) || (!place && isContainer(suspect))) return [];
    if (speaksOfAnyProject(suspect)) return [];
    // Unless the name starts from a folder below the root, no other file may answer to the name now.
    const isOnlyMoved =
      Boolean(removed.base) ||
      tree.endingIn(endingOf(reference)).every((path) => removed.base !== undefined && path === place?.name);
    if (
      needsWitness(suspect, tree) &&
      !(
        isOnlyMoved &&
        witnesses.get(witnessOf(suspect))?.includes(passage.text.slice(offset, offset + length))
      )
    )
      return [];
    // Of several removed files with this ending, any may have been meant.
    const isAmbiguous =
      removed.base === undefined &&
      history.endingIn(suffix).length > 1 &&
      place &&
      nameOf(place.name) !== nameOf(suffix);
    return problemOf(suspect, isAmbiguous ? { ...place, isCertain: false } : place, tree);
  });
}

/** Each name in `{a,b}.ts` must exist, whereas `*.{js,ts}` is one pattern. */
function patternsOf(pattern: string): string[] {
  const [, head, names, tail] = /^([\w./-]*)\{([\w.-]+,[\w.,-]+)\}([\w./-]*)$/.exec(pattern) ?? [];
  if (names && !head?.endsWith('.')) return names.split(',').map((name) => head + name + tail);
  return /^[\w.,{}/-]*(?:\*+[\w.,{}/-]*){1,4}$/.test(pattern) ? [pattern] : [];
}

/** A pattern in a folder that is still there, which matched files once and matches none now. */
async function findEmptiedGlobs(inspection: Inspection): Promise<Problem[]> {
  const { files, tree, history } = inspection;
  const globs = files
    .flatMap((file) => pathMentionsOf(file, tree))
    .flatMap((mention) => patternsOf(mention.pattern ?? '').map((pattern) => ({ ...mention, pattern })))
    .filter(({ passage, offset }) => !isHedged(passage, offset))
    .map((mention) => ({ ...mention, folders: mention.readings.map(({ path }) => path).filter(tree.has) }))
    .filter(({ folders }) => folders.length > 0);
  if (globs.length === 0 || !history) return [];
  const [{ default: picomatch }] = await Promise.all([import('picomatch'), history.loadRemovals()]);
  const emptied = globs.flatMap((glob) => {
    // Authors write `src/*.ts` for files at any depth.
    const test = picomatch([`**/${glob.pattern}`, `**/${glob.pattern.replace(/\/$/, '')}/**`], {
      dot: true,
    });
    const matches = (path: string): boolean =>
      glob.folders.some((folder) => path.startsWith(`${folder}/`) && test(path.slice(folder.length + 1)));
    const last = tree.files.some(matches)
      ? undefined
      : glob.folders.flatMap((folder) => history.removedUnder(folder)).find(matches);
    return last && !isShortLived(last) ? { ...glob, last } : [];
  });
  const ignored = await findIgnored(
    inspection,
    emptied.map(({ last }) => last),
  );
  return emptied
    .filter(({ last }) => !ignored.has(last))
    .map(({ file, passage, reference, pattern, last }) => ({
      path: file.path,
      line: passage.line,
      subject: `${reference}${pattern}`,
      message: `\`${reference}${pattern}\` matches no file. The last was removed ${when(history.removalOf(last) ?? '')}.`,
    }));
}

/** A hook's script must exist, whatever history says. */
function findMissingHookScripts(missing: readonly MissingPath[]): Problem[] {
  return missing
    .filter(({ file, removed, passage, offset, reference }) => {
      const isRun = /(?:^|&&|;|\b(?:(?:ba|z)?sh|node|python3?|ruby|tsx|bun|run|pwsh|source))\s*['"]?$/.test(
        passage.text.slice(0, offset),
      );
      const isGuarded = /\|\||\[ |\btest -|\bcd /.test(passage.text);
      return (
        file.kind === 'hooks' &&
        !removed &&
        isRun &&
        !isGuarded &&
        /^[^/].*\//.test(reference) &&
        !/venv\//.test(reference)
      );
    })
    .map(({ file, passage, reference }) => ({
      path: file.path,
      line: passage.line,
      subject: reference.replace(/^\.\//, ''),
      message: `This hook runs \`${reference}\`, which does not exist.`,
    }));
}

async function findStalePaths(inspection: Inspection): Promise<Problem[]> {
  const { tree, history } = inspection;
  const missing = await missingPaths(inspection);
  const suspects = missing.filter((each): each is Suspect => each.removed !== undefined);
  return [
    ...(history ? await findRemoved(suspects, tree, history) : []),
    ...(await findEmptiedGlobs(inspection)),
    ...findMissingHookScripts(missing),
  ];
}

/** Named paths that are missing now and that history shows were once there. */
export const stalePath: Check = {
  name: 'stale-path',
  remedy: CORRECT_REFERENCE,
  isBrokenBy: removesPath,
  run: findStalePaths,
};
