import { loadSettings, runsJob } from '../core/settings.ts';
import { checkIn } from '../deslop/check.ts';
import { stagedChange } from '../git/change.ts';
import type { Repository } from '../git/repository.ts';
import { git, splitLines } from '../git/run.ts';
import { whileReading } from '../git/session.ts';
import { rulesDiagnostics } from '../instructions/diagnostics.ts';
import { END_OF_TURN, listForAgent } from './wording.ts';

/** The worktree and HEAD as they were when a turn began. */
export interface TurnStart {
  tree: string;
  head: string | undefined;
  time: number;
  /** The turn goes on because this hook asked it to. Gemini forgets that once the agent has used a tool. */
  wasSentBack?: boolean;
}

/** One line for each fault that the index has and the tree `from` had not. Broken instructions come first. */
async function faultsSince(scratch: Repository, from: string): Promise<string[]> {
  const repository = { ...scratch, headTree: from };
  const context = { cwd: scratch.root, env: scratch.env };
  const settings = await loadSettings(scratch.root);
  const [instructions, slop] = await Promise.all([
    runsJob(settings, 'rules') ? rulesDiagnostics(repository, context, stagedChange(repository)) : [],
    runsJob(settings, 'deslop') ? checkIn(repository, context, { staged: true }) : undefined,
  ]);
  return [
    ...instructions
      .filter(({ severity, rule }) => severity === 'error' && rule !== 'unformatted')
      .map(({ path, line, rule, message }) => `${path}:${line ?? 1} ${rule}: ${message}`),
    ...(slop?.findings ?? [])
      .toSorted((a, b) => Number(a.outcome === 'review') - Number(b.outcome === 'review'))
      .map(({ path, line, rule, evidence }) => `${path}:${line} ${rule}: ${evidence}`),
  ];
}

/** The newest commit that is older than the turn, if a pull or a change of branch brought it in. */
async function commitBroughtIn(scratch: Repository, start: TurnStart): Promise<string | undefined> {
  if (!scratch.head || !start.head || scratch.head === start.head) return undefined;
  const before = `--min-age=${Math.floor(start.time / 1000) - 1}`;
  return splitLines(await git(scratch, ['rev-list', '-1', before, scratch.head, `^${start.head}`]))[0];
}

/** The index of `scratch` holds the worktree as the turn leaves it. */
export async function reviewTurn(scratch: Repository, start: TurnStart): Promise<string | undefined> {
  const faults = await whileReading(scratch, (reader) => faultsSince(reader, start.tree));
  const older = faults.length > 0 ? await commitBroughtIn(scratch, start) : undefined;
  const notInOlder = older ? await faultsSince(scratch, older) : faults;
  const own = faults.filter((fault) => notInOlder.includes(fault));
  if (own.length === 0) return undefined;
  return [
    END_OF_TURN,
    ...listForAgent(own),
    'Mend what you agree with, leave the rest, and finish. You will not be told again.',
  ].join('\n');
}
