import { isTestData } from '../../conventions/tests.ts';
import type { SkippedFile } from '../../core/diagnostics.ts';
import { folderOf } from '../../core/paths.ts';
import { pathMentionsOf } from '../references/path-mentions.ts';
import { followImports, isPastLastHop, targetsOf, type Import } from './imports.ts';
import { placementOf, startingFolders, type FileKind } from './kinds.ts';
import { parseRuleFile, type Found, type FoundFile, type InstructionFile } from './rule-file.ts';
import type { Tree } from './tree.ts';

/** All that agents read in one tree. */
export interface Instructions {
  /** What agents find by its place, generated and oversized files included. */
  found: readonly FoundFile[];
  /** Those that could be parsed, and the documents that they lead to. */
  files: readonly InstructionFile[];
  imports: readonly Import[];
  skipped: SkippedFile[];
}

const TELLS_TO_READ = /\b(?:read|see|follow|consult|refer|load|check|review)\b|参见|参考|参照|阅读/i;
// These record the past or the future, so what they name need not exist.
const RECORD =
  /(?:^|[/._-])(?:change-?logs?|changes|history|releases?|news|roadmap|todo|plans?|spec(?:ification)?s?|adrs?|decisions|rfcs?|proposals?|archived?|legacy|deprecated|migrat\w+|upgrad\w+|templates?|examples?|filetree)(?:[/._-]|$)/i;

/** The Markdown files that a rule file tells the agent to read, and those that a skill keeps beside itself. */
function documentsNamedBy(file: InstructionFile, tree: Tree): string[] {
  if (file.kind !== 'rule' && file.kind !== 'skill') return [];
  return pathMentionsOf(file, tree).flatMap(({ reference, readings, isLink, passage, offset }) => {
    const path = /\.md$/i.test(reference)
      ? readings.find((reading) => tree.has(reading.path))?.path
      : undefined;
    if (!path || RECORD.test(path) || isTestData(path)) return [];
    if (file.kind === 'skill') return path.startsWith(`${folderOf(file.path)}/`) ? path : [];
    const [before] = passage.around(offset);
    // A link that opens a bullet is an entry of a reading list.
    const isListed = isLink && /^\W*\[[^\]]*\]\($/.test(before);
    return isListed || TELLS_TO_READ.test(before) ? path : [];
  });
}

export async function readInstructions(tree: Tree, { files: found, skipped }: Found): Promise<Instructions> {
  const parse = (file: FoundFile, otherwise: FileKind): InstructionFile | SkippedFile => {
    const kinds = file.names.flatMap((name) => placementOf(name, tree.has)?.kind ?? []);
    const kind = kinds.includes('rule') ? 'rule' : (kinds[0] ?? otherwise);
    const parsed = parseRuleFile(file);
    // Any path behind a linked folder counts as existing, so none may start there.
    const own = startingFolders([file.path], tree.has);
    const folders = startingFolders([file.path, ...file.names], tree.has).filter(
      (folder) =>
        own.includes(folder) || (tree.endingIn(folder).includes(folder) && !tree.files.includes(folder)),
    );
    return 'reason' in parsed ? parsed : { ...parsed, kind, folders };
  };
  const parsed = found.map((file) => parse(file, 'rule'));
  const files = parsed.filter((file) => 'outline' in file);
  const imports = await followImports(files, tree);
  const named = new Set([
    ...imports
      .flatMap((each) => (isPastLastHop(each) ? [] : (targetsOf(each).find(tree.has) ?? [])))
      .filter((path) => /\.(?:mdx?|mdc|markdown)$/i.test(path) && !/change-?log|FILETREE/i.test(path)),
    ...files.flatMap((file) => documentsNamedBy(file, tree)),
  ]);
  const known = new Set(found.flatMap(({ path, names }) => [path, ...names]));
  const loaded = await tree.load([...named].filter((path) => !known.has(path)));
  const documents = loaded
    .filter(({ path }) => !known.has(path))
    .map((file) => parse(file, 'document'))
    // Another rule file or skill is checked when it lies in the scope itself.
    .filter((file): file is InstructionFile => 'outline' in file && file.kind === 'document');
  return {
    found,
    files: [...files, ...documents],
    imports,
    skipped: [...skipped, ...parsed.filter((file) => 'reason' in file)],
  };
}
