// Formats public rule files with the built executable, and scores it against labelled bullets.
// Usage: npx tsx bench/rules.ts CLONES [--list]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import MarkdownIt from 'markdown-it';
import { packageFile } from '../src/core/package.ts';
import type { FormatReport } from '../src/instructions/index.ts';
import { cloneOf } from './support/checkouts.ts';
import { corpusTable, type Row } from './support/deslop-corpus.ts';

const [clones, flag] = process.argv.slice(2);
if (!clones) throw new Error('Usage: npx tsx bench/rules.ts CLONES [--list]');

const originals = new Map(
  corpusTable('rule-files.tsv').map(({ id, repo = '', commit, path }) => [
    `${id}.txt`,
    execFileSync('git', ['--git-dir', cloneOf(clones, repo), 'show', `${commit}:${path}`]),
  ]),
);
const names = [...originals.keys()];
const folder = mkdtempSync(join(tmpdir(), 'wellkept-bench-'));
const markdown = new MarkdownIt({ html: true });

function format(...flags: string[]): FormatReport {
  const args = [packageFile('dist', 'wellkept.cjs'), 'rules', 'format', '--json', ...flags, ...names];
  const env = { ...process.env, XDG_CACHE_HOME: folder };
  return JSON.parse(
    execFileSync(process.execPath, args, { cwd: folder, env, encoding: 'utf8', maxBuffer: Infinity }),
  );
}

// The invariants are worked out here afresh, and owe nothing to the formatter's own verifier.
function letters(text: string): string {
  return text
    .replace(/^[ \t]*[-*][ \t]/gm, '')
    .replace(/;/g, '.')
    .replace(/\s/g, '')
    .toLowerCase();
}

function outsideBullets(text: string): string {
  const lines: (string | undefined)[] = text.split('\n');
  const tokens = markdown.parse(text, {});
  for (const { type, map } of tokens) if (type === 'bullet_list_open' && map) lines.fill(undefined, ...map);
  const blocks = tokens.filter(({ type }) => /fence|code_block|html_block/.test(type));
  return JSON.stringify([lines.filter((line) => line !== undefined), blocks.map(({ content }) => content)]);
}

function removedLines(patch: string): Set<string> {
  const removed = new Set<string>();
  let name = '';
  let line = 0;
  for (const text of patch.split('\n')) {
    if (text.startsWith('--- a/')) name = text.slice('--- a/'.length);
    else if (text.startsWith('@@')) line = parseInt(text.slice('@@ -'.length));
    else if (text.startsWith('-')) removed.add(`${name}:${line++}`);
    else if (text.startsWith(' ')) line++;
  }
  return removed;
}

try {
  for (const [name, bytes] of originals) writeFileSync(join(folder, name), bytes);
  const cuts = format('--diff', '--only', 'split,sublist');
  const applied = removedLines(cuts.diff);
  const first = format('--write');
  const suggested = new Set(first.suggestions.map(({ path, line }) => `${path}:${line}`));
  const unstable = new Set(format('--diff').files.map(({ path }) => path));
  const broken = names.filter((name) => {
    const [before, after] = [String(originals.get(name)), readFileSync(join(folder, name), 'utf8')];
    return (
      letters(before) !== letters(after) ||
      outsideBullets(before) !== outsideBullets(after) ||
      unstable.has(name)
    );
  });

  const labels = corpusTable('bullet-labels.tsv');
  const placeOf = ({ id, line }: Row): string => `${id}.txt:${line}`;
  const share = (rows: Row[], ...sets: Set<string>[]): string =>
    `${rows.filter((row) => sets.some((set) => set.has(placeOf(row)))).length} of ${rows.length}`;
  const keep = labels.filter(({ label }) => label === 'keep');
  const cut = labels.filter(({ label }) => label !== 'keep');
  const generated = first.skipped.filter(({ reason }) => reason.includes('generated'));
  console.table({
    'files formatted': `${first.files.length} of ${names.length}`,
    'files skipped as generated': generated.length,
    'files skipped for another reason': first.skipped.length - generated.length,
    'files with a broken invariant': broken.length,
    '"keep" bullets changed': share(keep, applied),
    '"keep" bullets with a suggestion': share(keep, suggested),
    '"split" and "sublist" bullets applied': share(cut, applied),
    '"split" and "sublist" bullets applied or suggested': share(cut, applied, suggested),
    'all bullets split or nested': cuts.files.reduce((sum, { bullets }) => sum + bullets, 0),
    'all suggestions': suggested.size,
  });
  if (flag === '--list') {
    const missed = cut.map(placeOf).filter((place) => !applied.has(place) && !suggested.has(place));
    console.log(`${cuts.diff}\nMissed: ${missed.join(' ')}\nBroken: ${broken.join(' ')}`);
  }
  process.exitCode = broken.length > 0 ? 1 : 0;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
