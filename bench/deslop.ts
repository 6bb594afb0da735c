// How much deslop edits in public commits, and whether each edit parses and stays inside the diff.
// npx tsx bench/deslop.ts CLONES
import { diffArrays } from 'diff';
import { languageAt } from '../src/languages/registry.ts';
import { Commit, corpusTable, type Run } from './support/deslop-corpus.ts';
import { ownParserAccepts } from './support/own-parsers.ts';

const [clones = ''] = process.argv.slice(2);
if (!clones) throw new Error('Give the folder that holds the clones, each named owner+name.');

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

function perThousand(part: number, whole: number): string {
  return whole === 0 ? '-' : ((1000 * part) / whole).toFixed(1);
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
  const rows = corpusTable(table);
  for (const { repo = '', sha = '' } of rows) {
    for (const run of await new Commit(clones, repo, sha).cleanChange()) countRun(tally, run);
  }
  tally.print(`${rows.length} ${title}, with every rule and every code edit allowed`, {
    Files: (count) => count('files'),
    Unparsable: (count) => count('unparsable'),
    'Lines added': (count) => count('added'),
    'Removed per 1,000': (count) => perThousand(count('shorter'), count('added')),
    'Removed or altered per 1,000': (count) => perThousand(count('touched'), count('added')),
    'Files edited': (count) => count('edited'),
    'Pass their own parser': (count) => count('accepted'),
    'Edited outside the diff': (count) => count('outside'),
  });
}

await measureCommits('commits by people', 'human-commits.tsv');
await measureCommits('commits by agents', 'agent-commits.tsv');
