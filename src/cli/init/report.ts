import { posix } from 'node:path';
import { plural } from '../../core/text.ts';
import type { Hook, InitChoices } from '../../init/choices.ts';
import type { InitReport } from '../../init/index.ts';
import type { ProjectSurvey } from '../../init/survey.ts';
import { AGENTS } from '../../install/agents.ts';
import type { InstalledFile } from '../../install/plan.ts';
import type { AgentName } from '../../install/targets.ts';
import { printable } from '../terminal.ts';

export const HOOK_NAMES: Record<Hook, string> = {
  commit: 'git hook',
  stop: 'end of turn',
  guard: 'commit guard',
  feedback: 'edit feedback',
};

const listOf = (names: readonly string[]): string => names.join(', ') || 'none';
const titlesOf = (agents: readonly AgentName[]): string => listOf(agents.map((name) => AGENTS[name].title));

function table(heading: string, rows: Record<string, string>): string[] {
  return [
    heading,
    ...Object.entries(rows).map(([name, text]) => `  ${name.padEnd(14)}${printable(text)}`),
    '',
  ];
}

function describeRules({ files, stale, unformatted }: ProjectSurvey['rules']): string {
  if (files === 0) return 'no instruction files';
  return `${plural(files, 'instruction file')}: ${plural(stale, 'stale or broken reference')}, ${unformatted} to format`;
}

function describeFiletree({ path, exists, files, outOfDate }: ProjectSurvey['filetree']): string {
  if (!exists) return `${plural(files, 'file')}, and no ${path} yet`;
  return outOfDate > 0 ? `${path} is out of date for ${plural(outOfDate, 'file')}` : `${path} is up to date`;
}

function describeDeslop({ scope, files, fixable, review }: ProjectSurvey['deslop']): string {
  if (files === 0) return 'no change to look at';
  const where = scope === 'uncommitted' ? 'your uncommitted work' : 'the last commit';
  return `${plural(files, 'file')} in ${where}: ${fixable} to remove, ${review} to review`;
}

export function describeSurvey(found: ProjectSurvey): string[] {
  return table('Found here', {
    agents: titlesOf(found.agents),
    'hook manager': found.hookManager ?? 'none',
    rules: describeRules(found.rules),
    filetree: describeFiletree(found.filetree),
    deslop: describeDeslop(found.deslop),
  });
}

export function describeChoices({ jobs, agents, hooks, proofs, blankLines }: InitChoices): string[] {
  return table('Answers', {
    jobs: listOf(jobs),
    agents: titlesOf(agents),
    hooks: listOf(hooks.map((hook) => HOOK_NAMES[hook])),
    proofs: proofs ? 'may stand in for a missing test' : 'never stand in for a test',
    bullets: blankLines ? 'get blank lines between them' : 'keep their spacing',
  });
}

/** The skills of one agent make one line. */
export function describeFiles(heading: string, files: readonly InstalledFile[]): string[] {
  const counts = new Map<string, number>();
  for (const { action, path } of files) {
    const shown = posix.basename(path) === 'SKILL.md' ? `${posix.dirname(posix.dirname(path))}/` : path;
    const line = `  ${action.padEnd(8)}${printable(shown)}`;
    counts.set(line, (counts.get(line) ?? 0) + 1);
  }
  const lines = [...counts].map(([line, count]) =>
    line.endsWith('/') ? `${line} (${plural(count, 'skill')})` : line,
  );
  return [heading, ...lines, ''];
}

export function describeNextSteps({ found, choices, nextSteps, status }: InitReport): string[] {
  const has = (job: InitChoices['jobs'][number]): boolean => choices.jobs.includes(job);
  const steps = [
    ...(status === 'SUCCESS' ? ['Commit the new and changed files, so that your team gets them too.'] : []),
    ...nextSteps,
    has('rules') && found.rules.stale > 0 && 'Run `wellkept rules check` to see the stale references.',
    has('filetree') &&
      !found.filetree.exists &&
      `The lines of ${printable(found.filetree.path)} are drafts. To have them reviewed, ask your agent to "update the filetree".`,
  ].filter((step) => step !== false);
  return steps.length > 0 ? ['Next', ...steps.map((step) => `  - ${step}`), ''] : [];
}
