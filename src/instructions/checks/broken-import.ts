import { posix } from 'node:path';
import { folderOf, nameOf } from '../../core/paths.ts';
import { targetsOf, type Import } from '../files/imports.ts';
import {
  CORRECT_REFERENCE,
  removesPath,
  findIgnored,
  type Check,
  type Inspection,
  type Problem,
} from '../inspection.ts';
import { resolveFrom } from '../files/tree.ts';
import { causeOf, newPlaces, type NewName } from '../references/moves.ts';

// Anything else may be a package, a handle, a decorator or a path alias.
const SURELY_A_FILE =
  /^\.{1,2}\/|\w\.(?:mdx?|mdc|markdown|txt|rst|json|ya?ml|toml)$|^[^/]+(?:\/[^/]+){2,}\.[a-z]{1,4}$/;

function describeBroken(each: Import, place: NewName | undefined, { tree, history }: Inspection): Problem {
  const { from, line, reference, start } = each;
  const removed = targetsOf(each).find((path) => history?.removalOf(path) === '');
  const loss = removed ? { name: removed, newName: place?.name } : undefined;
  const problem = { path: from.path, line, subject: reference, loss };
  const fromRoot = resolveFrom('', reference);
  const meant = place?.name ?? (fromRoot && tree.has(fromRoot) ? fromRoot : undefined);
  if (!meant) return { ...problem, message: `\`@${reference}\` imports a file that does not exist.` };
  const relative = posix.relative(`/${folderOf(from.path)}`, `/${meant}`);
  const text = reference.startsWith('./') && !relative.startsWith('../') ? `./${relative}` : relative;
  const reason = place ? `the file was moved to \`${meant}\`` : 'an import is relative to its own file';
  // Under a link in another folder, the same line is read from there too.
  const isCertain =
    (place?.isCertain ?? true) && from.folders.length === 1 && /^[\w./-]+$/.test(text + reference);
  return {
    ...problem,
    message: `\`@${reference}\` imports nothing: ${reason}, so write \`@${text}\`.`,
    cause: place && causeOf(targetsOf(each)[0] ?? '', place, tree.has),
    edit: isCertain ? { start, end: start + reference.length, text } : undefined,
  };
}

/** `(@docs/style.md)` names a file that exists, and is not loaded. */
function findStuckImports({ imports, tree }: Inspection): Problem[] {
  return imports
    .filter(
      (each) =>
        each.isStuck &&
        each.from.agent === 'Claude Code' &&
        /\.md$/i.test(each.reference) &&
        targetsOf(each).some(tree.has),
    )
    .map(({ from, line, reference }) => ({
      path: from.path,
      line,
      subject: reference,
      message: `Claude Code does not load \`@${reference}\`, because another character touches it. Put a space on each side.`,
    }));
}

async function findBrokenImports(inspection: Inspection): Promise<Problem[]> {
  const missing = inspection.imports.filter((each) => {
    const targets = targetsOf(each);
    return (
      !each.isStuck &&
      SURELY_A_FILE.test(each.reference) &&
      targets.length > 0 &&
      !targets.some(inspection.tree.has)
    );
  });
  const ignored = await findIgnored(inspection, missing.flatMap(targetsOf));
  const broken = missing.filter(
    (each) => !targetsOf(each).some((path) => ignored.has(path) || /\.local\./.test(nameOf(path))),
  );
  const { history, tree } = inspection;
  if (broken.length > 0) await history?.loadRemovals();
  const places = history && (await newPlaces(history, broken.flatMap(targetsOf), tree.has));
  return broken.map((each) => describeBroken(each, places?.get(targetsOf(each)[0] ?? ''), inspection));
}

export const brokenImport: Check = {
  name: 'broken-import',
  remedy: CORRECT_REFERENCE,
  isBrokenBy: (change) => removesPath(change) || /\.md$/i.test(change.path),
  run: async (inspection) => [...(await findBrokenImports(inspection)), ...findStuckImports(inspection)],
};
