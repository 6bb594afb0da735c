import { isDeepStrictEqual } from 'node:util';
import { JOBS } from '../core/jobs.ts';
import type { Settings } from '../core/settings-schema.ts';
import { SETTINGS_FILE } from '../core/settings.ts';
import { CONFIG_FILE } from '../filetree/config.ts';
import { JsonFile } from '../install/json-file.ts';
import type { Step } from '../install/step.ts';
import type { InstallTarget } from '../install/targets.ts';
import { TRANSFORMS } from '../instructions/format/style.ts';
import { chosenTargets, type InitChoices } from './choices.ts';
import type { ProjectSurvey } from './survey.ts';

/** By dotted key. Undefined takes a key out. */
type Values = Record<string, unknown>;

function valuesStep(path: string, values: Values): Step {
  return {
    path,
    edit(content) {
      const file = new JsonFile(path, content);
      const untouched = file.text;
      // Each new key goes in first, so the last is added first.
      for (const [name, value] of Object.entries(values).toReversed()) {
        const key = name.split('.');
        const present = file.get(key);
        if (isDeepStrictEqual(present, value)) continue;
        if (value === undefined) file.remove(key);
        else if (present === undefined) file.add(key, value);
        else file.replace(key, value);
      }
      return file.text === untouched ? content : file.text;
    },
  };
}

/** The user's own choice of the other transforms stays. */
function transformsFor(blankLines: boolean, { rules }: Settings): string[] {
  const present = rules?.only ?? TRANSFORMS;
  if (present.includes('space') === blankLines) return [...present];
  return blankLines ? [...present, 'space'] : present.filter((name) => name !== 'space');
}

/** An answer is written down even where it is the default, so that the next `init` suggests it again. */
export function settingsSteps(choices: InitChoices, found: ProjectSurvey, settings: Settings): Step[] {
  const { jobs, hooks, proofs, blankLines } = choices;
  const offered: InstallTarget[] = [...found.agents, 'git-hook'];
  const skip = offered.filter((target) => !chosenTargets(choices).includes(target));
  return [
    valuesStep(SETTINGS_FILE, {
      jobs: JOBS.filter((job) => jobs.includes(job)),
      'rules.only': transformsFor(blankLines, settings),
      'deslop.verify': proofs ? 'proof' : 'test',
      'hooks.stop': hooks.includes('stop'),
      'hooks.feedback': hooks.includes('feedback') || undefined,
      'init.skip': skip.length > 0 ? skip : undefined,
    }),
    valuesStep(CONFIG_FILE, { commit_guard: hooks.includes('guard') || undefined }),
  ];
}

export function settingsRemovalSteps({ rules }: Settings): Step[] {
  const isOurs = TRANSFORMS.every((name) => name === 'space' || rules?.only?.includes(name));
  const keys = ['jobs', ...(isOurs ? ['rules.only'] : []), 'deslop.verify', 'hooks', 'init'];
  return [
    valuesStep(SETTINGS_FILE, Object.fromEntries(keys.map((key) => [key, undefined]))),
    valuesStep(CONFIG_FILE, { commit_guard: undefined }),
  ];
}
