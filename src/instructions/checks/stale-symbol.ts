import type { Tree } from '../files/tree.ts';
import { CORRECT_REFERENCE, type Check, type Inspection, type Problem } from '../inspection.ts';
import { findAbsent, isCode } from '../references/code-search.ts';
import { isAboutNaming, isSymbolHedged } from '../references/hedges.ts';
import { when, type History, type Revision } from '../references/history.ts';
import { findLosses, type Loss } from '../references/lost-symbols.ts';
import type { NewName } from '../references/moves.ts';
import { findRename } from '../references/renames.ts';
import { isCompound, symbolMentionsOf, type SymbolMention } from '../references/symbol-mentions.ts';

const MOST_HOPS = 3;
const SKILLS_LOCK = 'skills-lock.json';

const namesOf = (mentions: readonly SymbolMention[]): Set<string> =>
  new Set(mentions.map(({ name }) => name));

/** A file that is too large to be read may well hold its names still. */
async function withoutUnread(tree: Tree, losses: Map<string, Loss>): Promise<Map<string, Loss>> {
  const paths = new Set(Array.from(losses.values(), ({ revision }) => revision.path));
  const homes = tree.files.filter((path) => paths.has(path));
  const read = await tree.read(homes);
  return new Map(
    [...losses].filter(([, { revision }]) => read.has(revision.path) || !homes.includes(revision.path)),
  );
}

/** A hook reads the whole tree only for a name that the changed files declared and hold no longer. */
export async function lostInChange(
  history: History,
  tree: Tree,
  names: ReadonlySet<string>,
): Promise<Map<string, Loss>> {
  const losses = await withoutUnread(tree, await findLosses(history, names));
  const changed = (await history.changes()).map(({ path }) => path);
  const suspects = await findAbsent(tree, losses.keys(), changed);
  const absent = await findAbsent(tree, suspects);
  return new Map([...losses].filter(([name]) => absent.has(name)));
}

async function lostInHistory(
  history: History,
  tree: Tree,
  mentions: readonly SymbolMention[],
): Promise<Map<string, Loss>> {
  const absent = await findAbsent(tree, namesOf(mentions));
  const open = mentions.filter(
    ({ name, passage, offset }) => absent.has(name) && !isSymbolHedged(passage, offset),
  );
  if (open.length === 0) return new Map();
  const writtenIn = new Set(open.map(({ file }) => file.path));
  return withoutUnread(tree, await findLosses(history, namesOf(open), writtenIn));
}

/** Follows renames until one leads to a name that the code has now. */
async function currentName(
  history: History,
  tree: Tree,
  name: string,
  loss: Revision,
  hops = MOST_HOPS,
): Promise<NewName | undefined> {
  const next = await findRename(history, tree, name, loss);
  if (!next || (await findAbsent(tree, [next.name], [loss.path, ...tree.files])).size === 0) return next;
  const later = hops > 1 ? (await findLosses(history, new Set([next.name]))).get(next.name) : undefined;
  const last = later && (await currentName(history, tree, next.name, later.revision, hops - 1));
  return last && { name: last.name, isCertain: last.isCertain && next.isCertain };
}

/** Whether the mention surely meant what was lost. Doubt on one side needs a witness, and doubt on both is too much. */
function isStale(
  { file, name, isMarked, passage, offset }: SymbolMention,
  { rank, isWitnessedBy }: Loss,
): boolean {
  const isWitnessed = isWitnessedBy(file.path);
  const isPlainFlag = /^--[a-z\d]+$/.test(name);
  const isSure =
    rank === 'major'
      ? (isMarked && !isPlainFlag) || isWitnessed
      : isMarked && isCompound(name) && isWitnessed;
  return isSure && !isSymbolHedged(passage, offset) && !isAboutNaming(passage, offset);
}

function problemOf(
  { file, passage, name, offset }: SymbolMention,
  { commit, path }: Revision,
  now: NewName | undefined,
): Problem {
  const fate = now ? `${now.isCertain ? '' : 'probably '}renamed to \`${now.name}\`` : `removed from ${path}`;
  const cause = `\`${name}\` was ${fate}`;
  const start = passage.start + offset;
  return {
    path: file.path,
    line: file.outline.lines.lineAt(start),
    subject: name,
    message: `${cause} ${when(commit)}.`,
    cause,
    loss: commit ? undefined : { name, newName: now?.isCertain ? now.name : undefined },
    edit: now?.isCertain ? { start, end: start + name.length, text: now.name } : undefined,
  };
}

/** Tells the files of skills that were installed from elsewhere. Their symbols are those of another project. */
async function installedSkills(tree: Tree): Promise<(path: string) => boolean> {
  const lock = String((await tree.read([SKILLS_LOCK])).get(SKILLS_LOCK) ?? '');
  return (path) => {
    const [, skill] = /(?:^|\/)\.\w+\/skills\/([^/]+)\//.exec(path) ?? [];
    return skill !== undefined && lock.includes(`"${skill}"`);
  };
}

async function findStaleSymbols({ files, tree, history }: Inspection): Promise<Problem[]> {
  if (!history || (history.isHook && !(await history.changes()).some(staleSymbol.isBrokenBy))) return [];
  const isInstalled = await installedSkills(tree);
  const mentions = files.filter(({ path }) => !isInstalled(path)).flatMap(symbolMentionsOf);
  if (mentions.length === 0) return [];
  const losses = await (history.isHook
    ? lostInChange(history, tree, namesOf(mentions))
    : lostInHistory(history, tree, mentions));
  const newNames = new Map<string, NewName | undefined>();
  const problems: Problem[] = [];
  const lost = mentions.filter(({ name }) => losses.has(name));
  // A file that says a name is gone may go on to show how it was used.
  const isExplained = ({ file, name }: SymbolMention): boolean =>
    lost.some(
      (each) =>
        each.file === file &&
        each.name === name &&
        each.isMarked &&
        isSymbolHedged(each.passage, each.offset),
    );
  for (const mention of lost) {
    const { name } = mention;
    const loss = losses.get(name);
    if (!loss || !isStale(mention, loss) || (!mention.isMarked && isExplained(mention))) continue;
    if (!newNames.has(name)) newNames.set(name, await currentName(history, tree, name, loss.revision));
    problems.push(problemOf(mention, loss.revision, newNames.get(name)));
  }
  return problems;
}

/** Functions, types, constants, flags and environment variables that the code declared once and has no longer. */
export const staleSymbol: Check = {
  name: 'stale-symbol',
  remedy: CORRECT_REFERENCE,
  isBrokenBy: ({ before }) => before !== undefined && isCode(before.path),
  run: findStaleSymbols,
};
