import { folderOf } from '../../core/paths.ts';
import type { InstructionFile } from '../files/rule-file.ts';
import { resolveFrom, type Tree } from '../files/tree.ts';
import { passagesOf, type Passage } from './passages.ts';

/** A word that may be a path. */
interface Word {
  /** With escapes decoded, and without a line number, an anchor, or a pattern at its end. */
  reference: string;
  /** Where it stands in its passage, and how long it is there. */
  offset: number;
  length: number;
  isLink?: boolean;
  /** What follows the folder in a pattern: `*.go` in `internal/*.go`. */
  pattern?: string;
  /** What the text has between its names in place of a slash: `scripts\build.ps1`, `python -m shop.cli`. */
  separator?: '\\' | '.';
}

export interface PathMention extends Word {
  file: InstructionFile;
  passage: Passage;
  /** The paths that it may stand for, likeliest first, each with the folder that it starts from. */
  readings: { base: string; path: string }[];
}

const TOKEN = /(?:\{[\w.,-]+\}|<[\w-]+>|[^\s"'`,;=|<>“”，。、：（）])+/g;
const PATH =
  /^\/?(?:[\p{L}\p{N}_.][\p{L}\p{N}_.@+\-[\]() ]*|[[(][\w.[\]()-]+)(?:\/[\p{L}\p{N}_.@+\-[\]() ]+)*\/?$/u;
const LINK_TARGET =
  /(\]\(\s*|^ {0,3}\[[^\]^][^\]]*\]: +)(?:<([^<>\n]{1,300})>|((?:[^\s()<>]|\([^\s()]*\)){1,300}))/g;
// The argument is made or removed by the command, so it need not be there.
const BEFORE_OUTPUT = /(?:>|\s-o|--out[\w-]*|\b(?:mkdir|touch|rm|tee|clone)\b[^;&|]*)[ =]*$/;
// A package may be named like a file: `npm install chart.js`.
const BEFORE_PACKAGE = /\b(?:(?:npm|pnpm|yarn|bun) (?:i|install|add)|npx|bunx)(?: -\S+)* +$/;
const WINDOWS_PATH = /^[\w.-]+(?:\\[\w.-]{2,})+\\?$/;
const MODULE = /^[a-z_][a-z\d_]*(?:\.[a-z_][a-z\d_]*)+(?=$|\.[A-Z])/;
const BEFORE_MODULE = /(?:\s-m|^\s*from|^\s*import|\b[ug]+(?:vi|ni)corn) +$/;
export const BUILD_FILE = /^(?:[A-Z][a-z]+|just)file$/;
const LONGEST_PATH = 300;
const MOST_BASES = 12;

export function hasExtension(path: string): boolean {
  return /[^./]\.[A-Za-z]\w{0,9}$/.test(path);
}

function decodeTarget(target: string): string {
  try {
    return decodeURIComponent(target);
  } catch {
    return target;
  }
}

function linksIn(text: string): Word[] {
  return Array.from(text.matchAll(LINK_TARGET), ({ 1: opening = '', 2: bracketed, 3: plain = '', index }) => {
    const [, scheme = '', target = ''] = /^(mdc:)?([^#?]*)/.exec(bracketed ?? plain) ?? [];
    const offset = index + opening.length + (bracketed ? 1 : 0) + scheme.length;
    return {
      reference: decodeTarget(target).replace(/:\d+$/, ''),
      offset,
      length: target.length,
      isLink: true,
    };
  });
}

function wordAt(token: string, index: number, isProse: boolean): Word {
  const [opening = ''] = (isProse ? /^[*([]*@?/ : /^(?:\((?!.*\)\/))?/).exec(token) ?? [];
  const word = token
    .slice(opening.length)
    .replace(isProse ? /[*)\].:!?]+$/ : /(?<=^[^(]*)\)$/, '')
    .replace(/(?::\d[\d:-]*|#[\w-]+|::[\w:[\]-]+|(?<=\.\w+):[\w.]+(?:\(\))?|:)$/, '');
  if (!isProse && WINDOWS_PATH.test(word)) {
    const reference = word.replaceAll('\\', '/');
    return { reference, separator: '\\', offset: index + opening.length, length: word.length };
  }
  const [, reference = word, pattern] = /^([^*{<]*\/)([^/]*[*{<].*|\.\.\.)$/.exec(word) ?? [];
  return { reference, pattern, offset: index + opening.length, length: reference.length };
}

/** The file of a Python module, unless the project has it. Two bare names are likelier an object and its field. */
function moduleAt({ reference, offset }: Word, { text }: Passage, tree: Tree): Word[] {
  const [name = ''] = MODULE.exec(reference) ?? [];
  const path = name.replaceAll('.', '/');
  const isModule = BEFORE_MODULE.test(text.slice(0, offset)) || path.split('/').length > 2;
  const exists = (): boolean =>
    ['', '.py', '.pyi', '.pyx'].some((end) => tree.endingIn(path + end).length > 0);
  return name && isModule && !exists()
    ? [{ reference: `${path}.py`, separator: '.', offset, length: name.length }]
    : [];
}

function wordsIn({ kind, text, around }: Passage): Word[] {
  if (kind === 'prose' && !/\/|\][(:]|\.md\b/.test(text)) return [];
  const rest = kind === 'prose' ? text.replace(LINK_TARGET, (link) => ' '.repeat(link.length)) : text;
  const words = Array.from(rest.matchAll(TOKEN))
    .filter(([token]) => token.length <= LONGEST_PATH)
    .map(({ 0: token, index }) => wordAt(token, index, kind === 'prose'));
  if (kind === 'entry') return words;
  if (kind === 'prose')
    return [...linksIn(text), ...words.filter(({ reference }) => /\/|^[A-Z][A-Z\d_-]+\.md$/.test(reference))];
  if (kind === 'code' && words.length === 1 && /^` (?:folder|director)/.test(around(0)[1])) return words;
  const paths = words.filter(({ reference, offset }) => {
    const before = text.slice(Math.max(offset - LONGEST_PATH, 0), offset);
    return (
      (/[/.]/.test(reference) || BUILD_FILE.test(reference) || /\bcd $/.test(before)) &&
      !BEFORE_OUTPUT.test(before) &&
      !(BEFORE_PACKAGE.test(before) && !reference.includes('/'))
    );
  });
  // A whole code span may be one path with spaces in it.
  const whole = text.trim();
  return kind === 'code' && words.length > 1 && whole.length <= LONGEST_PATH && /^[^/]+\/.* /.test(whole)
    ? [{ reference: whole, offset: text.indexOf(whole), length: whole.length }, ...paths]
    : paths;
}

/** The folders that a heading or a lead names: `packages/core` in "## Core (`packages/core/`)". */
function placesIn(text: string): string[] {
  return Array.from(text.matchAll(/(?<=`)[\w.@-]+(?=`)|[\w.@-]*\/[\w.@/()[\]-]*/g), ([word]) => {
    const path = word.replace(/^\/|(?<=^[^(]*)\).*|\.$/g, '');
    return hasExtension(path) ? folderOf(path) : path;
  }).filter(Boolean);
}

/** Where a folder name leads from each base. One that exists rules out those that do not. */
function enter(bases: readonly string[], place: string, tree: Tree): string[] {
  if (/^\.?\/?$/.test(place)) return [...bases];
  const reached = bases.flatMap((base) => resolveFrom(base, place.replace(/^\//, '')) ?? []);
  const living = reached.filter(tree.has);
  return living.length > 0
    ? living
    : [...reached, ...tree.endingIn(place.replace(/\/$/, ''))].slice(0, MOST_BASES);
}

/** A file deep inside a package speaks from the package's folder as well as from its own. */
function withFoldersAbove(folders: readonly string[]): string[] {
  const above: string[] = [];
  for (let folder = folders[0] ?? ''; folder !== ''; folder = folderOf(folder))
    if (!/(?:^|\/)\./.test(folder)) above.push(folder);
  return [...new Set([...folders.filter(Boolean), ...above, ''])];
}

/** Whether it takes a heading, a parent bullet or a `cd` to make a path of the file start from `base`. */
export function isGivenByText(base: string | undefined, { folders }: InstructionFile): boolean {
  return Boolean(base) && !folders.some((folder) => `${folder}/`.startsWith(`${base}/`));
}

/** The folders that the text before `offset` leads into on its line, as by `cd web &&` or `make -C web`. */
function foldersOnLine({ outline }: InstructionFile, { line, start }: Passage, offset: number): string[] {
  const earlier = outline.text.slice(
    Math.max(outline.lines.startOf(line), start + offset - LONGEST_PATH),
    start + offset,
  );
  return Array.from(
    earlier.matchAll(/(?:\bcd|\s-C|--cwd|--dir|--prefix)[ =]+([\w.@/-]+) |`([\w.@/-]+\/)`/g),
    (match) => match[1] ?? match[2] ?? '',
  );
}

/** The folders that a path at `offset` may start from, likeliest first. */
export function basesOf(file: InstructionFile, passage: Passage, offset: number, tree: Tree): string[] {
  const { kind, headings, leads, entered } = passage;
  let bases = withFoldersAbove(file.folders);
  for (const place of [
    ...[...headings, ...leads].flatMap(placesIn),
    ...(kind === 'entry' ? [] : [...entered, ...foldersOnLine(file, passage, offset)]),
  ])
    bases = [...new Set([...enter(bases, place, tree).slice(0, MOST_BASES), ...bases])];
  if (kind !== 'entry' || entered.length === 0) return bases;
  // The top of a drawing may be the name of the checkout, which is no folder of the project.
  const [top = '', ...below] = entered;
  const tops = enter(bases, top, tree);
  const isThere = bases.some((base) => tree.has(resolveFrom(base, top) ?? '..'));
  const isPlaceholder = /[-_]name\/?$/.test(top);
  const starts = isThere || isPlaceholder ? tops : [...tops, ...bases];
  return starts.flatMap((base) => (below.length > 0 ? (resolveFrom(base, below.join('/')) ?? []) : base));
}

const mentionsByFile = new WeakMap<InstructionFile, PathMention[]>();

/** Every word of a file that has the form of a path, whether or not it leads anywhere. */
export function pathMentionsOf(file: InstructionFile, tree: Tree): PathMention[] {
  const mentionsIn = (passage: Passage): PathMention[] =>
    wordsIn(passage)
      .flatMap((word) => [word, ...moduleAt(word, passage, tree)])
      .flatMap((word) => {
        const { reference, isLink } = word;
        if (!PATH.test(reference)) return [];
        const isRooted = reference.startsWith('/');
        // A leading slash means the root in a link. Elsewhere, `/api/users` is likely a route.
        if (isRooted && !isLink && !hasExtension(reference) && !/^\/.+\/.+\/$/.test(reference)) return [];
        const bases = isLink ? file.folders : basesOf(file, passage, word.offset, tree);
        // In a sentence, only the folder that it starts with tells `internal/llm` from "input/output".
        const isDoubtful =
          passage.kind === 'prose' && !isLink && !hasExtension(reference) && !reference.endsWith('/');
        const readings = (isRooted && isLink ? [''] : bases).flatMap((base) => {
          const path = resolveFrom(base, reference.replace(/^\//, ''));
          return path === undefined || (isDoubtful && !tree.has(folderOf(path))) ? [] : { base, path };
        });
        return readings.length > 0 ? { ...word, file, passage, readings } : [];
      });
  const mentions = mentionsByFile.get(file) ?? passagesOf(file).flatMap(mentionsIn);
  mentionsByFile.set(file, mentions);
  return mentions;
}
