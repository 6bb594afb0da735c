// How many findings of the rules about code and the repository are worth a reviewer's time.
// npx tsx bench/repository-sample.ts CLONES [--commits FILE] [--count 100] [--rules NAME,NAME]
// corpus/first-agent-commits.tsv and second-agent-commits.tsv are earlier draws. After each, the rules were narrowed.
// It draws findings from a list of agent commits, prints those that review/findings.tsv has no label for, and scores the rest.
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { sha256 } from '../src/core/hash.ts';
import { checkDeslop } from '../src/deslop/check.ts';
import { stagedCheckout } from './support/checkouts.ts';
import { readTable } from './support/deslop-corpus.ts';

const RULES =
  `duplicate-code dead-code hollow-test skipped-test swallowed-error needless-formatting default-argument
  single-use-temporary needless-promise collapsible-if`.split(/\s+/);
/** So that one huge commit does not decide the figure. */
const MOST_PER_COMMIT = 4;

const beside = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    commits: { type: 'string', default: beside('corpus/fresh-agent-commits.tsv') },
    rules: { type: 'string', default: RULES.join() },
    count: { type: 'string', default: '100' },
  },
});
const [clones] = positionals;
if (!clones) throw new Error('See the top of bench/repository-sample.ts for its usage.');

interface Drawn {
  place: string;
  rule: string;
  rank: string;
  text: string;
}

function excerpt(file: string, line: number, count: number, mark: string): string {
  const lines = readFileSync(file, 'utf8').split('\n');
  return lines
    .slice(Math.max(line - 1, 0), line - 1 + count)
    .filter((text) => text.trim())
    .map((text) => `${mark} ${text.trim().slice(0, 130)}`)
    .join('\n');
}

const byRank = (a: Drawn, b: Drawn): number => a.rank.localeCompare(b.rank);

async function findingsIn(cwd: string, repo: string, sha: string): Promise<Drawn[]> {
  // A clone may leave out large files. Git then writes the others and fails.
  spawnSync('git', ['read-tree', '--reset', '-u', sha], { cwd });
  execFileSync('git', ['read-tree', '--reset', sha], { cwd });
  execFileSync('git', ['update-ref', '--no-deref', 'HEAD', `${sha}^`], { cwd });
  const report = await checkDeslop({ cwd }, { staged: true, only: values.rules.split(',') }).catch(
    (error: Error) => {
      if (!error.message.includes('unable to read')) throw error;
      console.log(`Left out ${repo}@${sha}, since the clone lacks one of its files.`);
    },
  );
  return (report?.findings ?? []).map(({ path, line, endLine, evidence, rule }) => {
    const place = `${repo}@${sha.slice(0, 10)} ${path}:${line}`;
    const shown = Math.min(endLine - line + 1, 18);
    const [, original, originalLine] = /\b([^\s(]+\.\w+):(\d+)/.exec(evidence) ?? [];
    const excerpts =
      original && rule === 'duplicate-code'
        ? [
            excerpt(join(cwd, path), line, shown, '+'),
            excerpt(join(cwd, original), Number(originalLine), shown, '='),
          ]
        : [excerpt(join(cwd, path), line - 7, 7, ' '), excerpt(join(cwd, path), line, shown + 2, '+')];
    const rank = sha256(place);
    return { place, rule, rank, text: [`${place} ${rule}`, evidence, ...excerpts].join('\n') };
  });
}

const commits = readTable(values.commits);
const found: Drawn[] = [];
for (const { repo = '', sha = '' } of commits) {
  const first = commits.find((commit) => commit.repo === repo)?.sha ?? sha;
  const findings = await findingsIn(stagedCheckout(clones, { repo, sha: first }, 'sample'), repo, sha);
  found.push(...findings.sort(byRank).slice(0, MOST_PER_COMMIT));
}

const labels = new Map(
  readTable(beside('review/findings.tsv')).map(({ place, rule, worth }) => [`${place} ${rule}`, worth]),
);
const sample = found
  .sort(byRank)
  .slice(0, Number(values.count))
  .map((drawn) => ({ ...drawn, worth: labels.get(`${drawn.place} ${drawn.rule}`) }));
for (const [at, { text, worth }] of sample.entries()) if (!worth) console.log(`#${at + 1} ${text}\n`);

function show(title: string, drawn: typeof sample): void {
  const count = (label?: string): number => drawn.filter(({ worth }) => worth === label).length;
  console.log(`${title}: ${count('yes')} worth it, ${count('no')} not, ${count(undefined)} unlabelled`);
}

for (const name of new Set(sample.map(({ rule }) => rule)))
  show(
    `  ${name}`,
    sample.filter(({ rule }) => rule === name),
  );
show(`${sample.length} of ${found.length} findings in ${commits.length} commits`, sample);
