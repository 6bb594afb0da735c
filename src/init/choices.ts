import { JOBS, type Job } from '../core/jobs.ts';
import type { Settings } from '../core/settings-schema.ts';
import type { AgentName, InstallTarget } from '../install/targets.ts';
import type { ProjectSurvey } from './survey.ts';

/** `commit` is the git hook. Agents run the others: at the end of a turn, before a commit, and after an edit. */
export type Hook = 'commit' | 'stop' | 'guard' | 'feedback';

export interface InitChoices {
  jobs: Job[];
  agents: AgentName[];
  hooks: Hook[];
  /** A code edit that is proved equivalent needs no test. */
  proofs: boolean;
  /** `rules format` puts blank lines between bullets. */
  blankLines: boolean;
}

export const NOTHING: InitChoices = { jobs: [], agents: [], hooks: [], proofs: false, blankLines: false };

/** Beyond this, a manifest is a decision for the team, and no default. */
const MOST_FILES_FOR_A_MANIFEST = 5000;

/** What the settings say already and, where they are silent, what suits this repository. */
export function suggestChoices(found: ProjectSurvey, settings: Settings): InitChoices {
  const isWanted = (target: InstallTarget): boolean =>
    found.installed.includes(target) || !settings.init?.skip?.includes(target);
  const suitsManifest = found.filetree.exists || found.filetree.files <= MOST_FILES_FOR_A_MANIFEST;
  const hooks: Record<Hook, boolean> = {
    commit: isWanted('git-hook'),
    stop: settings.hooks?.stop ?? true,
    guard: found.filetree.guarded,
    feedback: settings.hooks?.feedback ?? false,
  };
  return {
    jobs: settings.jobs ?? JOBS.filter((job) => job !== 'filetree' || suitsManifest),
    agents: found.agents.filter(isWanted),
    hooks: (Object.keys(hooks) as Hook[]).filter((hook) => hooks[hook]),
    proofs: settings.deslop?.verify !== 'test',
    blankLines: settings.rules?.only?.includes('space') ?? found.rules.spacesBullets,
  };
}

export function chosenTargets({ agents, hooks }: InitChoices): InstallTarget[] {
  return hooks.includes('commit') ? [...agents, 'git-hook'] : agents;
}
