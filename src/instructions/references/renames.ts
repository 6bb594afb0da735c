import type { Tree } from '../files/tree.ts';
import { declarationFinder, isCode } from './code-search.ts';
import type { History, Revision } from './history.ts';
import type { NewName } from './moves.ts';

const MOST_FILES = 60;
const BODY_LINES = 8;
const STUB = /^(?:pass|return\b ?[\w"'[\]{}]*;?|(?:raise|throw|todo!|unimplemented!).*)$/;

/** The text of a file after a revision, which for the change under way may be only on disk. */
async function readAfter(
  history: History,
  tree: Tree,
  revisions: readonly Revision[],
): Promise<Map<Revision, string>> {
  const [blobs, files] = await Promise.all([
    history.readOld(revisions.flatMap(({ after }) => after || [])),
    tree.read(revisions.flatMap(({ after, path }) => (after === '' ? path : []))),
  ]);
  return new Map(
    revisions.map((each) => [
      each,
      (each.after ? blobs.get(each.after) : files.get(each.path))?.toString('latin1') ?? '',
    ]),
  );
}

function linesOf(text: string): string[] {
  return text.split('\n').map((line) => line.trimEnd());
}

/** The lines with words that a declaration encloses: those below it that are indented further. */
function bodyAt(lines: readonly string[], at: number): string[] {
  const depth = (line = ''): number => line.search(/\S/);
  const below = lines
    .slice(at + 1, at + 4 * BODY_LINES)
    .filter((line) => /\w/.test(line) || depth(line) === 0 || /^\s*\}/.test(line));
  const end = below.findIndex((line) => depth(line) <= depth(lines[at]) && !/^\s*[{)]/.test(line));
  return below
    .slice(0, end < 0 ? undefined : end)
    .filter((line) => /\w/.test(line))
    .map((line) => line.trim())
    .slice(0, BODY_LINES);
}

/** The word that stands in `line` where `word` stood in `old`, if all else is the same. */
function substituteIn(line: string, old: string, word: string): string | undefined {
  const at = old.search(new RegExp(`\\b${word}\\b`));
  const [name] = line.startsWith(old.slice(0, at)) ? (/^[A-Za-z_][\w-]*/.exec(line.slice(at)) ?? []) : [];
  return name && name !== word && line === old.replace(new RegExp(`\\b${word}\\b`, 'g'), name)
    ? name
    : undefined;
}

/** The words of a name, with `RETRIES` and `retry` alike. */
function stemsOf(name: string): string[] {
  return name
    .split(/[_-]|(?<=[a-z\d])(?=[A-Z])/)
    .map((word) => word.toLowerCase().replace(/(?<=...)(?:ies|y|s)$/, ''));
}

/** The nearest lines with words above and below these. */
function neighboursOf(lines: readonly string[], at: number, bodyLength: number): (string | undefined)[] {
  const hasWords = (line: string): boolean => /\w/.test(line);
  return [lines.slice(0, at).findLast(hasWords), lines.slice(at + 1).filter(hasWords)[bodyLength]];
}

/**
 * The name that a commit put in the place of another: the same declaration under a name that is new. It is certain
 * when a body of some substance came along. A slighter one needs its uses to follow, or two lesser signs.
 */
function renameIn(
  name: string,
  home: string,
  others: readonly string[],
  afters: readonly string[],
): NewName | undefined {
  const offset = declarationFinder([name])(home).get(name)?.offset ?? 0;
  const [word = ''] = /^[\w-]+/.exec(home.slice(offset)) ?? [];
  const old = linesOf(home);
  const at = home.slice(0, offset).split('\n').length - 1;
  const declaration = old[at]?.trim() ?? '';
  const uses = [home, ...others]
    .flatMap((text) => (text.includes(word) ? linesOf(text) : []))
    .map((line) => line.trim())
    .filter((line) => line.includes(word) && line !== declaration);
  // In a large file, thousands of declarations may look alike.
  const oldWords = new Set(home.match(/\w+/g));
  const candidates = afters.map(linesOf).flatMap((lines) =>
    lines.flatMap((line, index) => {
      const found = substituteIn(line.trim(), declaration, word);
      if (!found || oldWords.has(found) || new RegExp(`\\b${found}\\b`).test(home)) return [];
      const renamed = (text: string): string => text.replace(new RegExp(`\\b${word}\\b`, 'g'), found);
      const [body, newBody] = [bodyAt(old, at).map(renamed), bodyAt(lines, index)];
      const keptLines = body.filter((each) => newBody.includes(each)).length;
      const keepsBody = keptLines > Math.max(body.length, newBody.length) * 0.6;
      const keepsUses = uses.some((use) => afters.some((text) => text.includes(renamed(use))));
      const isAlike = stemsOf(word).some((stem) => stem.length > 2 && stemsOf(found).includes(stem));
      // A long declaration, or one with a help text.
      const isTelling =
        declaration.replace(word, '').split(/\W+/).length > 7 || /["']\w+ \w/.test(declaration);
      const [above, below] = neighboursOf(lines, index, newBody.length);
      const [oldAbove, oldBelow] = neighboursOf(old, at, body.length);
      const keepsPlace = above === oldAbove || below === oldBelow;
      const signs = [keepsPlace, isAlike, isTelling || keepsBody].filter(Boolean).length;
      const hasSubstance = body.some((each) => !STUB.test(each));
      const isCertain = (body.length === 0 || keepsBody) && (hasSubstance || keepsUses || signs > 1);
      const tookItsPlace = above === oldAbove && below === oldBelow && body.length + newBody.length === 0;
      return isCertain || keepsUses || tookItsPlace || (signs > 1 && keptLines > 0)
        ? { name: found, isCertain }
        : [];
    }),
  );
  const certain = candidates.filter(({ isCertain }) => isCertain);
  const [best, ...rivals] = certain.length > 0 ? certain : candidates;
  if (!best || rivals.some((rival) => rival.name !== best.name)) return undefined;
  return name.startsWith('--') ? { ...best, name: `--${best.name.replaceAll('_', '-')}` } : best;
}

/** What the revision that lost a symbol renamed it to, if it did. */
export async function findRename(
  history: History,
  tree: Tree,
  name: string,
  loss: Revision,
): Promise<NewName | undefined> {
  const siblings = (await history.revisions()).filter(
    (each) => each.commit === loss.commit && each !== loss && each.path !== loss.path && isCode(each.path),
  );
  // A file that the commit added may be the old one under a new name.
  const revisions = [
    loss,
    ...siblings.sort((a, b) => Number(Boolean(a.before)) - Number(Boolean(b.before))),
  ].slice(0, MOST_FILES);
  const [blobs, afters] = await Promise.all([
    history.readOld(revisions.flatMap(({ before }) => before ?? [])),
    readAfter(history, tree, revisions),
  ]);
  const [home = '', ...others] = revisions.map(
    ({ before = '' }) => blobs.get(before)?.toString('latin1') ?? '',
  );
  const found = renameIn(name, home, others, [...afters.values()]);
  // A name that another file had before is that file's own.
  return found && others.some((text) => declarationFinder([found.name])(text).size > 0) ? undefined : found;
}
