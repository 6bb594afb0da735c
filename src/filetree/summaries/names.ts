import { isTestFile, withoutTestAffix } from '../../conventions/tests.ts';
import { folderOf, nameOf } from '../../core/paths.ts';
import type { DeclaredName, FileOutline } from '../outline/index.ts';

const TEST_NAME = /^(?:[Tt]est|Benchmark|Fuzz|Example|should)/;
/** A file of this name stands for its folder. */
const FOLDER_FILE = /^(?:index|__init__|mod|lib|main)$/;

function stemOf(path: string): string {
  return nameOf(path).replace(/(?<=.)(?:\.d)?\.\w+$/, '');
}

/** The word that a file is named after. */
export function subjectOf(path: string): string {
  const stem = withoutTestAffix(stemOf(path));
  return (FOLDER_FILE.test(stem) && nameOf(folderOf(path))) || stem;
}

/** What other files may rely on. A test is no such name. */
export function publicNames(path: string, { declarations, reexports }: FileOutline): Set<string> {
  if (isTestFile(path)) return new Set();
  const names = declarations.filter(({ isPublic }) => isPublic).map(({ name }) => name);
  return new Set([...names, ...reexports]);
}

export function testNames({ declarations }: FileOutline): string[] {
  return declarations
    .filter(({ name, isMember }) => !isMember && TEST_NAME.test(name))
    .map(({ name }) => name);
}

export function squashed(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
    .replace(/s$/, '');
}

/** Names that serve another declaration. */
const AUXILIARY = /(?:Options?|Props|Params|Error|Args|Result)$|^init$/;

/** A declaration speaks for its file from this score up. */
const MAIN = 1;
/** So does one that makes up this much of the file's public code, whatever its name. */
const MAIN_SHARE = 0.4;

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

/** The file's own public declarations, the most telling first. `main` is the one that the file exists for. */
export function rankDeclarations(
  path: string,
  outline: FileOutline,
): { ranked: DeclaredName[]; main?: DeclaredName } {
  const subject = squashed(subjectOf(path));
  const own = outline.declarations.filter(({ isMember }) => !isMember);
  const exported = own.some(({ isPublic }) => isPublic) ? own.filter(({ isPublic }) => isPublic) : own;
  const totalSize = exported.reduce((sum, { size }) => sum + size, 0);
  const scored = exported
    .map((declaration) => ({ declaration, score: prominence(declaration, subject, totalSize) }))
    .sort((a, b) => b.score - a.score);
  const main = scored.find(({ declaration, score }) => declaration.doc && score >= MAIN);
  return { ranked: scored.map(({ declaration }) => declaration), main: main?.declaration };
}
