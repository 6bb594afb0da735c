import type { InstructionFile } from '../files/rule-file.ts';
import type { Tree } from '../files/tree.ts';
import { CORRECT_REFERENCE, type Check, type Inspection, type Problem } from '../inspection.ts';
import { findAbsent, isCode } from '../references/code-search.ts';
import { spellingsOf } from '../references/declarations.ts';
import { isHedged } from '../references/hedges.ts';
import { when, type History, type Revision } from '../references/history.ts';
import { declarationFinder, findLosses } from '../references/lost-symbols.ts';
import type { NewName } from '../references/moves.ts';
import { passagesOf, type Passage } from '../references/passages.ts';
import { findRename, readAfter } from '../references/renames.ts';

interface Mention {
  file: InstructionFile;
  passage: Passage;
  name: string;
  offset: number;
}

const NAME =
  /(?<![\w/-])(?:--[a-z][a-z\d]*(?:-[a-z\d]+)*|[A-Za-z_]\w+)(?![\w/*-]|\.[a-z]{1,4}(?![\w(.])(?<=\.(?:[cm]?[jt]sx?|py|go|rs|md|json|ya?ml|toml|sh|cs|java|rb|txt)))/g;
const COMPOUND = /[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z\d]|^[A-Z]{2,}[a-z]{2}/;
const VARIABLE = /^[A-Z][A-Z\d]*_[A-Z\d_]+$/;
// Their flags are their own, whatever a script of this project once called its own.
const OTHER_PROGRAM = /^[\s$]*(?:git|gh|docker|kubectl|curl|pip3?|brew|apt)\b/;
const MOST_HOPS = 3;

function isSymbol({ kind, text }: Passage, name: string, offset: number): boolean {
  if (name.startsWith('--')) return kind !== 'entry' && kind !== 'prose' && !OTHER_PROGRAM.test(text);
  const isCalled = text[offset + name.length] === '(';
  if (kind === 'prose')
    return VARIABLE.test(name) || (COMPOUND.test(name) && text.startsWith('()', offset + name.length));
  if (kind !== 'code') return kind === 'command' && VARIABLE.test(name);
  // A plain word counts only as a whole span, or as its head: `Ledger`, `Ledger.reset`, `reset()`.
  const opensSpan = text.slice(0, offset).trim() === '' && !/\w\s+\w/.test(text.replace(/\(.*/s, ''));
  return COMPOUND.test(name) || (name.length > 3 && (isCalled || (opensSpan && /^[A-Z]/.test(name))));
}

function mentionsIn(file: InstructionFile): Mention[] {
  return passagesOf(file).flatMap((passage) =>
    Array.from(passage.text.matchAll(NAME))
      .filter(({ 0: name, index }) => isSymbol(passage, name, index))
      .map(({ 0: name, index: offset }) => ({ file, passage, name, offset })),
  );
}

function absentAmong(tree: Tree, names: Iterable<string>, likeliest?: string[]): Promise<Set<string>> {
  return findAbsent(tree, new Map([...names].map((name) => [name, spellingsOf(name)])), likeliest);
}

/** A hook reads the whole tree only for a name whose declaration the change takes out. */
async function lostInChange(
  history: History,
  tree: Tree,
  names: ReadonlySet<string>,
): Promise<Map<string, Revision>> {
  const losses = await findLosses(history, names, new Set());
  if (losses.size === 0) return losses;
  const afters = await readAfter(history, tree, [...new Set(losses.values())]);
  const find = declarationFinder(losses.keys());
  const kept = new Set([...afters.values()].flatMap((text) => [...find(text).keys()]));
  const changed = (await history.changes()).map(({ path }) => path);
  const absent = await absentAmong(
    tree,
    [...losses.keys()].filter((name) => !kept.has(name)),
    changed,
  );
  return new Map([...losses].filter(([name]) => absent.has(name)));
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
  if (!next || (await absentAmong(tree, [next.name], [loss.path])).size === 0) return next;
  const later =
    hops > 1 ? (await findLosses(history, new Set([next.name]), new Set())).get(next.name) : undefined;
  const last = later && (await currentName(history, tree, next.name, later, hops - 1));
  return last && { name: last.name, isCertain: last.isCertain && next.isCertain };
}

async function findStaleSymbols({ files, tree, history }: Inspection): Promise<Problem[]> {
  const mentions = files.flatMap(mentionsIn);
  if (!history || mentions.length === 0) return [];
  const names = new Set(mentions.map(({ name }) => name));
  const isMeant = ({ passage, offset }: Mention): boolean => !isHedged(passage, offset);
  let losses: Map<string, Revision>;
  if (history.isHook) losses = await lostInChange(history, tree, names);
  else {
    const absent = await absentAmong(tree, names);
    const open = mentions.filter((mention) => absent.has(mention.name) && isMeant(mention));
    if (open.length === 0) return [];
    losses = await findLosses(
      history,
      new Set(open.map(({ name }) => name)),
      new Set(open.map(({ file }) => file.path)),
    );
  }
  const newNames = new Map<string, NewName | undefined>();
  for (const [name, loss] of losses) newNames.set(name, await currentName(history, tree, name, loss));

  return mentions.flatMap((mention) => {
    const { file, passage, name, offset } = mention;
    const loss = losses.get(name);
    if (!loss || !isMeant(mention)) return [];
    const now = newNames.get(name);
    const cause = `\`${name}\` was ${now ? `${now.isCertain ? '' : 'probably '}renamed to \`${now.name}\`` : `removed from ${loss.path}`}`;
    const start = passage.start + offset;
    return {
      path: file.path,
      line: file.outline.lines.lineAt(start),
      subject: name,
      message: `${cause} ${when(loss.commit)}.`,
      cause,
      loss: loss.commit ? undefined : { name, newName: now?.name },
      edit: now?.isCertain ? { start, end: start + name.length, text: now.name } : undefined,
    };
  });
}

/** Functions, types, constants, flags and environment variables that the code declared once and has no longer. */
export const staleSymbol: Check = {
  name: 'stale-symbol',
  remedy: CORRECT_REFERENCE,
  isBrokenBy: ({ before }) => before !== undefined && isCode(before.path),
  run: findStaleSymbols,
};
