// Runs `rules check` on the repositories whose references are labelled, and lists every finding to be read.
// Usage: npx tsx bench/rules-references.ts CORPUS CLONES
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { checkRules } from '../src/instructions/index.ts';
import { readTable } from './support/deslop-corpus.ts';

const [corpus, clones] = process.argv.slice(2);
if (!corpus || !clones) throw new Error('Usage: npx tsx bench/rules-references.ts CORPUS CLONES');

const sources = new Map(readTable(join(corpus, 'rule-files', 'SOURCES.tsv')).map((row) => [row.id, row]));
const labels = readTable(join(corpus, 'reference-labels.tsv')).map((row) => ({
  ...sources.get(row.id),
  ...row,
}));
const commits = new Map(labels.map(({ repo = '', commit = '' }) => [repo, commit]));
const totals: Record<string, number> = {};

for (const [repo, commit] of commits) {
  const clone = join(clones, repo.replace('/', '+'));
  const cwd = mkdtempSync(join(tmpdir(), 'wellkept-bench-'));
  try {
    execFileSync('git', [
      'clone',
      '--quiet',
      '--shared',
      '--no-checkout',
      existsSync(join(clone, 'repo')) ? join(clone, 'repo') : clone,
      cwd,
    ]);
    execFileSync('git', ['checkout', '--quiet', '--detach', commit], { cwd });
    const { findings, examined, unchecked } = await checkRules({ cwd });
    console.log(`\n${repo}@${commit.slice(0, 8)}: ${examined} rule files. ${unchecked.join(' ')}`);
    const own = labels.filter((label) => label.repo === repo);
    const found = new Set<object>();
    for (const { path, line, rule, message, excerpt = '' } of findings) {
      const label = own.find(
        (each) => each.path === path && Number(each.line) === line && message.includes(`${each.ref}\``),
      );
      if (label) found.add(label);
      const key = `${rule}, ${label ? `labelled "${label.verdict}"` : 'not labelled'}`;
      totals[key] = (totals[key] ?? 0) + 1;
      console.log(`  ${path}:${line} [${key}] ${message}\n      ${excerpt.trim()}`);
    }
    for (const { path, line, ref } of own.filter((label) => label.verdict === 'stale' && !found.has(label))) {
      console.log(`  MISSED ${path}:${line} ${ref}`);
    }
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
console.table(totals);
