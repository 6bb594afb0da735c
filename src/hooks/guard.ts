import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { RunContext } from '../core/context.ts';
import type { Diagnostic } from '../core/diagnostics.ts';
import { isInside } from '../core/paths.ts';
import { loadFiletreeConfig } from '../filetree/config.ts';
import { lintFiletree } from '../filetree/lint.ts';
import { findRepository, type Repository } from '../git/repository.ts';
import { tryGit } from '../git/run.ts';
import { withScratchIndex } from '../workspace/scratch-index.ts';
import { effectsOf, type Effect } from './command-line.ts';
import { listForAgent } from './wording.ts';

/** What will be in the index when the commit runs, as far as can be told beforehand. */
type Forecast =
  | { kind: 'staged'; steps: { folder: string; args: string[] }[] }
  /** The line itself updates the manifest and stages it. */
  | { kind: 'refreshed' }
  | { kind: 'unforeseeable'; because: string };

function realPlace(place: string): string {
  const isReal = existsSync(place) || dirname(place) === place;
  return isReal ? realpathSync(place) : join(realPlace(dirname(place)), basename(place));
}

async function concerns({ root, env }: Repository, effect: Effect): Promise<boolean> {
  if (effect.kind === 'git') {
    const { folder } = effect;
    return !!folder && existsSync(folder) && (await findRepository({ cwd: folder, env }))?.root === root;
  }
  const place = effect.place && realPlace(effect.place);
  return !!place && isInside(root, place) && !isInside(join(root, '.git'), place);
}

async function forecast(repository: Repository, effects: readonly Effect[]): Promise<Forecast> {
  const steps: { folder: string; args: string[] }[] = [];
  let settled: Forecast | undefined;
  // An edit matters only once something stages it.
  let unstaged: Forecast | undefined;
  for (const effect of effects) {
    if (!(await concerns(repository, effect))) continue;
    const unforeseeable = { kind: 'unforeseeable', because: effect.name } as const;
    if (effect.kind !== 'git') unstaged = effect.kind === 'edit' ? unforeseeable : { kind: 'refreshed' };
    else if (!effect.stages) settled = unforeseeable;
    else if (effect.stages.length > 0) {
      settled = unstaged ?? settled;
      steps.push(...effect.stages.map((args) => ({ folder: effect.folder ?? repository.root, args })));
    }
  }
  return settled ?? { kind: 'staged', steps };
}

async function staleFindings(
  repository: Repository,
  { steps }: Extract<Forecast, { kind: 'staged' }>,
): Promise<Diagnostic[]> {
  const lint = async ({ root, env }: Repository): Promise<Diagnostic[]> =>
    (await lintFiletree({ cwd: root, env }, { staged: true })).findings.filter(
      ({ severity }) => severity === 'error',
    );
  if (steps.length === 0) return lint(repository);
  return withScratchIndex(repository, async (scratch) => {
    // A step that fails here fails for the agent too, and git then says why.
    for (const { folder, args } of steps)
      await tryGit({ ...scratch, root: folder }, ['--no-literal-pathspecs', ...args]);
    return lint(scratch);
  });
}

async function objectionTo(context: RunContext, effects: readonly Effect[]): Promise<string | undefined> {
  const repository = await findRepository(context);
  if (!repository) return undefined;
  const { commit_guard, manifest_path } = await loadFiletreeConfig(repository.root, context);
  if (!commit_guard) return undefined;
  const expected = await forecast(repository, effects);
  if (expected.kind === 'refreshed') return undefined;
  if (expected.kind === 'unforeseeable') {
    return `${manifest_path} cannot be checked for this commit, because what it will hold depends on \`${expected.because}\` in the same command. Nothing was run. Make and stage the changes first, then run \`git commit\` as a command of its own.`;
  }
  const findings = await staleFindings(repository, expected);
  if (findings.length === 0) return undefined;
  return [
    `This commit would leave ${manifest_path} out of date, and .filetree.json sets commit_guard. Nothing was run.`,
    ...listForAgent(findings.map(({ path, message }) => (path ? `${path}: ${message}` : message))),
    ...new Set(findings.flatMap(({ remedy }) => remedy ?? [])),
  ].join('\n');
}

/** Why a command line must not run, if it makes a commit whose manifest is stale. Each repository's own settings decide. */
export async function guardCommit(context: RunContext, line: string): Promise<string | undefined> {
  const effects = await effectsOf(line, context.cwd);
  for (const [at, effect] of effects.entries()) {
    if (effect.kind !== 'git' || !effect.commits || !effect.folder || !existsSync(effect.folder)) continue;
    const objection = await objectionTo({ ...context, cwd: effect.folder }, effects.slice(0, at + 1));
    if (objection) return objection;
  }
  return undefined;
}
