import { confirm, isCancel, multiselect } from '@clack/prompts';
import type { Job } from '../../core/jobs.ts';
import type { Hook, InitChoices } from '../../init/choices.ts';
import { AGENTS } from '../../install/agents.ts';
import { AGENT_NAMES } from '../../install/targets.ts';
import { HOOK_NAMES } from './report.ts';

const JOB_LABELS: Record<Job, string> = {
  rules: 'rules: format instruction files, and find what has gone stale in them',
  filetree: 'filetree: keep one line on the purpose of each file',
  deslop: 'deslop: find generated clutter in a change',
};

const HOOK_PURPOSES: Record<Hook, string> = {
  commit: 'check what each commit brings',
  stop: 'tell the agent once of the clutter and broken instructions that its turn brought',
  guard: "stop an agent's commit while the manifest is out of date",
  feedback: 'tell the agent of clutter after each edit',
};

class Cancelled extends Error {}

async function answerOf<T>(prompt: Promise<T>): Promise<Exclude<T, symbol>> {
  const answer = await prompt;
  if (isCancel(answer)) throw new Cancelled();
  return answer as Exclude<T, symbol>;
}

async function pick<T extends string>(
  message: string,
  values: readonly T[],
  labelOf: (value: T) => string,
  initialValues: T[],
): Promise<T[]> {
  const options = values.map((value) => ({ value, label: labelOf(value) }));
  const picked = await answerOf(multiselect<string>({ message, options, initialValues, required: false }));
  return values.filter((value) => picked.includes(value));
}

async function askAll(suggested: InitChoices): Promise<InitChoices> {
  const allJobs = Object.keys(JOB_LABELS) as Job[];
  const jobs = await pick('Which jobs should run?', allJobs, (job) => JOB_LABELS[job], suggested.jobs);
  const agents = await pick(
    'Which agents should get the skills, the hooks and the MCP server?',
    AGENT_NAMES,
    (name) => AGENTS[name].title,
    suggested.agents,
  );
  const hooks = await pick(
    'Which hooks do you want?',
    (Object.keys(HOOK_PURPOSES) as Hook[]).filter((hook) => hook !== 'guard' || jobs.includes('filetree')),
    (hook) => `${HOOK_NAMES[hook]}: ${HOOK_PURPOSES[hook]}`,
    suggested.hooks,
  );
  const ask = async (job: Job, message: string, initialValue: boolean): Promise<boolean> =>
    jobs.includes(job) ? answerOf(confirm({ message, initialValue })) : initialValue;
  const proofs = await ask(
    'deslop',
    'Where no test covers a code edit, may a proof that it changes nothing stand in?',
    suggested.proofs,
  );
  const blankLines = await ask(
    'rules',
    'Put blank lines between the bullets of rule files?',
    suggested.blankLines,
  );
  return { jobs, agents, hooks, proofs, blankLines };
}

/** Undefined when the user backs out. */
export async function askChoices(suggested: InitChoices): Promise<InitChoices | undefined> {
  try {
    return await askAll(suggested);
  } catch (error) {
    if (error instanceof Cancelled) return undefined;
    throw error;
  }
}

export async function askToWrite(): Promise<boolean> {
  return (await confirm({ message: 'Make these changes?' })) === true;
}
