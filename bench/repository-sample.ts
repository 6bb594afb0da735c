// Prints what the rules that read the whole repository find in recent agent commits, to be read and labelled.
// npx tsx bench/repository-sample.ts CLONES OWNER/NAME... [--commits 1-40] [--rule duplicate-code] [--count 100]
// --commits is a range of each repository's commits that name an agent as co-author, the newest being 1.
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { checkDeslop } from '../src/deslop/check.ts';
import { cloneOf, stagedCheckout } from './support/checkouts.ts';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    commits: { type: 'string', default: '1-40' },
    rule: { type: 'string', default: 'duplicate-code' },
    count: { type: 'string', default: '100' },
  },
});
const [clones = '', ...repos] = positionals;
const [first = 1, last = 1] = values.commits.split('-').map(Number);
const BY_AGENT = '--grep=co-authored-by: *(claude|copilot|cursor|codex)|generated with .*claude';
const SOURCES = ['ts', 'tsx', 'js', 'py', 'go', 'rs', 'java'].map((extension) => `*.${extension}`);

function excerpt(file: string, line: number, count: number, mark: string): string {
  const lines = readFileSync(file, 'utf8').split('\n');
  return lines
    .slice(line - 1, line - 1 + count)
    .filter((text) => text.trim())
    .map((text) => `${mark} ${text.trim().slice(0, 110)}`)
    .join('\n');
}

const found: { rank: string; text: string }[] = [];
let checked = 0;
for (const repo of repos) {
  const log = ['log', '--no-merges', '--min-parents=1', '-i', '-E', BY_AGENT, '--format=%H', `-${last}`];
  const commits = execFileSync('git', ['--git-dir', cloneOf(clones, repo), ...log, '--', ...SOURCES], {
    encoding: 'utf8',
  })
    .split('\n')
    .slice(first - 1, -1);
  if (!commits[0]) continue;
  const cwd = stagedCheckout(clones, { repo, sha: commits[0] }, 'sample');
  for (const sha of commits) {
    // A clone may leave out large files. Git then writes the others and fails.
    spawnSync('git', ['read-tree', '--reset', '-u', sha], { cwd });
    execFileSync('git', ['read-tree', '--reset', sha], { cwd });
    execFileSync('git', ['update-ref', '--no-deref', 'HEAD', `${sha}^`], { cwd });
    const report = await checkDeslop({ cwd }, { staged: true, only: values.rule.split(',') }).catch(
      (error: Error) => {
        if (!error.message.includes('unable to read')) throw error;
      },
    );
    checked += Number(report !== undefined);
    for (const { path, line, endLine, evidence } of report?.findings ?? []) {
      const place = `${repo}@${sha.slice(0, 10)} ${path}:${line}`;
      const shown = Math.min(endLine - line + 1, 14);
      const [, original, originalLine] = /([^\s(]+):(\d+)/.exec(evidence) ?? [];
      const parts = [
        `${place} (${endLine - line + 1} lines)`,
        evidence,
        excerpt(join(cwd, path), line, original ? shown : 2, '+'),
      ];
      if (original) parts.push(excerpt(join(cwd, original), Number(originalLine), shown, '='));
      found.push({ rank: createHash('sha256').update(place).digest('hex'), text: parts.join('\n') });
    }
  }
}

const sample = found.toSorted((a, b) => a.rank.localeCompare(b.rank)).slice(0, Number(values.count));
for (const [at, { text }] of sample.entries()) console.log(`#${at + 1} ${text}\n`);
console.log(`${sample.length} of ${found.length} findings in ${checked} commits`);
