// How much of a real clean-up an agent reaches from the plan alone.
// npx tsx bench/deslop-answers.ts prepare CORPUS CLONES WORK   makes ten repositories in WORK, with their files staged
// (have an agent answer each with `wellkept deslop plan` and `wellkept deslop apply --diff`)
// npx tsx bench/deslop-answers.ts score CORPUS CLONES WORK     applies the saved answers, and compares
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { estimateTokenCount } from 'tokenx';
import { applyDeslop, checkDeslop, planDeslop, type DeslopReport } from '../src/deslop/index.ts';
import { Commit, readTable, type Row } from './support/deslop-corpus.ts';

const [step, corpus, clones, work] = process.argv.slice(2);
if (!corpus || !clones || !work)
  throw new Error('Usage: bench/deslop-answers.ts prepare|score CORPUS CLONES WORK');

const COMMITS = 10;
const FEWEST_REMOVED = 5;
const MOST_LINES = 1000;

interface Sample {
  cwd: string;
  comments: Row[];
  files: Map<string, string>;
}

/** In the order of their ids, one commit of each repository that removes enough comments from little enough code. */
function samples(table: string, cloneFolder: string, folder: string): Sample[] {
  const rows = readTable(table);
  const chosen = new Map<string, Sample>();
  for (const sha of [...new Set(rows.map((row) => row.sha))].sort()) {
    const comments = rows.filter((row) => row.sha === sha);
    const repo = comments[0]?.repo ?? '';
    if (chosen.has(repo) || comments.filter(({ outcome }) => outcome === 'removed').length < FEWEST_REMOVED)
      continue;
    const parent = new Commit(cloneFolder, repo, `${sha}^`);
    const files = new Map(comments.map(({ path = '' }) => [path, parent.read(path) ?? '']));
    if ([...files.values()].join('').split('\n').length > MOST_LINES) continue;
    chosen.set(repo, { cwd: resolve(folder, String(chosen.size + 1)), comments, files });
    if (chosen.size === COMMITS) break;
  }
  return [...chosen.values()];
}

async function prepare({ cwd, files }: Sample): Promise<void> {
  for (const [path, text] of files) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  execFileSync('git', ['init', '--quiet'], { cwd });
  execFileSync('git', ['add', '--all'], { cwd });
  const first = await planDeslop({ cwd });
  let tokens = 0;
  for (const batch of 'openBatches' in first ? first.openBatches : []) {
    tokens += estimateTokenCount(JSON.stringify(await planDeslop({ cwd }, { batch })));
  }
  writeFileSync(join(cwd, '.git', 'plan-tokens'), String(tokens));
}

function reached({ findings }: DeslopReport, comments: Row[]): number {
  const edits = findings.filter(({ outcome }) => outcome !== 'review');
  const touches = (row: Row): boolean =>
    edits.some(
      ({ path, line, endLine }) =>
        path === row.path && line <= Number(row.last_line) && endLine >= Number(row.first_line),
    );
  return comments.filter(touches).length;
}

async function score({ cwd, comments, files }: Sample): Promise<Record<string, number>> {
  const builtIn = await checkDeslop({ cwd }, { commentsOnly: true });
  const answers = [{ fingerprint: builtIn.fingerprint, answers: [] }];
  const report = await applyDeslop({ cwd }, { answers, commentsOnly: true });
  if (report.blocked) throw new Error(`${cwd}: ${report.blocked.message}`);
  const [removed = [], kept = []] = ['removed', 'kept'].map((wanted) =>
    comments.filter(({ outcome }) => outcome === wanted),
  );
  return {
    removed: removed.length,
    'reached by the rules': reached(builtIn, removed),
    'reached with answers': reached(report, removed),
    kept: kept.length,
    'kept, yet edited': reached(report, kept),
    'edits refused': report.rejected?.length ?? 0,
    'changed lines': [...files.values()].join('').split('\n').length,
    'plan tokens': Number(readFileSync(join(cwd, '.git', 'plan-tokens'), 'utf8')),
  };
}

const table: Record<string, Record<string, number>> = {};
const total: Record<string, number> = {};
for (const sample of samples(join(corpus, 'comment-outcomes.tsv'), clones, work)) {
  if (step === 'prepare') {
    await prepare(sample);
    continue;
  }
  const counts = await score(sample);
  table[`${sample.comments[0]?.repo}@${sample.comments[0]?.sha?.slice(0, 8)}`] = counts;
  for (const [name, count] of Object.entries(counts)) total[name] = (total[name] ?? 0) + count;
}
if (step !== 'prepare') console.table({ ...table, total });
