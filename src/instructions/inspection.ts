import type { Edit } from '../core/edits.ts';
import type { ChangedFile } from '../git/diff.ts';
import { isRegularFile } from '../git/listing.ts';
import type { Repository } from '../git/repository.ts';
import { gitFailure, joinNul, splitNul, tryGit } from '../git/run.ts';
import type { Instructions } from './files/read.ts';
import type { History } from './references/history.ts';
import type { Tree } from './files/tree.ts';

/** What every check gets. */
export interface Inspection extends Instructions {
  repository: Repository | undefined;
  tree: Tree;
  /** Undefined outside a repository. */
  history: History | undefined;
}

export interface Problem {
  path: string;
  line: number;
  message: string;
  /** What it is about. This tells the same problem in another version of the file. */
  subject: string;
  /** Worth saying, and no reason to fail. It is reported under this rule id. */
  noteAs?: string;
  /** What happened to the project, in the same words for all the problems that it brought. */
  cause?: string;
  /** Set when the change under way took away what the instruction names. */
  loss?: { name: string; newName: string | undefined };
  /** Writes the new name, where that is certain. */
  edit?: Edit;
}

/** One kind of problem. Each lives in `checks/NAME.ts`, and is listed in `checks/index.ts`. */
export interface Check {
  /** The rule id of its findings. */
  name: string;
  /** What the author must do, as the start of a sentence. */
  remedy: string;
  /** Its findings concern a whole file, and so quote no line. */
  isAboutFile?: boolean;
  /** Whether a change to this file can bring such a problem. A change to an instruction file always can. */
  isBrokenBy(change: ChangedFile): boolean;
  run(inspection: Inspection): Problem[] | Promise<Problem[]>;
}

export const CORRECT_REFERENCE = 'Correct the reference, or put <!-- wellkept-ignore --> above its line';

/** Whether a path is gone after the change: deleted, moved, or turned into a link or a submodule. */
export function removesPath({ path, before, after }: ChangedFile): boolean {
  return !after || !isRegularFile(after.mode) || (before !== undefined && before.path !== path);
}

/** Those that git ignores, as a file or as a folder. Build output and personal files come and go. */
export async function findIgnored(inspection: Inspection, paths: readonly string[]): Promise<Set<string>> {
  const { repository, tree } = inspection;
  const asked = [...new Set(paths)].filter((path) => !tree.has(path));
  if (!repository || asked.length === 0) return new Set();
  const args = ['--no-literal-pathspecs', 'check-ignore', '--no-index', '-z', '--stdin'];
  const result = await tryGit(
    repository,
    args,
    joinNul(asked.flatMap((path) => [`./${path}`, `./${path}/`])),
  );
  // Git stops at a path behind a link. Nothing is sure of that path, so it counts as ignored.
  const [, refused] = /'\.\/(.*?)\/?' is beyond a symbolic link/.exec(result.stderr) ?? [];
  if (refused !== undefined) {
    const others = asked.filter((path) => path !== refused);
    return new Set(
      others.length < asked.length ? [refused, ...(await findIgnored(inspection, others))] : asked,
    );
  }
  if (result.status !== 0 && result.status !== 1) throw gitFailure('check-ignore', result);
  return new Set(splitNul(result.stdout).map((path) => path.slice(2).replace(/\/$/, '')));
}

/** Work that several checks need, done once for each inspection. */
export function shared<Result>(work: (inspection: Inspection) => Result): (inspection: Inspection) => Result {
  const results = new WeakMap<Inspection, Result>();
  return (inspection) => {
    const result = results.get(inspection) ?? work(inspection);
    results.set(inspection, result);
    return result;
  };
}
