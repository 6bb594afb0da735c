// Runs the comment rules on the commits of labels.tsv, and counts what they do to the labelled comments.
// Usage: npx tsx bench/comments-score.ts CLONES train|held-out [--list]
// --list also prints each labelled comment with its outcome.
import { parseArgs } from 'node:util';
import { groupBy } from '../src/core/groups.ts';
import { columnOf, labellableComments } from './comments/comments.ts';
import { repositories, table } from './comments/labels.ts';
import { Commit, type Row, type Run } from './support/deslop-corpus.ts';

const { positionals, values } = parseArgs({ allowPositionals: true, options: { list: { type: 'boolean' } } });
const [clones, split] = positionals;
if (!clones || (split !== 'train' && split !== 'held-out'))
  throw new Error('See the top of bench/comments-score.ts for its usage.');

type Outcome = 'removed' | 'reported' | 'left';

/** A comment that only lost a step number or a tag counts as reported. One in a skipped file counts as left. */
function outcomeOf(row: Row, run: Run | undefined): { outcome: Outcome; rule?: string; text?: string } {
  const source = run?.draft?.source;
  const comment =
    source &&
    labellableComments(source).find(
      (block) => `${block.firstLine}:${columnOf(source, block)}` === `${row.line}:${row.column}`,
    );
  if (!comment || !run.cleaned) return { outcome: 'left' };
  const { firstLine: line, lastLine: endLine, text, marker } = comment;
  const finding = run.cleaned.findings.find((found) => found.line <= endLine && found.endLine >= line);
  if (!finding) return { outcome: 'left', text };
  const isGone = !run.cleaned.draft.textFrom({ line, endLine }).includes(marker);
  return { outcome: isGone ? 'removed' : 'reported', rule: finding.rule, text };
}

const wanted = new Set(repositories().flatMap((row) => (row.split === split ? row.repository : [])));
const commits = groupBy(
  table('labels.tsv').filter(({ repository }) => wanted.has(repository)),
  (row) => `${row.repository} ${row.commit}`,
);

const scored: { language: string; label: string; outcome: Outcome }[] = [];
for (const [key, rows] of commits) {
  const [repository = '', commit = ''] = key.split(' ');
  const paths = rows.map(({ path = '' }) => path);
  const runs = await new Commit(clones, repository, commit, ['commentary-noise'])
    .cleanChange(paths)
    .catch((error: Error) => {
      // A clone may lack its largest blobs.
      if (!error.message.includes('unable to read')) throw error;
      console.error(`Skipped ${key}: ${error.message.split('\n')[0]}`);
      return undefined;
    });
  for (const row of runs ? rows : []) {
    const run = runs?.find(({ target }) => target.path === row.path);
    const { outcome, rule, text } = outcomeOf(row, run);
    scored.push({ language: run?.draft?.source.language ?? 'skipped', label: row.label ?? '', outcome });
    if (values.list)
      console.log(
        [row.label, outcome, rule, repository, `${row.path}:${row.line}`, JSON.stringify(text)].join('\t'),
      );
  }
}

function ratesOf(rows: typeof scored): Record<string, string> {
  return Object.fromEntries(
    ['clutter', 'unsure', 'informative'].map((label) => {
      const all = rows.filter((row) => row.label === label);
      const share = (...outcomes: Outcome[]): string => {
        const count = all.filter(({ outcome }) => outcomes.includes(outcome)).length;
        return `${count} (${((100 * count) / (all.length || 1)).toFixed(1)}%)`;
      };
      return [label, `${share('removed')}, ${share('removed', 'reported')}, ${all.length}`];
    }),
  );
}

console.log('Each cell: removed, removed or reported, all.');
const languages = [...new Set(scored.map(({ language }) => language))].sort();
console.table({
  ...Object.fromEntries(
    languages.map((name) => [name, ratesOf(scored.filter(({ language }) => language === name))]),
  ),
  all: ratesOf(scored),
});
