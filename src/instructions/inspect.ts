import { comparePaths } from '../core/paths.ts';
import { CHECKS } from './checks/index.ts';
import { ALL_INSTRUCTIONS, discover } from './files/discover.ts';
import type { Project } from './files/project.ts';
import { readInstructions } from './files/read.ts';
import { listWorktreeChanges, worktreeOf } from './files/worktree.ts';
import type { Check, Inspection, Problem } from './inspection.ts';
import { History } from './references/history.ts';

export interface CheckedProblem extends Problem {
  check: Check;
}

/** The instructions on disk that lie in `scope`, as `resolveScope` gave it, with all that checks need. */
export async function openWorktree(project: Project, scope: readonly string[]): Promise<Inspection> {
  const { repository } = project;
  const [tree, found] = await Promise.all([worktreeOf(project), discover(project, scope, ALL_INSTRUCTIONS)]);
  const history =
    repository &&
    new History(repository, { from: repository.headTree, list: () => listWorktreeChanges(repository) });
  return { repository, tree, history, ...(await readInstructions(tree, found)) };
}

/** Runs the checks. The problems are sorted by place. */
export async function inspect(inspection: Inspection, checks = CHECKS): Promise<CheckedProblem[]> {
  const results = await Promise.all(
    checks.map(async (check) => (await check.run(inspection)).map((problem) => ({ ...problem, check }))),
  );
  return results.flat().sort((a, b) => comparePaths(a.path, b.path) || a.line - b.line);
}

/** Each problem once for a line, however often the line names it. */
export function oncePerLine(problems: readonly CheckedProblem[]): CheckedProblem[] {
  const keyOf = ({ path, line, check, noteAs, subject }: CheckedProblem): string =>
    [path, line, check.name, noteAs, subject].join('\0');
  return [...new Map(problems.map((problem) => [keyOf(problem), problem])).values()];
}

export function whatIsUnchecked({ repository, history }: Inspection): string[] {
  if (!repository)
    return ['There is no git history here, so removed paths, symbols and commands could not be checked.'];
  if (history?.isPartial)
    return [
      'This partial clone lacks old files, so a stale path, symbol or command may be missed, or a moved one called deleted.',
    ];
  const shallow =
    'This is a shallow clone, so paths, symbols and commands that were removed before its first commit could not be checked. Run `git fetch --unshallow` to check them.';
  return repository.isShallow ? [shallow] : [];
}
