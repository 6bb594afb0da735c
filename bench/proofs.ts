// The share of the built-in code fixes that the prover proves, each fix on its own.
// npx tsx bench/proofs.ts CLONES TABLE [--except TABLE] [--files 100] [--misses]
// A table has the columns `repo` and `sha`. From the first listed commit of each repository it takes evenly spaced
// source files, and judges each as new. --except leaves out another table's repositories. --misses prints each fix
// that was not proved.
import { parseArgs } from 'node:util';
import { applyEdits } from '../src/core/edits.ts';
import { isVendoredPath } from '../src/conventions/vendored.ts';
import { activeRules } from '../src/deslop/inspect/active-rules.ts';
import { findInstances } from '../src/deslop/inspect/fixes.ts';
import { languageAt } from '../src/languages/registry.ts';
import { proveEquivalent } from '../src/proofs/index.ts';
import { Commit, readTable, type Run } from './support/deslop-corpus.ts';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    except: { type: 'string' },
    files: { type: 'string', default: '100' },
    misses: { type: 'boolean' },
  },
});
const [clones, table] = positionals;
if (!clones || !table) throw new Error('See the top of bench/proofs.ts for its usage.');

const excepted = new Set(values.except ? readTable(values.except).map(({ repo }) => repo) : []);
const rows = readTable(table).filter(
  ({ repo }, at, all) => !excepted.has(repo) && all.findIndex((row) => row.repo === repo) === at,
);
const rules = activeRules({}).filter(({ category }) => category !== 'commentary-noise');
const counts = new Map<string, { proved: number; all: number }>();

async function judge({ origin, draft }: Run): Promise<void> {
  if (!draft) return;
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

let files = 0;
for (const { repo, sha } of rows) {
  try {
    const commit = new Commit(clones, repo, sha);
    const paths = commit.paths.filter((path) => languageAt(path)?.proof && !isVendoredPath(path));
    const step = Math.ceil(paths.length / Number(values.files));
    for (const path of paths.filter((_, at) => at % step === 0)) {
      if ((commit.read(path)?.length ?? 0) > 60_000) continue;
      await judge(await commit.cleanFile(path));
      files += 1;
    }
  } catch (error) {
    console.error(`Skipped the rest of ${repo}: ${(error as Error).message.split('\n')[0]}`);
  }
}
console.log(`${files} files`);
for (const [key, { proved, all }] of [...counts].sort()) {
  console.log(`${key.padEnd(32)} ${proved} of ${all} (${Math.round((100 * proved) / all)}%)`);
}
