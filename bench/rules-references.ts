// Scores `rules check` against the labelled references of public repositories, and lists its misses and doubtful findings.
// Usage: npx tsx bench/rules-references.ts CLONES [SET | OWNER/NAME] [--all]
// A SET is `tuning`, `second-tuning` or `held-out`.
import { checkRules, type RulesCheckReport } from '../src/instructions/index.ts';
import { checkoutAt } from './support/checkouts.ts';
import { corpusTable } from './support/deslop-corpus.ts';

const [clones, only] = process.argv.slice(2).filter((word) => word !== '--all');
if (!clones) throw new Error('Usage: npx tsx bench/rules-references.ts CLONES [SET | OWNER/NAME] [--all]');

type Finding = RulesCheckReport['findings'][number];
type Label = Record<string, string | undefined>;

const KINDS: Record<string, string> = {
  'stale-path': 'path',
  'broken-link': 'path',
  'broken-import': 'path',
  'dead-pattern': 'path',
  'stale-symbol': 'symbol',
  'stale-command': 'command',
  'missing-script': 'command',
};
const labels = corpusTable('stale-references.tsv');

function nameIn({ message }: Finding): string {
  return (/`([^`]+)`/.exec(message.replace(/^The `\w+:`/, ''))?.[1] ?? '').replace(
    /^(?:@|\.{0,2}\/)+|\/$/g,
    '',
  );
}

/** The audit and the tool may cut one path out of its line a little differently. */
function isAbout({ path, line, name = '' }: Label, finding: Finding): boolean {
  const found = nameIn(finding);
  const isPart = Number(line) === finding.line && (found.includes(name) || name.includes(found));
  return path === finding.path && (name === found || isPart);
}

const totals: Record<string, Record<string, number>> = {};
function count(row: string, column: string): void {
  const cells = (totals[row] ??= { audited: 0, found: 0, stale: 0, fine: 0, unsure: 0, unlabelled: 0 });
  cells[column] = (cells[column] ?? 0) + 1;
}

for (const { repo = '', commit = '', set = '' } of corpusTable('instruction-repositories.tsv')) {
  if (only && only !== set && only !== repo) continue;
  const cwd = checkoutAt(clones, { repo, sha: commit });
  const started = performance.now();
  const report = await checkRules({ cwd });
  console.log(`\n${repo}: ${report.examined} files, ${Math.round(performance.now() - started)} ms`);
  const findings = report.findings.filter(({ rule }) => rule in KINDS);
  const own = labels.filter((label) => label.repo === repo);

  for (const label of own.filter(({ verdict, labelled }) => verdict === 'stale' && labelled === 'audit')) {
    const isFound = findings.some((finding) => isAbout(label, finding));
    for (const row of [set, `${set} ${label.kind}`]) {
      count(row, 'audited');
      if (isFound) count(row, 'found');
    }
    if (!isFound) console.log(`  missed\t${label.path}\t${label.line}\t${label.name}`);
  }

  // A name counts once in a file, however many lines repeat it.
  const distinct = new Map(findings.toReversed().map((each) => [`${each.path}\0${nameIn(each)}`, each]));
  for (const finding of [...distinct.values()].reverse()) {
    const { path, line, rule, message, replacement, excerpt = '' } = finding;
    const verdict = own.find((label) => isAbout(label, finding))?.verdict ?? 'unlabelled';
    for (const row of [set, `${set} ${KINDS[rule]}`]) count(row, verdict);
    if (verdict === 'stale' && !process.argv.includes('--all')) continue;
    const fix = replacement ? ` Fix: ${replacement}` : '';
    console.log(
      `  ${[verdict, path, line, nameIn(finding), KINDS[rule], message + fix, excerpt.trim()].join('\t')}`,
    );
  }
}
console.table(Object.fromEntries(Object.entries(totals).sort()));
