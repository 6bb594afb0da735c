import { isTestFile, withoutTestAffix } from '../../conventions/tests.ts';
import { folderOf, nameOf } from '../../core/paths.ts';
import type { DeclaredName, FileOutline } from '../outline/index.ts';

/** A file of this name stands for its folder. */
const FOLDER_FILE = /^(?:index|__init__|mod|lib|main|tests?)$/;
const PLAIN_FOLDER = /^(?:src|lib|_*tests?_*|testing)$/;

function stemOf(path: string): string {
  return nameOf(path).replace(/(?<=.)(?:\.d)?\.\w+$/, '');
}

/** The word that a file is named after. */
export function subjectOf(path: string): string {
  const stem = withoutTestAffix(stemOf(path));
  const folder = folderOf(path)
    .split('/')
    .findLast((name) => !PLAIN_FOLDER.test(name));
  return (FOLDER_FILE.test(stem) && folder) || stem;
}

/** What other files may rely on. A test is no such name. */
export function publicNames(path: string, { declarations, reexports }: FileOutline): Set<string> {
  if (isTestFile(path)) return new Set();
  const names = declarations.filter(({ isPublic }) => isPublic).map(({ name }) => name);
  return new Set([...names, ...reexports]);
}

export function squashed(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
    .replace(/s$/, '');
}

/** Names that serve another declaration. */
const AUXILIARY = /(?:Options?|Props|Params|Error|Args|Result)$|^init$/;

/** The score of a declaration whose name is like its file's. */
const MAIN = 1;
/** One that makes up this much of the file's public code scores the same, whatever its name. */
const MAIN_SHARE = 0.4;
/** One that makes up this much speaks for the whole file. */
const WHOLE_SHARE = 0.6;

/** With a smaller share of the code, public values are not what a file is about. */
const LEAST_OFFERED = 0.1;
/** From this score up, a declaration says something of the file, though not all. */
const LEADING = 0.4;
/** Among so few, any function or type does. */
const FEW = 6;

/** How surely a declaration is what its file is about. */
function prominence(
  { name, kind, isDefault, size }: DeclaredName,
  subject: string,
  totalSize: number,
): number {
  const own = squashed(name);
  const share = size / Math.max(totalSize, 1) / MAIN_SHARE;
  if (isDefault || own === subject) return 4 * MAIN + share;
  if (AUXILIARY.test(name)) return Math.min(share, MAIN) / 2;
  const [shorter, longer] = own.length < subject.length ? [own, subject] : [subject, own];
  const isRelated =
    kind !== 'value' && shorter.length > 2 && (longer.startsWith(shorter) || longer.endsWith(shorter));
  return (isRelated ? MAIN : 0) + share;
}

/** The file's own public declarations, the most telling first. `main` is the one that the file exists for, and `leading` a large part of it. Both are documented. */
export function rankDeclarations(
  path: string,
  outline: FileOutline,
): { ranked: DeclaredName[]; main?: DeclaredName; leading?: DeclaredName } {
  const subject = squashed(subjectOf(path));
  const own = outline.declarations.filter(({ isMember, addedTo }) => !isMember || addedTo);
  const sizeOf = (some: readonly DeclaredName[]): number => some.reduce((sum, { size }) => sum + size, 0);
  const offered = own.filter(({ isPublic, isMember }) => isPublic && !isMember);
  // A stray constant may be all that is public of a file that its package uses from within.
  const isOffered =
    offered.some(({ kind }) => kind !== 'value') || sizeOf(offered) > sizeOf(own) * LEAST_OFFERED;
  const exported = isOffered || offered.length === own.length ? offered : own;
  const totalSize = sizeOf(exported);
  const scored = exported
    .map((declaration) => ({ declaration, score: prominence(declaration, subject, totalSize) }))
    .sort((a, b) => b.score - a.score);
  // A constant is credited with any loose code below it, and options only serve something else.
  const maySpeak = ({ name, kind }: DeclaredName): boolean =>
    scored.length === 1 || squashed(name).includes(subject) || (kind !== 'value' && !AUXILIARY.test(name));
  const isWholeFile = (declaration: DeclaredName): boolean =>
    declaration.isDefault ||
    squashed(declaration.name) === subject ||
    (declaration.size >= WHOLE_SHARE * totalSize && maySpeak(declaration));
  const main = scored.find(({ declaration }) => declaration.doc && isWholeFile(declaration));
  const leading = scored
    .slice(0, 3)
    .find(
      ({ declaration, score }) =>
        declaration.doc &&
        maySpeak(declaration) &&
        (score >= LEADING || (scored.length <= FEW && declaration.kind !== 'value')),
    );
  return {
    ranked: scored.map(({ declaration }) => declaration),
    main: main?.declaration,
    leading: leading?.declaration,
  };
}
