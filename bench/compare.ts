// Lists every edit, finding and summary that one build adds or drops against another, on public agent commits.
// npx tsx bench/compare.ts BEFORE AFTER CLONES [--job deslop|rules|filetree] [--repo TEXT] [--rule-files FOLDER]
// BEFORE and AFTER are built checkouts of this project. Exit 1 means that they differ.
import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { agentCommits, stagedCheckout } from './support/checkouts.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { job: { type: 'string' }, repo: { type: 'string' }, 'rule-files': { type: 'string' } },
});
const [before, after, clones] = positionals;
if (!before || !after || !clones) throw new Error('Name two built checkouts, and a folder of clones.');

const COMMANDS: Record<string, string[]> = {
  // With a test command, the preview holds every edit that the rules would make.
  deslop: ['deslop --diff --test true', 'deslop plan'],
  rules: ['rules format --diff', 'rules check', 'rules plan'],
  filetree: [
    'filetree init --force --no-wire',
    'filetree show --budget 10000000',
    'filetree plan --next',
    'filetree find read the settings file',
    'filetree lint',
  ],
};

/** One line for each item of a list and each line of a text, so that a difference can be read on its own. */
function linesOf(path: string, value: unknown): string[] {
  if (typeof value === 'string') return value.split('\n').map((line) => `${path}: ${line}`);
  if (Array.isArray(value)) return value.map((item) => `${path}: ${JSON.stringify(item)}`);
  if (typeof value !== 'object' || value === null) return [`${path}: ${String(value)}`];
  return Object.entries(value).flatMap(([key, child]) => linesOf(`${path} ${key}`, child));
}

function outputOf(build: string, job: string, cwd: string): string[] {
  rmSync(join(cwd, '.git', 'wellkept'), { recursive: true, force: true });
  if (job === 'filetree') spawnSync('git', ['clean', '--force', '--quiet'], { cwd });
  const lines = (COMMANDS[job] ?? []).flatMap((command) => {
    const args = [resolve(build, 'dist/wellkept.cjs'), ...command.split(' '), '--json'];
    const { status, stdout } = spawnSync(process.execPath, args, {
      cwd,
      encoding: 'utf8',
      maxBuffer: Infinity,
    });
    return linesOf(command.split(' --')[0] ?? '', { exit: status, ...JSON.parse(stdout) });
  });
  return job === 'filetree'
    ? [...lines, ...linesOf('manifest', readFileSync(join(cwd, 'FILETREE.md'), 'utf8'))]
    : lines;
}

/** The lines of `these` that `those` lacks, repeats counted. */
function missingFrom(these: string[], those: string[]): string[] {
  const left = new Map<string, number>();
  for (const line of those) left.set(line, (left.get(line) ?? 0) + 1);
  return these.filter((line) => left.set(line, (left.get(line) ?? 0) - 1).get(line)! < 0);
}

const commits = agentCommits().filter(({ repo }) => repo.includes(values.repo ?? ''));
const onePerRepository = [...new Map(commits.map((commit) => [commit.repo, commit])).values()];

for (const job of values.job ? [values.job] : Object.keys(COMMANDS)) {
  const folders = (job === 'deslop' ? commits : onePerRepository).map((commit) =>
    stagedCheckout(clones, commit, job),
  );
  if (job === 'rules' && values['rule-files']) folders.push(resolve(values['rule-files']));
  let compared = 0;
  let different = 0;
  for (const folder of folders) {
    const [old, now] = [outputOf(before, job, folder), outputOf(after, job, folder)];
    const changes = [
      ...missingFrom(old, now).map((line) => `- ${line.slice(0, 600)}`),
      ...missingFrom(now, old).map((line) => `+ ${line.slice(0, 600)}`),
    ];
    if (changes.length > 0) console.log([folder, ...changes].join('\n'));
    compared += old.length;
    different += changes.length;
  }
  console.log(
    `${job}: ${different} differences in ${compared} lines of output from ${folders.length} checkouts`,
  );
  if (different > 0) process.exitCode = 1;
}
