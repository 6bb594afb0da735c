// What it costs an agent to follow the deslop skill, and how many of its code edits stay under `--verify proof`.
// npx tsx bench/deslop-skill.ts size CLONES      the plans' size and the number of calls, for all agent commits
// npx tsx bench/deslop-skill.ts prepare CLONES   stages ten of the commits, and prints their folders
// (have an agent follow the skill in each, and send the last `apply` to .git/report.json)
// npx tsx bench/deslop-skill.ts score CLONES     counts the edits in those reports, and lists the refused ones
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { planDeslop, type DeslopReport } from '../src/deslop/index.ts';
import { agentCommits, stagedCheckout, type PublicCommit } from './support/checkouts.ts';

const [step, clones = ''] = process.argv.slice(2);
if (!clones) throw new Error('See the top of bench/deslop-skill.ts for its usage.');

const FOLLOWED = [
  'getsentry/cli',
  'getsentry/warden',
  'getsentry/sentry-mcp',
  'ryoppippi/ccusage',
  'eyaltoledano/claude-task-master',
  'jlowin/fastmcp',
  'basicmachines-co/basic-memory',
  'dlorenc/multiclaude',
  'github/github-mcp-server',
  'openrewrite/rewrite-static-analysis',
];
const followed = FOLLOWED.flatMap((name) => agentCommits().find(({ repo }) => repo === name) ?? []);

/** The first batch comes from `plan`, and each later one with the `apply` before it. */
async function size(commit: PublicCommit): Promise<Record<string, number>> {
  const cwd = stagedCheckout(clones, commit, 'plan');
  const first = await planDeslop({ cwd }, { next: true });
  const batches = 'openBatches' in first ? first.openBatches : [];
  let plan = JSON.stringify(first).length;
  for (const batch of batches.slice(1))
    plan += JSON.stringify((await planDeslop({ cwd }, { batch })).questions).length;
  const diff = execFileSync('git', ['diff', '--cached'], {
    cwd,
    encoding: 'utf8',
    maxBuffer: Infinity,
  }).length;
  const calls = 1 + Math.max(batches.length, 1);
  return { diff, plan, calls, 'at most 3 calls': Number(calls <= 3) };
}

function score(commit: PublicCommit): Record<string, number> {
  const file = join(stagedCheckout(clones, commit, 'skill'), '.git', 'report.json');
  const { findings, rejected = [], blocked } = JSON.parse(readFileSync(file, 'utf8')) as DeslopReport;
  for (const reason of [blocked?.message ?? [], ...rejected.map((one) => one.reason)].flat())
    console.log(`${commit.repo}: ${reason}`);
  const made = (how: string): number => findings.filter(({ verification }) => verification === how).length;
  return {
    blocked: Number(blocked !== undefined),
    comments: made('tree'),
    proved: made('proved'),
    tested: made('tested'),
    refused: rejected.length,
  };
}

if (step === 'prepare') {
  for (const commit of followed) console.log(stagedCheckout(clones, commit, 'skill'));
} else {
  const table: Record<string, Record<string, number>> = {};
  const total: Record<string, number> = {};
  for (const commit of step === 'size' ? agentCommits() : followed) {
    const counts = step === 'size' ? await size(commit) : score(commit);
    table[`${commit.repo}@${commit.sha.slice(0, 8)}`] = counts;
    for (const [name, count] of Object.entries(counts)) total[name] = (total[name] ?? 0) + count;
  }
  console.table({ ...table, total });
  const ratios = Object.values(table).map(({ plan = 0, diff = 1 }) => plan / diff);
  if (step === 'size')
    console.log(`Median of plan / diff: ${ratios.sort((a, b) => a - b)[ratios.length >> 1]?.toFixed(2)}`);
}
