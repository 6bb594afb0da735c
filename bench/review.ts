// How much of what a strict reading marked in agent commits deslop finds with no model.
// npx tsx bench/review.ts CLONES [--set tuning|held-out] [--list]
// An item counts as found if a finding of its kind, a category or a rule, touches its lines.
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { checkDeslop } from '../src/deslop/check.ts';
import { stagedCheckout } from './support/checkouts.ts';
import { readTable } from './support/deslop-corpus.ts';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { set: { type: 'string', default: 'held-out' }, list: { type: 'boolean' } },
});
const [clones] = positionals;
if (!clones) throw new Error('See the top of bench/review.ts for its usage.');
const table = (name: string): ReturnType<typeof readTable> =>
  readTable(fileURLToPath(new URL(`review/${name}.tsv`, import.meta.url)));

const results: { kind: string; isFound: boolean }[] = [];
for (const { repo = '', sha = '' } of table('commits').filter(({ set }) => set === values.set)) {
  const { findings } = await checkDeslop(
    { cwd: stagedCheckout(clones, { repo, sha }, 'review') },
    { staged: true },
  );
  for (const { path, line, endLine, kind = '', note } of table('items').filter(({ commit = '' }) =>
    sha.startsWith(commit),
  )) {
    const isFound = findings.some(
      (finding) =>
        finding.path === path &&
        [finding.category, finding.rule].includes(kind) &&
        finding.line <= Number(endLine) &&
        finding.endLine >= Number(line),
    );
    results.push({ kind, isFound });
    if (values.list) console.log(`${isFound ? 'found ' : 'missed'} ${repo} ${path}:${line} ${kind}: ${note}`);
  }
}

function show(title: string, items: typeof results): void {
  console.log(`${title}: ${items.filter(({ isFound }) => isFound).length} of ${items.length}`);
}

for (const name of new Set(results.map(({ kind }) => kind)))
  show(
    `  ${name}`,
    results.filter(({ kind }) => kind === name),
  );
show(
  'In code',
  results.filter(({ kind }) => kind !== 'commentary-noise'),
);
show('All', results);
