import type { RunContext } from '../core/context.ts';
import { isBlocked, WellkeptError, type Blocked } from '../core/errors.ts';
import type { Settings } from '../core/settings-schema.ts';
import { loadSettings } from '../core/settings.ts';
import { manifestChanges } from '../filetree/init.ts';
import { openRepository, type Repository } from '../git/repository.ts';
import { AGENTS } from '../install/agents.ts';
import { changesOf, describeChange, planTarget, type InstalledFile } from '../install/plan.ts';
import { TARGETS, type InstallTarget } from '../install/targets.ts';
import { warnIfInterrupted } from '../workspace/interrupted.ts';
import { resolveTarget, sameContent, type FileChange } from '../workspace/target.ts';
import { recoverFirst, withTransaction } from '../workspace/workspace.ts';
import { chosenTargets, NOTHING, suggestChoices, type InitChoices } from './choices.ts';
import { settingsRemovalSteps, settingsSteps } from './settings.ts';
import { survey, type ProjectSurvey } from './survey.ts';

export type { InitChoices } from './choices.ts';

export interface ProjectInitOptions {
  /** What is left out gets the answer that suits the repository. */
  choices?: Partial<InitChoices>;
  /** Take out the agents' files, the hooks and the answers. The manifest stays. */
  remove?: boolean;
  /** Only say what would change. */
  preview?: boolean;
}

export interface InitReport {
  status: 'SUCCESS' | 'PREVIEW' | 'NO_CHANGES';
  found: ProjectSurvey;
  choices: InitChoices;
  files: InstalledFile[];
  /** What the hosts still need from the user. */
  nextSteps: string[];
  notes: string[];
}

/** A repository as it was found, from which any number of previews and one write can be made. */
export interface Starting {
  repository: Repository;
  settings: Settings;
  found: ProjectSurvey;
  suggested: InitChoices;
}

export async function startInit(context: RunContext, mayWrite: boolean): Promise<Starting | Blocked> {
  const repository = await openRepository(context);
  const unrecovered = await (mayWrite ? recoverFirst : warnIfInterrupted)(repository, context);
  if (unrecovered) return unrecovered;
  const settings = await loadSettings(repository.root);
  const found = await survey(repository, context);
  return { repository, settings, found, suggested: suggestChoices(found, settings) };
}

interface TargetsPlan extends Pick<InitReport, 'nextSteps' | 'notes'> {
  changes: FileChange[];
}

/** One target that cannot be set up does not hold up the others. */
async function planTargets(
  { repository, found }: Starting,
  wanted: readonly InstallTarget[],
): Promise<TargetsPlan> {
  const plan: TargetsPlan = { changes: [], nextSteps: [], notes: [] };
  for (const target of TARGETS) {
    const remove = !wanted.includes(target);
    if (remove && !found.installed.includes(target)) continue;
    try {
      const { changes, notes } = await planTarget(repository, target, remove);
      // A sandbox protects the git folder and the hosts' own, and `resolveTarget` refuses those.
      for (const change of changes) resolveTarget(repository.root, change);
      plan.changes.push(...changes);
      plan.notes.push(...notes.filter((note) => !plan.notes.includes(note)));
      if (!remove && target !== 'git-hook') plan.nextSteps.push(AGENTS[target].lastStep);
    } catch (error) {
      if (!(error instanceof WellkeptError)) throw error;
      plan.notes.push(`${target} was left out. ${error.message} ${error.remedy}`);
    }
  }
  return plan;
}

export async function finishInit(
  starting: Starting,
  context: RunContext,
  { choices: given, remove = false, preview = false }: ProjectInitOptions,
): Promise<InitReport | Blocked> {
  const { repository, settings, found, suggested } = starting;
  const choices = remove ? NOTHING : { ...suggested, ...given };
  const { changes, nextSteps, notes } = await planTargets(starting, chosenTargets(choices));
  const steps = remove ? settingsRemovalSteps(settings) : settingsSteps(choices, found, settings);
  const setUp = [...changesOf(repository.root, steps), ...changes];
  if (remove && found.filetree.exists)
    notes.push(`${found.filetree.path} stays, since it may hold summaries that you have reviewed.`);

  const manifest = async (): Promise<FileChange[]> =>
    choices.jobs.includes('filetree')
      ? manifestChanges(repository, context, { wire: !found.filetree.exists })
      : [];
  const report = (status: InitReport['status'], ofManifest: readonly FileChange[]): InitReport => {
    const files = [...setUp, ...ofManifest]
      .filter(({ before, after }) => !sameContent(before, after))
      .map((change) => describeChange(repository.root, change));
    return { status: files.length > 0 ? status : 'NO_CHANGES', found, choices, files, nextSteps, notes };
  };
  if (preview) return report('PREVIEW', await manifest());

  return withTransaction(repository, context, { label: remove ? 'init --remove' : 'init' }, async (write) => {
    const refusal = write.put(setUp);
    if (refusal) return refusal;
    // Only now, so that the manifest lists the new files too and the next commit passes.
    const ofManifest = await manifest();
    const secondRefusal = write.put(ofManifest) ?? (await write.confirmNotInterrupted());
    if (secondRefusal) return secondRefusal;
    write.commit();
    return report('SUCCESS', ofManifest);
  });
}

/** Sets up the jobs, the agents and the hooks as one write, which `undo` takes back. It can be run again. */
export async function init(
  context: RunContext,
  options: ProjectInitOptions = {},
): Promise<InitReport | Blocked> {
  const starting = await startInit(context, !options.preview);
  return isBlocked(starting) ? starting : finishInit(starting, context, options);
}
