import { folderOf, nameOf } from '../../core/paths.ts';
import type { Declaration, Outline } from '../../syntax/outline/index.ts';

const TEST_AFFIX = /^test[_-]|[._-](?:test|spec|tests)$|(?<=[a-z])(?:Tests?|Spec)$/;
const TEST_NAME = /^(?:[Tt]est|Benchmark|Fuzz|Example|should)/;
/** A file of this name stands for its folder. */
const FOLDER_FILE = /^(?:index|__init__|mod|lib|main)$/;

function stemOf(path: string): string {
  return nameOf(path).replace(/(?<=.)(?:\.d)?\.\w+$/, '');
}

export function isTestFile(path: string): boolean {
  return (
    /\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|cs|rb|php|swift|c|cc|cpp|exs|dart|scala|sh)$/.test(path) &&
    TEST_AFFIX.test(stemOf(path))
  );
}

/** The word that a file is named after. */
export function subjectOf(path: string): string {
  const stem = stemOf(path).replace(TEST_AFFIX, '');
  return (FOLDER_FILE.test(stem) && nameOf(folderOf(path))) || stem;
}

/** What other files may rely on. A test is no such name. */
export function publicNames(path: string, { declarations, reexports }: Outline): Set<string> {
  if (isTestFile(path)) return new Set();
  const names = declarations.filter(({ isPublic }) => isPublic).map(({ name }) => name);
  return new Set([...names, ...reexports]);
}

export function testNames({ declarations }: Outline): string[] {
  return declarations
    .filter(({ name, isMember }) => !isMember && TEST_NAME.test(name))
    .map(({ name }) => name);
}

function squashed(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
    .replace(/s$/, '');
}

const KIND_RANK = { function: 2, type: 2, value: 0 };

/** How surely a declaration is what its file is about. From `MAIN` up, it speaks for the file. */
function prominence({ name, kind, isDefault }: Declaration, subject: string): number {
  const own = squashed(name);
  if (isDefault) return 30;
  if (own === subject) return 20 + KIND_RANK[kind];
  const isAuxiliary = kind === 'value' || /(?:Options?|Config|Props|Params|Error|Args|Result)$/.test(name);
  const isRelated =
    Math.min(own.length, subject.length) > 2 && (own.includes(subject) || subject.includes(own));
  return (isRelated && !isAuxiliary ? MAIN : 0) + (isAuxiliary ? 0 : KIND_RANK[kind]);
}

const MAIN = 10;

/** The file's own public declarations, the most telling first. `main` is the one that the file exists for. */
export function rankDeclarations(
  path: string,
  outline: Outline,
): { ranked: Declaration[]; main?: Declaration } {
  const subject = squashed(subjectOf(path));
  const own = outline.declarations.filter(({ isMember }) => !isMember);
  const exported = own.filter(({ isPublic }) => isPublic);
  const scored = (exported.length > 0 ? exported : own)
    .map((declaration) => ({ declaration, score: prominence(declaration, subject) }))
    .sort((a, b) => b.score - a.score);
  const central = scored.filter(({ score }) => score > 0);
  const candidates = central.length > 0 ? central : scored;
  const main = candidates.find(
    ({ declaration, score }) => declaration.doc && (score >= MAIN || candidates.length <= 2),
  );
  return { ranked: scored.map(({ declaration }) => declaration), main: main?.declaration };
}
