// Prints a seeded random sample of what deslop does on public commits, to be read and labelled.
// npx tsx bench/deslop-sample.ts CLONES TABLE... [--kind deletions|code|code-edits|reviews|comment-reviews]
//   [--count 100] [--seed 1] [--rule NAME,...] [--context 3]
// A table has the columns `repo` and `sha`.
import { createHash } from 'node:crypto';
import { parseArgs } from 'node:util';
import type { Finding } from '../src/deslop/inspect/fixes.ts';
import { Commit, readTable, type Run } from './support/deslop-corpus.ts';

const KINDS: Record<string, (detection: Finding) => boolean> = {
  deletions: ({ category, edit }) => category === 'commentary-noise' && edit !== undefined,
  code: ({ category }) => category !== 'commentary-noise',
  'code-edits': ({ category, edit }) => category !== 'commentary-noise' && edit !== undefined,
  reviews: ({ category, edit }) => category !== 'commentary-noise' && edit === undefined,
  'comment-reviews': ({ category, edit }) => category === 'commentary-noise' && edit === undefined,
};

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    kind: { type: 'string', default: 'deletions' },
    count: { type: 'string', default: '100' },
    seed: { type: 'string', default: '1' },
    context: { type: 'string', default: '3' },
    rule: { type: 'string' },
  },
});
const [clones = '', ...tables] = positionals;
const only = values.rule?.split(',');
const isWanted = KINDS[values.kind];
if (!isWanted || tables.length === 0) throw new Error('See the top of bench/deslop-sample.ts for its usage.');

/** A clone may lack its largest blobs. */
function skipIncomplete(error: Error): Run[] {
  if (!error.message.includes('unable to read')) throw error;
  console.error(`Skipped a commit: ${error.message}`);
  return [];
}

async function* allRuns(): AsyncGenerator<Run> {
  for (const { repo = '', sha = '' } of tables.flatMap(readTable)) {
    yield* await new Commit(clones, repo, sha, only).cleanChange().catch(skipIncomplete);
  }
}

function excerpt(lines: string[], { line, endLine }: Finding): string {
  const shown = lines.slice(line - 1, Math.min(endLine, line + 20) + Number(values.context));
  return shown.map((text, at) => `${line + at <= endLine ? '>' : ' '} ${text.slice(0, 150)}`).join('\n');
}

const found: { rank: string; rule: string; report: string }[] = [];
for await (const { origin, target, cleaned } of allRuns()) {
  const lines = target.text.split('\n');
  for (const detection of cleaned?.findings ?? []) {
    const { rule, line, evidence } = detection;
    if (!isWanted(detection)) continue;
    const place = `${origin} ${target.path}:${line} ${rule}`;
    const rank = createHash('sha256').update(`${values.seed} ${place}`).digest('hex');
    found.push({ rank, rule, report: `${place}\n  ${evidence}\n${excerpt(lines, detection)}` });
  }
}

const sample = found.toSorted((a, b) => a.rank.localeCompare(b.rank)).slice(0, Number(values.count));
for (const [at, { report }] of sample.entries()) console.log(`#${at + 1} ${report}\n`);
console.log(`${sample.length} of ${found.length}:`);
for (const name of new Set(found.map(({ rule }) => rule))) {
  console.log(`  ${name} ${found.filter(({ rule }) => rule === name).length}`);
}
