import { folderOf } from '../../core/paths.ts';
import { governedFolder } from '../../conventions/agents.ts';
import type { RuleFile } from '../files/rule-file.ts';
import { isExample, isHedged } from '../references/hedges.ts';
import type { History, Removal } from '../references/history.ts';
import {
  CORRECT_REFERENCE,
  removesPath,
  findIgnored,
  type Check,
  type Inspection,
  type Problem,
} from '../inspection.ts';
import { passagesOf, type Passage } from '../references/passages.ts';
import { resolveFrom, type Tree } from '../files/tree.ts';

interface Mention {
  file: RuleFile;
  line: number;
  reference: string;
  /** The paths that it may stand for: from the file, from the folder that it governs, and from the root. */
  readings: string[];
  /** The reference as the end of a longer path, unless it is a link or starts with `./`. */
  suffix: string | undefined;
}

interface Suspect extends Mention {
  path: string;
  removal: Removal;
}

const TOKEN = /[^\s"'`,;=|<>“”，。、：（）]+/g;
const PATH =
  /^(?:[\p{L}\p{N}_.][\p{L}\p{N}_.@+\-[\]() ]*|[[(@][\w.[\]()-]+)(?:\/[\p{L}\p{N}_.@+\-[\]() ]+)*\/?$/u;
const EXTENSION = /[^./]\.[A-Za-z]\w{0,9}$/;
const LINK_TARGET = /\]\(<?(?:mdc:)?([^\s)<>#?]{1,300})/g;
const LONGEST_PATH = 300;
// Build output and the like, even if it was committed once.
const SHORT_LIVED =
  /^(?:build|out|target|te?mp)(?:\/|$)|(?:^|\/)(?:dist|coverage|node_modules|\.next|\.cache|\.changeset|\.env|\.env\.local)(?:\/|$)/;

function decodeTarget(target: string): string {
  try {
    return decodeURIComponent(target);
  } catch {
    return target;
  }
}

function referencesIn({ kind, text }: Passage): { reference: string; offset: number; isLink?: boolean }[] {
  const words = Array.from(
    text.replace(/\]\([^\s)]{0,300}/g, (link) => ' '.repeat(link.length)).matchAll(TOKEN),
  )
    .filter(([word]) => word.length <= LONGEST_PATH)
    .map(({ 0: word, index }) => ({
      reference: (kind === 'prose' ? word.replace(/^[*([]+|[*)\].:!?]+$/g, '') : word).replace(
        /(?::\d[\d:-]*|#[\w-]+|::\w+)$/,
        '',
      ),
      offset: index,
    }));
  const [only] = words;
  if (kind === 'code' && only && words.length === 1) return /[/.]/.test(only.reference) ? [only] : [];
  const sure = words.filter(
    ({ reference }) => reference.includes('/') && (EXTENSION.test(reference) || reference.endsWith('/')),
  );
  // A whole code span may be one path with spaces in it.
  if (kind === 'code')
    return text.length <= LONGEST_PATH && text.includes('/')
      ? [{ reference: text.trim(), offset: 0 }, ...sure]
      : sure;
  const links = Array.from(text.matchAll(LINK_TARGET), ({ 1: target = '', index }) => ({
    reference: decodeTarget(target),
    offset: index,
    isLink: true,
  }));
  return [...links, ...sure];
}

/** A folder that the file describes by a pattern, as in `specs/<name>.md`, is often just empty for now. */
function isContainer({ outline }: RuleFile, reference: string): boolean {
  return reference.endsWith('/') && ['<', '{', '*'].some((mark) => outline.text.includes(reference + mark));
}

function missingMentions(file: RuleFile, tree: Tree): Mention[] {
  const folders = new Set(
    [file.path, ...file.names].flatMap((name) => [folderOf(name), governedFolder(name)]).concat(''),
  );
  return passagesOf(file).flatMap((passage) =>
    referencesIn(passage).flatMap(({ reference, offset, isLink }) => {
      if (reference.startsWith('@') || !PATH.test(reference.replace(/^\//, ''))) return [];
      // A leading slash means the root in a link. Elsewhere, with no extension, it is likely a route.
      if (reference.startsWith('/') && !isLink && !EXTENSION.test(reference)) return [];
      const bases = reference.startsWith('/') ? [''] : [...folders];
      const readings = bases.flatMap((folder) => resolveFrom(folder, reference.replace(/^\//, '')) ?? []);
      const suffix = isLink || /^\.{0,2}\//.test(reference) ? undefined : reference.replace(/\/$/, '');
      if (readings.length === 0 || readings.some(tree.has) || isHedged(passage, offset)) return [];
      const isBareName = suffix !== undefined && !suffix.includes('/');
      if (isBareName && (tree.endingIn(suffix).length > 0 || isExample(passage, offset))) return [];
      return { file, line: passage.line, reference, readings, suffix };
    }),
  );
}

function suspect(mention: Mention, history: History): Suspect | undefined {
  const { readings, suffix } = mention;
  const namesakes = suffix && EXTENSION.test(suffix) ? history.endingIn(suffix) : [];
  const path = readings.find((reading) => history.removalOf(reading)) ?? namesakes[0];
  const removal = path === undefined ? undefined : history.removalOf(path);
  return path && removal && !SHORT_LIVED.test(path) && !history.comesAndGoes(path)
    ? { ...mention, path, removal }
    : undefined;
}

/** A whole path speaks for itself. A bare name or the end of a path may mean something else. */
function needsWitness({ suffix, path, readings }: Suspect, tree: Tree): boolean {
  return (
    suffix !== undefined &&
    (!suffix.includes('/') || !readings.includes(path) || tree.endingIn(suffix).length > 0)
  );
}

function witnessOf({ removal, file }: Suspect): string {
  return `${removal.before}:${file.path}`;
}

function describe({ reference, path, removal }: Suspect, newPlace: string | undefined): string {
  const named = reference.replace(/\/$/, '') === path ? `\`${reference}\`` : `\`${reference}\` (${path})`;
  if (newPlace) return `${named} was moved to \`${newPlace}\`.`;
  return `${named} was deleted ${removal.commit ? `in ${removal.commit.slice(0, 8)}` : 'by this change'}.`;
}

/** Named paths that are missing now and that history shows were once there. */
async function findStalePaths(inspection: Inspection): Promise<Problem[]> {
  const { tree, files, history } = inspection;
  const mentions = files.flatMap((file) => missingMentions(file, tree));
  if (mentions.length === 0 || !history) return [];
  await history.load();
  const suspects = mentions.flatMap((mention) => suspect(mention, history) ?? []);
  const doubtful = suspects.filter((each) => needsWitness(each, tree) && !/[\r\n]/.test(each.file.path));
  const [ignored, witnesses, newPlaces] = await Promise.all([
    findIgnored(
      inspection,
      suspects.flatMap(({ path, readings }) => [path, ...readings]),
    ),
    history.readOld(doubtful.map(witnessOf)),
    history.newPlaces([...new Set(suspects.map(({ path }) => path))], tree.has),
  ]);

  const isSure = (each: Suspect): boolean => {
    if ([each.path, ...each.readings].some((path) => ignored.has(path))) return false;
    if (isContainer(each.file, each.reference)) return false;
    if (!needsWitness(each, tree)) return true;
    // The rule file must have named it while it was there, and no other file may answer to the name now.
    const namesakes = tree.endingIn(each.suffix ?? '');
    const isOnlyMoved =
      each.readings.includes(each.path) && namesakes.every((path) => path === newPlaces.get(each.path));
    return (
      (namesakes.length === 0 || isOnlyMoved) &&
      witnesses.get(witnessOf(each))?.includes(each.reference) === true
    );
  };
  return suspects.filter(isSure).map((each) => ({
    path: each.file.path,
    line: each.line,
    subject: each.path,
    message: describe(each, newPlaces.get(each.path)),
  }));
}

export const stalePath: Check = {
  name: 'stale-path',
  remedy: CORRECT_REFERENCE,
  isBrokenBy: removesPath,
  run: findStalePaths,
};
