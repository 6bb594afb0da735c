import type { OtherFiles } from '../rule.ts';
import { isSecret, type Target } from '../scope/targets.ts';
import { fingerprintAt, stemKey, stemsOf } from './keys.ts';
import { lexedBeside, LexedFile, type NamedFunction } from './lexed-file.ts';
import { hashOf, lexerFor, LITERAL } from './tokens.ts';

export interface SimilarFunction {
  /** The name of the new function that it resembles. */
  to: string;
  name: string;
  path: string;
  line: number;
  /** Its first line. */
  head: string;
}

const MOST_FILES_PER_KEY = 60;
const FILES_READ = 6;
const MOST_NAMED = 2;
const LEAST_LIKENESS = 0.4;
const HEAD_CHARACTERS = 120;

/** Three views of a function: what it is called, what it speaks of, and how it is built. */
type Profile = [name: Set<string>, vocabulary: Set<string>, shapes: Set<number>];

const profiles = new WeakMap<NamedFunction, Profile>();

function profileOf(file: LexedFile, routine: NamedFunction): Profile {
  const known = profiles.get(routine);
  if (known) return known;
  const { texts, shapes } = file.tokens;
  const { from, to } = file.rangeOf(routine);
  const profile: Profile = [new Set(stemsOf(routine.name)), new Set(), new Set()];
  for (let at = from; at < to; at++) {
    const text = texts[at] ?? '';
    if (shapes[at] === LITERAL) profile[1].add(text.replace(/['"`]/g, ''));
    else if (file.lexer.isName(text)) for (const stem of stemsOf(text)) profile[1].add(stem);
    if (at + 3 <= to)
      profile[2].add(shapes.slice(at, at + 3).reduce((hash, shape) => Math.imul(hash, 31) + shape));
  }
  profiles.set(routine, profile);
  return profile;
}

/** The mean, over the views, of the share that the two have in common. */
function likenessOf(one: Profile, other: Profile): number {
  const shares = one.map((ours: Set<unknown>, view) => {
    const theirs = other[view] as Set<unknown>;
    return (2 * [...ours].filter((item) => theirs.has(item)).length) / (ours.size + theirs.size || 1);
  });
  return shares.reduce((sum, share) => sum + share) / shares.length;
}

/** The files that share the most, and the rarest, of the function's name, statements and words. */
async function likelyFiles(own: LexedFile, routine: NamedFunction, others: OtherFiles): Promise<string[]> {
  const { from, to } = own.rangeOf(routine);
  const { texts, openers } = own.tokens;
  const weights = new Map<number, number>([
    ...texts.slice(from, to).flatMap((text) => (own.lexer.isName(text) ? [[hashOf(text), 1] as const] : [])),
    ...openers.flatMap((at) => (at >= from && at < to ? [[fingerprintAt(own.tokens, at), 2] as const] : [])),
    ...stemsOf(routine.name).map((stem) => [stemKey(stem), 4] as const),
  ]);
  const holders = await others.codeWith([...weights.keys()], MOST_FILES_PER_KEY, own.path);
  const scores = new Map<string, number>();
  [...weights.values()].forEach((weight, at) => {
    const paths = holders[at] ?? [];
    for (const path of paths)
      scores.set(path, (scores.get(path) ?? 0) + weight * Math.log((2 * MOST_FILES_PER_KEY) / paths.length));
  });
  return [...scores].sort((a, b) => b[1] - a[1]).map(([path]) => path);
}

async function filesToCompare(
  own: LexedFile,
  routine: NamedFunction,
  others: OtherFiles,
): Promise<LexedFile[]> {
  const files = [own];
  for (const path of await likelyFiles(own, routine, others)) {
    const file = (await others.mayHoldOriginal(path, own.path)) && (await lexedBeside(own, others, path));
    if (file && !isSecret(file) && files.push(file) > FILES_READ) break;
  }
  return files;
}

/** By the line of each new function, the existing ones that are most like it. A judge may find that one does its job. */
export async function similarFunctions(
  target: Target,
  others: OtherFiles,
): Promise<Map<number, SimilarFunction[]>> {
  const found = new Map<number, SimilarFunction[]>();
  const lexer = await lexerFor(target.path);
  if (!lexer) return found;
  const own = new LexedFile(target.path, target.text, lexer);
  const isNew = (file: LexedFile, { start }: NamedFunction): boolean =>
    others.isNewLine(file.path, file.lines.lineAt(start));
  for (const routine of own.functions) {
    if (!isNew(own, routine) || own.isInTests(routine.start)) continue;
    const profile = profileOf(own, routine);
    const similar = (await filesToCompare(own, routine, others))
      .flatMap((file) =>
        file.functions
          .filter((other) => !isNew(file, other) && !file.isInTests(other.start))
          .map((other) => ({ file, other, likeness: likenessOf(profile, profileOf(file, other)) })),
      )
      .filter(({ likeness }) => likeness >= LEAST_LIKENESS)
      .sort((a, b) => b.likeness - a.likeness)
      .slice(0, MOST_NAMED)
      .map(({ file: { path, lines }, other: { name, start } }) => {
        const line = lines.lineAt(start);
        return {
          to: routine.name,
          name,
          path,
          line,
          head: lines.textOf(line).trim().slice(0, HEAD_CHARACTERS),
        };
      });
    if (similar.length > 0) found.set(own.lines.lineAt(routine.start), similar);
  }
  return found;
}
