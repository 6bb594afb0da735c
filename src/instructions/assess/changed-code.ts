import { structuredPatch } from 'diff';
import { holdsSecret, isSecretPath } from '../../conventions/secrets.ts';
import { isTestPath } from '../../conventions/tests.ts';
import { addTo } from '../../core/groups.ts';
import { sha256 } from '../../core/hash.ts';
import { Lines } from '../../core/lines.ts';
import { folderOf } from '../../core/paths.ts';
import { decodeText } from '../../core/text.ts';
import type { Repository } from '../../git/repository.ts';
import { tryGit } from '../../git/run.ts';
import { splitIntoBatches } from '../../questions/batches.ts';
import type { InstructionFile } from '../files/rule-file.ts';
import type { Tree } from '../files/tree.ts';
import { callsIn } from '../references/calls.ts';
import { declarationFinder, isCode } from '../references/code-search.ts';
import { pathMentionsOf } from '../references/path-mentions.ts';
import { symbolMentionsOf } from '../references/symbol-mentions.ts';
import { termsOf, type Statement } from './statements.ts';
import type { Survey } from './survey.ts';

/** What happened to some code since a passage that names it was written. */
export interface CodeChange {
  path: string;
  /** The symbol or task, if the passage names one. Otherwise the change is that of the whole file. */
  name?: string;
  /** The commit that last changed the passage. */
  since: string;
  /** Each line that still exists starts with its present number. */
  diff: string;
  /** Of the code as it is now. */
  hash: string;
  /** Higher where the change is likelier to have made the passage false. It only orders the questions. */
  suspicion: number;
}

interface Reference {
  line: number;
  path: string;
  name?: string;
  isTask?: boolean;
}

interface Difference {
  pieces: string[];
  hash: string;
  /** Those that the code had and has no longer. */
  lostWords: Set<string>;
}

const FILES_AT_ONCE = 400;
const DIFF_CHARACTERS = 900;
const PIECE_LINES = 8;
const LINE_CHARACTERS = 160;
const MOST_EDITS = 2000;

function textOf(bytes: Buffer | undefined): string | undefined {
  return bytes && decodeText(bytes)?.text.replaceAll('\r\n', '\n');
}

/** The newest commit of each line's text. It asks about the last commit, since a worktree blame would run filters. */
async function blame(
  repository: Repository,
  path: string,
): Promise<Map<string, { commit: string; time: number }>> {
  const args = [
    'blame',
    '--line-porcelain',
    '-w',
    '--no-textconv',
    '--ignore-revs-file=',
    'HEAD',
    '--',
    path,
  ];
  const records = (await tryGit(repository, args)).stdout
    .toString()
    .matchAll(/^([0-9a-f]{40,}) [^]*?^committer-time (\d+)[^]*?^\t(.*)/gm);
  return new Map(
    Array.from(records, ([, commit = '', time, text = '']) => [text.trim(), { commit, time: Number(time) }]),
  );
}

/** The file that declares each name. A name that several files declare could mean any of them. */
async function homesOf(tree: Tree, names: ReadonlySet<string>): Promise<Map<string, string | undefined>> {
  const homes = new Map<string, string | undefined>();
  const find = declarationFinder(names);
  const paths =
    names.size > 0
      ? tree.files.filter((path) => isCode(path) && !isTestPath(path) && !isSecretPath(path))
      : [];
  for (let from = 0; from < paths.length; from += FILES_AT_ONCE)
    for (const [path, bytes] of await tree.read(paths.slice(from, from + FILES_AT_ONCE)))
      for (const [name, { rank }] of find(textOf(bytes) ?? ''))
        if (rank === 'major') homes.set(name, homes.has(name) ? undefined : path);
  return homes;
}

async function referencesIn(
  files: readonly InstructionFile[],
  tree: Tree,
): Promise<Map<InstructionFile, Reference[]>> {
  const symbolsOf = (file: InstructionFile): ReturnType<typeof symbolMentionsOf> =>
    symbolMentionsOf(file).filter(({ isMarked }) => isMarked);
  const homes = await homesOf(tree, new Set(files.flatMap(symbolsOf).map(({ name }) => name)));
  const isFile = new Set(tree.files);
  const referencesOf = (file: InstructionFile): Reference[] => [
    ...symbolsOf(file).map(({ passage, name }) => ({
      line: passage.line,
      name,
      path: homes.get(name) ?? '',
    })),
    ...callsIn(file).map(({ passage, name, runner }) => {
      const manifests = tree.files.filter((path) => runner.manifest.test(path));
      const path = file.folders.flatMap(
        (folder) => manifests.find((each) => folderOf(each) === folder) ?? [],
      )[0];
      return { line: passage.line, name, isTask: true, path: path ?? '' };
    }),
    ...pathMentionsOf(file, tree).map(({ passage, readings, reference }) => {
      const [only, another] = tree.endingIn(reference);
      return {
        line: passage.line,
        path: readings.find(({ path }) => isFile.has(path))?.path ?? (another ? '' : (only ?? '')),
      };
    }),
  ];
  return new Map(
    files.map((file) => [
      file,
      referencesOf(file).filter(({ path }) => isFile.has(path) && isCode(path) && !isSecretPath(path)),
    ]),
  );
}

/** The lines that define a name, as far as indentation shows, and the number of the first. With no name, all. */
function definitionOf(
  text: string,
  { name, isTask }: Reference,
): { code: string; first: number } | undefined {
  if (!name) return { code: text, first: 1 };
  const lines = new Lines(text);
  const offset = isTask
    ? text.search(new RegExp(`^[ \\t]*"?${name.replace(/\W/g, '\\$&')}"? ?[:=]`, 'm'))
    : declarationFinder([name])(text).get(name)?.offset;
  if (offset === undefined || offset < 0) return undefined;
  const first = lines.lineAt(offset);
  const depth = lines.indentOf(first).length;
  const continues = (line: number): boolean =>
    lines.isBlank(line) ||
    lines.indentOf(line).length > depth ||
    (lines.indentOf(line).length === depth && /^\s*[{)\]}]/.test(lines.textOf(line)));
  let last = first;
  while (last < lines.count && continues(last + 1)) last++;
  return {
    code: `${text.slice(lines.startOf(first), lines.endOf(last)).trimEnd().replace(/,$/, '')}\n`,
    first,
  };
}

/** The change as runs of a few lines, so that the part which bears on a passage can be shown alone. */
function piecesOf(before: string, { code, first }: { code: string; first: number }): string[] {
  const options = { context: 1, ignoreWhitespace: true, maxEditLength: MOST_EDITS };
  const hunks = structuredPatch('', '', before, code, '', '', options)?.hunks ?? [
    { newStart: 1, lines: code.split('\n').map((line) => `+${line}`) },
  ];
  return hunks.flatMap(({ newStart, lines }) => {
    let number = first + newStart - 1;
    const numbered = lines
      .filter((line) => !line.startsWith('\\'))
      .map(
        (line) =>
          `${line.startsWith('-') ? '' : number++}${line[0]} ${line.slice(1, LINE_CHARACTERS).trim()}`,
      );
    return holdsSecret(numbered.join('\n'))
      ? []
      : splitIntoBatches(numbered, PIECE_LINES, () => 1).map((piece) => piece.join('\n'));
  });
}

function wordsOf(text: string): Set<string> {
  const terms = termsOf(text.replace(/[\W_]+|(?<=[a-z])(?=[A-Z])/g, ' '));
  return new Set(terms.filter((word) => word.length > 3 || /\d/.test(word)));
}

/** The pieces that share most words with the passage, as many as fit. */
function excerptOf(
  { pieces, lostWords }: Difference,
  passage: string,
): Pick<CodeChange, 'diff' | 'suspicion'> {
  const words = [...wordsOf(passage)];
  const ranked = pieces
    .map((piece, at) => {
      const changed = wordsOf(piece.match(/(?<=^\d*[-+]).*/gm)?.join(' ') ?? '');
      const shared = words.filter((word) => changed.has(word));
      return { piece, at, weight: shared.length + 2 * shared.filter((word) => lostWords.has(word)).length };
    })
    .sort((a, b) => b.weight - a.weight);
  const [shown = []] = splitIntoBatches(ranked, DIFF_CHARACTERS, ({ piece }) => piece.length);
  const parts = shown.sort((a, b) => a.at - b.at).map(({ piece }) => piece);
  const diff = [...parts, ...(shown.length < pieces.length ? ['(more has changed)'] : [])].join('\n…\n');
  // A word that the code has lost is the best sign. A count or a version goes stale easily too.
  const suspicion = words.filter((word) => lostWords.has(word)).length + Number(/\b\d+\b/.test(passage));
  return { diff: diff.toWellFormed(), suspicion: suspicion + shown.length / pieces.length / 2 };
}

function differenceOf(
  old: string | undefined,
  now: string | undefined,
  reference: Reference,
): Difference | undefined {
  const [before, after] = [old, now].map((text) =>
    text === undefined ? undefined : definitionOf(text, reference),
  );
  const pieces = before && after ? piecesOf(before.code, after) : [];
  if (!before || !after || pieces.length === 0) return undefined;
  const kept = wordsOf(after.code);
  return {
    pieces,
    hash: sha256(after.code),
    lostWords: new Set([...wordsOf(before.code)].filter((word) => !kept.has(word))),
  };
}

/** For each committed passage, the files, symbols and tasks that it names and that have changed since. */
export async function findChangedCode(
  { inspection }: Survey,
  statements: readonly Statement[],
): Promise<Map<Statement, CodeChange[]>> {
  const { repository, history, tree } = inspection;
  const changes = new Map<Statement, CodeChange[]>();
  if (!repository?.head || !history) return changes;
  const references = await referencesIn([...new Set(statements.map(({ file }) => file))], tree);
  const known = new Map<string, Difference | undefined>();
  for (const [file, all] of references) {
    const origins = all.length > 0 ? await blame(repository, file.path) : undefined;
    const named = statements
      .filter((statement) => statement.file === file)
      .flatMap((statement) => {
        const written = file.outline.text
          .slice(file.outline.lines.startOf(statement.first), statement.end)
          .split('\n')
          .map((line) => origins?.get(line.trim()));
        const commit =
          written.every((origin) => origin !== undefined) &&
          written.sort((a, b) => b.time - a.time)[0]?.commit;
        const own = all.filter(({ line }) => statement.first <= line && line <= statement.last);
        // A symbol says which part of its file the passage is about.
        const narrowest = own.filter(
          ({ path, name }) => name || !own.some((other) => other.name && other.path === path),
        );
        const distinct = new Map(
          narrowest.map((reference) => [`${reference.path}\0${reference.name}`, reference]),
        );
        return commit
          ? [...distinct.values()].map((reference) => ({
              statement,
              commit,
              reference,
              blob: `${commit}:${reference.path}`,
            }))
          : [];
      });
    const [olds, nows] = await Promise.all([
      history.readOld([...new Set(named.map(({ blob }) => blob))].filter((blob) => !blob.includes('\n'))),
      tree.read([...new Set(named.map(({ reference }) => reference.path))]),
    ]);
    for (const { statement, commit, reference, blob } of named) {
      const { path, name } = reference;
      const key = `${blob}\0${name}`;
      if (!known.has(key))
        known.set(key, differenceOf(textOf(olds.get(blob)), textOf(nows.get(path)), reference));
      const difference = known.get(key);
      if (!difference) continue;
      const excerpt = excerptOf(difference, statement.text.replaceAll(path, ''));
      const change = {
        path,
        ...(name && { name }),
        since: commit.slice(0, 8),
        hash: difference.hash,
        ...excerpt,
      };
      addTo(changes, statement, change);
    }
  }
  return changes;
}
