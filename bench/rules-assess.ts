// Runs `rules assess` on public repositories, and scores its findings against the labels. It lists each finding of
// the sample that has no label. The sample is the first few findings of each repository in the order of a hash.
// Usage: npx tsx bench/rules-assess.ts CLONES
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isBlocked } from '../src/core/errors.ts';
import { sha256 } from '../src/core/hash.ts';
import { assessRules } from '../src/instructions/index.ts';
import { cloneOf } from './support/checkouts.ts';
import { corpusTable } from './support/deslop-corpus.ts';

const MOST_PER_REPOSITORY = 10;

const [clones] = process.argv.slice(2);
if (!clones) throw new Error('Usage: npx tsx bench/rules-assess.ts CLONES');

const labels = new Map(corpusTable('assess-labels.tsv').map(({ finding, label }) => [finding, label]));
const totals: Record<string, Record<string, number>> = {};

for (const { repo = '', commit = '' } of corpusTable('assess-repositories.tsv')) {
  const cwd = join(
    tmpdir(),
    'wellkept-bench-checkouts',
    `assess-${repo.replace('/', '+')}-${commit.slice(0, 8)}`,
  );
  if (!existsSync(cwd)) {
    execFileSync('git', ['clone', '--quiet', '--shared', '--no-checkout', cloneOf(clones, repo), cwd]);
    execFileSync('git', ['update-ref', '--no-deref', 'HEAD', commit], { cwd });
    execFileSync('git', ['read-tree', commit], { cwd });
    // A clone may leave out large files. Git then writes the others and fails, which is good enough here.
    spawnSync('git', ['checkout-index', '--all', '--index'], { cwd });
  }
  const report = await assessRules({ cwd });
  if (isBlocked(report)) throw new Error(report.blocked.message);
  report.findings
    .map((finding) => ({ ...finding, key: `${repo} ${finding.path}:${finding.line} ${finding.rule}` }))
    .sort((a, b) => sha256(a.key).localeCompare(sha256(b.key)))
    .forEach(({ key, rule, message, excerpt = '' }, rank) => {
      const label = labels.get(key) ?? (rank < MOST_PER_REPOSITORY ? 'unlabelled' : 'not sampled');
      if (label === 'unlabelled') console.log(`${key}\n  ${message}\n  ${excerpt}`);
      for (const row of [rule, 'all']) (totals[row] ??= {})[label] = (totals[row]?.[label] ?? 0) + 1;
    });
}
console.table(totals);
