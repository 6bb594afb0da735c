// The share of the built-in code fixes on public commits that the prover proves, each fix on its own.
// npx tsx bench/proofs.ts CLONES TABLE... [--ancestors 1-10] [--misses]
// A table has the columns `repo` and `sha`. --ancestors takes, in place of the listed commits, that range of the
// earlier ones in each repository. --misses prints each fix that was not proved.
import { parseArgs } from 'node:util';
import { applyEdits } from '../src/core/edits.ts';
import { activeRules } from '../src/deslop/inspect/active-rules.ts';
import { findInstances } from '../src/deslop/inspect/fixes.ts';
import { proveEquivalent } from '../src/proofs/index.ts';
import { Commit, readTable, type Row, type Run } from './support/deslop-corpus.ts';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { ancestors: { type: 'string' }, misses: { type: 'boolean' } },
});
const [clones = '', ...tables] = positionals;
if (tables.length === 0) throw new Error('See the top of bench/proofs.ts for its usage.');

function skip(error: Error): never[] {
  console.error(`Skipped: ${error.message.split('\n')[0]}`);
  return [];
}

function ancestorsOf({ repo, sha }: Row, range: string): Row[] {
  const [first = 0, last = 0] = range.split('-').map(Number);
  try {
    return new Commit(clones, repo, sha).ancestors(first, last).map((id) => ({ repo, sha: id }));
  } catch (error) {
    return skip(error as Error);
  }
}

const listed = tables.flatMap(readTable).filter(({ language }) => language !== 'Rust');
const rows = values.ancestors
  ? listed
      .filter(({ repo }, at) => listed.findIndex((row) => row.repo === repo) === at)
      .flatMap((row) => ancestorsOf(row, values.ancestors as string))
      .filter(({ sha }) => !listed.some((row) => row.sha === sha))
  : listed;
const rules = activeRules({}).filter(({ category }) => category !== 'commentary-noise');
const counts = new Map<string, { proved: number; all: number }>();

async function judge({ origin, draft }: Run): Promise<void> {
  if (!draft || draft.source.language === 'rust') return;
  const { path, text, lines, language } = draft.source;
  for (const { rule, fix, span } of await findInstances(draft, rules)) {
    if (!fix) continue;
    const isProved = await proveEquivalent(path, text, applyEdits(text, fix.edits), draft);
    for (const key of ['all', `language ${language}`, `rule ${rule.name}`]) {
      const { proved = 0, all = 0 } = counts.get(key) ?? {};
      counts.set(key, { proved: proved + Number(isProved), all: all + 1 });
    }
    if (isProved || !values.misses) continue;
    const edits = fix.edits.map((edit) =>
      JSON.stringify([text.slice(edit.start, edit.end), edit.text]).slice(0, 200),
    );
    console.log(
      `${origin} ${path}:${lines.lineAt(span.start)} ${rule.name}\n  ${edits.slice(0, 3).join('\n  ')}`,
    );
  }
}

for (const { repo, sha } of rows) {
  const runs = await (async () => new Commit(clones, repo, sha).cleanChange())().catch(skip);
  for (const run of runs) await judge(run);
}
console.log(`${rows.length} commits`);
for (const [key, { proved, all }] of [...counts].sort()) {
  console.log(`${key.padEnd(32)} ${proved} of ${all} (${Math.round((100 * proved) / all)}%)`);
}
