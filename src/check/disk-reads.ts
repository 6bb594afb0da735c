// For the executable alone, since it replaces functions of `node:fs` for the whole process. Watching there, and not
// at each caller, also covers the libraries that read files, and any rule that is added later.
import fs, { type Dirent, type Stats } from 'node:fs';
import { errorCode } from '../core/errors.ts';
import { sha256 } from '../core/hash.ts';

const kindOf = (entry: Stats | Dirent): string =>
  [entry.isFile(), entry.isDirectory(), entry.isSymbolicLink()].join();

function describeStats(stats: Stats | undefined): string {
  if (!stats) return '';
  // A folder's time and size change with each entry, and its entries are asked for separately.
  return [stats.mode, stats.uid, ...(stats.isDirectory() ? [] : [stats.size, stats.mtimeMs])].join();
}

/** For each function that asks the disk something, the part of its answer that a caller can depend on. */
const ANSWERS = {
  accessSync: String,
  existsSync: String,
  lstatSync: describeStats,
  statSync: describeStats,
  readFileSync: sha256,
  readlinkSync: sha256,
  realpathSync: sha256,
  native: sha256,
  readdirSync: (entries: (string | Buffer | Dirent)[]) =>
    sha256(
      entries.map((entry) => (entry instanceof fs.Dirent ? entry.name + kindOf(entry) : entry)).join('/'),
    ),
};

type Question = keyof typeof ANSWERS;
type Method = (...args: unknown[]) => unknown;
type Watched = Question | 'openSync';

function ownerOf(name: Watched): Record<Watched, Method> {
  return (name === 'native' ? fs.realpathSync : fs) as unknown as Record<Watched, Method>;
}

export type DiskRead = [question: Question, args: unknown[], answer: string];

function answerOf(question: Question, value: unknown): string {
  return (ANSWERS[question] as (value: unknown) => string)(value);
}

export function stillHolds([question, args, answer]: DiskRead): boolean {
  try {
    return answerOf(question, ownerOf(question)[question](...args)) === answer;
  } catch (error) {
    return errorCode(error) === answer;
  }
}

/** Runs `work` and notes what it learns from the disk. `reads` is undefined if it read in a way that cannot be repeated. */
export async function watchDisk<Result>(
  isIrrelevant: (path: string) => boolean,
  work: () => Promise<Result>,
): Promise<{ result: Result; reads: DiskRead[] | undefined }> {
  const reads = new Map<string, DiskRead>();
  let isRepeatable = true;
  let isBusy = false;
  const watch = (name: Watched, original: Method, args: unknown[]): unknown => {
    // Node's functions call each other, and a write opens its file too.
    if (isBusy || isIrrelevant(String(args[0])) || (name === 'openSync' && /^[wa]/.test(String(args[1]))))
      return original(...args);
    if (name === 'openSync' || typeof args[0] !== 'string') {
      isRepeatable = false;
      return original(...args);
    }
    const note = (answer: string): unknown =>
      reads.set(JSON.stringify([name, args, answer]), [name, args, answer]);
    isBusy = true;
    try {
      const value = original(...args);
      note(answerOf(name, value));
      return value;
    } catch (error) {
      note(errorCode(error) ?? 'unknown');
      throw error;
    } finally {
      isBusy = false;
    }
  };
  const names = [...(Object.keys(ANSWERS) as Question[]), 'openSync' as const];
  const originals = names.map((name) => [name, ownerOf(name)[name]] as const);
  for (const [name, original] of originals)
    ownerOf(name)[name] = Object.assign((...args: unknown[]) => watch(name, original, args), original);
  try {
    const result = await work();
    return { result, reads: isRepeatable ? [...reads.values()] : undefined };
  } finally {
    for (const [name, original] of originals) ownerOf(name)[name] = original;
  }
}
