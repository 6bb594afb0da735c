import { posix } from 'node:path';
import { languageAt } from '../../languages/registry.ts';
import { followImports, targetsOf } from '../files/imports.ts';
import { startingFolders } from '../files/kinds.ts';
import { parseRuleFile, type InstructionFile } from '../files/rule-file.ts';
import type { Tree } from '../files/tree.ts';
import { findIgnored, type Inspection } from '../inspection.ts';
import { findAbsent } from '../references/code-search.ts';
import { deadCalls } from '../references/dead-calls.ts';
import { isHedged } from '../references/hedges.ts';
import { hasExtension, pathMentionsOf, type PathMention } from '../references/path-mentions.ts';
import { symbolMentionsOf } from '../references/symbol-mentions.ts';

/** New text as the checks would see it in a file at `path`, or why they could not read it. */
export function asFile(path: string, text: string, tree: Tree): InstructionFile | { reason: string } {
  const bytes = Buffer.from(text);
  const file = parseRuleFile({ path, names: [path], size: bytes.length, bytes });
  return 'reason' in file ? file : { ...file, kind: 'rule', folders: startingFolders([path], tree.has) };
}

// Forms of a name, and no name of the code.
const NAMING_STYLE = /^(?:[a-z]+_?case|(?:upper|screaming)_snake(?:_case)?)$/i;

/** `origin/main` and `console.log` only look like paths. */
function isSurelyPath({ reference, isLink, file }: PathMention, tree: Tree): boolean {
  if (isLink) return true;
  const [first = '', ...rest] = reference.split('/');
  if (rest.length === 0)
    return languageAt(reference) !== undefined || /^[^.].*\.(?:md|json|txt|lock)$/.test(reference);
  if (/\w\.\w/.test(first)) return false;
  return (
    hasExtension(reference) ||
    reference.endsWith('/') ||
    file.folders.some((folder) => tree.has(posix.join(folder, first)))
  );
}

/**
 * What new text names and the project lacks. `rules check` needs history to show that a name was once there, since
 * old text may speak of anything. New text gets no such benefit, unless it rejects the name or says to create it.
 */
export async function findUnknownNames(inspection: Inspection, file: InstructionFile): Promise<string[]> {
  const { tree } = inspection;
  const paths = pathMentionsOf(file, tree).filter(
    (mention) =>
      isSurelyPath(mention, tree) &&
      !mention.readings.some(({ path }) => tree.has(path)) &&
      (mention.isLink || tree.endingIn(mention.reference.replace(/\/$/, '')).length === 0) &&
      !isHedged(mention.passage, mention.offset),
  );
  const symbols = symbolMentionsOf(file)
    .filter(
      ({ isMarked, name, passage, offset }) =>
        isMarked && !name.startsWith('--') && !NAMING_STYLE.test(name) && !isHedged(passage, offset),
    )
    .map(({ name }) => name)
    .filter((name) => tree.endingIn(name).length === 0);
  const [ignored, absent, calls, imports] = await Promise.all([
    findIgnored(
      inspection,
      paths.flatMap(({ readings }) => readings.map(({ path }) => path)),
    ),
    findAbsent(tree, symbols),
    deadCalls({ ...inspection, files: [file] }),
    followImports([file], tree),
  ]);
  return [
    ...new Set([
      ...paths
        .filter(({ readings }) => !readings.some(({ path }) => ignored.has(path)))
        .map(({ reference }) => reference),
      ...imports
        .filter(
          (each) =>
            each.from.path === file.path && hasExtension(each.reference) && !targetsOf(each).some(tree.has),
        )
        .map(({ reference }) => reference),
      ...absent,
      // Any program might be an entry point, so only one that the project has lost counts.
      ...calls.filter(({ runner, loss }) => loss || runner.noun !== 'entry point').map(({ name }) => name),
    ]),
  ];
}
