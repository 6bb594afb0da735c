// How much deslop finds, and how little it harms, on public commits.
// npx tsx bench/deslop.ts CORPUS CLONES [--repos owner/name,...]
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { diffArrays } from 'diff';
import { languageAt } from '../src/languages/registry.ts';
import { Commit, readTable, type Row, type Run } from './support/deslop-corpus.ts';
import { ownParserAccepts } from './support/own-parsers.ts';

const { positionals, values } = parseArgs({ allowPositionals: true, options: { repos: { type: 'string' } } });
const [corpus, clones = ''] = positionals;
if (!corpus || !clones) throw new Error('Usage: bench/deslop.ts CORPUS CLONES [--repos owner/name,...]');

function rowsOf(name: string): Row[] {
  return readTable(join(corpus ?? '', name)).filter(
    ({ repo = '' }) => values.repos?.split(',').includes(repo) ?? true,
  );
}

/** Counts by language, with a row for all of them. */
class Tally {
  readonly #counts = new Map<string, Record<string, number>>();

  add(language: string, name: string, amount: number | boolean = 1): void {
    for (const key of [language, 'all']) {
      const counts = this.#counts.get(key) ?? {};
      this.#counts.set(key, { ...counts, [name]: (counts[name] ?? 0) + Number(amount) });
    }
  }

  print(title: string, columns: Record<string, (count: (name: string) => number) => string | number>): void {
    const row = (cells: (string | number)[]): void => console.log(`| ${cells.join(' | ')} |`);
    console.log(`\n${title}\n`);
    row(['Language', ...Object.keys(columns)]);
    row(['---', ...Object.keys(columns).map(() => '---')]);
    const languages = [...this.#counts.keys()].filter((key) => key !== 'all').sort();
    for (const language of [...languages, 'all']) {
      const count = (name: string): number => this.#counts.get(language)?.[name] ?? 0;
      row([language, ...Object.values(columns).map((cell) => cell(count))]);
    }
  }
}

function share(part: number, whole: number, per = 100): string {
  return whole === 0 ? '-' : `${((per * part) / whole).toFixed(1)}${per === 100 ? '%' : ''}`;
}

async function measureRecall(): Promise<void> {
  const tally = new Tally();
  let commit: { sha: string; parent: Commit } | undefined;
  let run: Run | undefined;
  for (const { repo = '', sha = '', path = '', language = '', outcome = '', ...row } of rowsOf(
    'comment-outcomes.tsv',
  )) {
    if (commit?.sha !== sha)
      [commit, run] = [{ sha, parent: new Commit(clones, repo, `${sha}^`) }, undefined];
    if (run?.target.path !== path) run = await commit.parent.cleanFile(path);
    const hits = (run.cleaned?.findings ?? []).filter(
      ({ category, line, endLine }) =>
        category === 'commentary-noise' && line <= Number(row.last_line) && endLine >= Number(row.first_line),
    );
    tally.add(language, outcome);
    tally.add(
      language,
      `${outcome} fixed`,
      hits.some(({ edit }) => edit),
    );
    tally.add(language, `${outcome} found`, hits.length > 0);
  }
  tally.print('Comments before a public clean-up, each file taken as new', {
    'Removed by maintainers': (count) => count('removed'),
    Fixed: (count) => share(count('removed fixed'), count('removed')),
    'Fixed or flagged': (count) => share(count('removed found'), count('removed')),
    'Kept by maintainers': (count) => count('kept'),
    'Kept, fixed': (count) => share(count('kept fixed'), count('kept')),
    'Kept, fixed or flagged': (count) => share(count('kept found'), count('kept')),
  });
}

/** Whether the lines that the change did not add are all still there, in order. */
function keepsOldLines({ text, newLines }: Run['target'], cleaned: string): boolean {
  const isNew = new Set(newLines);
  const remaining = cleaned.split('\n');
  let next = 0;
  return text
    .split('\n')
    .every((line, at) => isNew.has(at + 1) || (next = remaining.indexOf(line, next) + 1) > 0);
}

function countRun(tally: Tally, { origin, target, cleaned }: Run): void {
  const language = languageAt(target.path)?.name ?? '';
  tally.add(language, 'files');
  tally.add(language, 'added', target.newLines.length);
  tally.add(language, 'unparsable', !cleaned);
  if (!cleaned) console.error(`Does not parse: ${origin} ${target.path}`);
  if (!cleaned || cleaned.text === target.text) return;
  const changes = diffArrays(target.text.split('\n'), cleaned.text.split('\n'));
  const isAccepted = ownParserAccepts(target.path, cleaned.text);
  if (!isAccepted) console.error(`Not confirmed by its own parser: ${origin} ${target.path}`);
  tally.add(language, 'edited');
  tally.add(language, 'accepted', isAccepted === true);
  tally.add(language, 'outside', !keepsOldLines(target, cleaned.text));
  tally.add(language, 'shorter', target.text.split('\n').length - cleaned.text.split('\n').length);
  for (const { removed, count } of changes) tally.add(language, 'touched', removed ? count : 0);
}

async function measureCommits(title: string, table: string): Promise<void> {
  const tally = new Tally();
  const rows = rowsOf(table);
  for (const { repo = '', sha = '' } of rows) {
    for (const run of await new Commit(clones, repo, sha).cleanChange()) countRun(tally, run);
  }
  tally.print(`${rows.length} ${title}, with every rule and every code edit allowed`, {
    Files: (count) => count('files'),
    Unparsable: (count) => count('unparsable'),
    'Lines added': (count) => count('added'),
    'Removed per 1,000': (count) => share(count('shorter'), count('added'), 1000),
    'Removed or altered per 1,000': (count) => share(count('touched'), count('added'), 1000),
    'Files edited': (count) => count('edited'),
    'Pass their own parser': (count) => count('accepted'),
    'Edited outside the diff': (count) => count('outside'),
  });
}

await measureRecall();
await measureCommits('commits by people', 'human-commits.tsv');
await measureCommits('commits by agents', 'agent-commits.tsv');
