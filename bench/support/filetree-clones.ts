import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { sha256 } from '../../src/core/hash.ts';
import { cloneOf } from './checkouts.ts';

// The commits that the published figures were measured at.

/** The gate and the layout that merges were not tuned on these. */
const MERGES = {
  'sharkdp/bat': '2ba8db9c14e5794572f5ea338c2b90404c9769cb',
  'pallets/werkzeug': '1b00618e787f40dfb21eba29caf8f8be7c8e1d93',
  'restic/restic': 'a80be1478a4c537f8396e0db2b05120aa78f11e0',
};

const SETS: Record<string, Record<string, string>> = {
  merges: MERGES,
  // For drafts and search.
  tuning: {
    'honojs/hono': '28a9c128912de19f3fb28b00ae289c9b93f6f392',
    'pytest-dev/pytest': 'df87db7b0462fb764ef73fa00561adf8ad047572',
    'caddyserver/caddy': '0cf03d32f7d99cf160d5375e8a40fbe3d910d515',
    'rust-lang/mdBook': '641d06abe7d10d981ed61dd2711a30e4119666cd',
    ...MERGES,
    'axios/axios': '23a25af0688d1db2c396deb09229d2271cc24f6c',
    'dandavison/delta': 'f85c46ba8b913aa3208af0f3573db90286e56e18',
    'encode/httpx': 'ae1b9f66238f75ced3ced5e4485408435de10768',
    'junegunn/fzf': '956562daaa82ddf55ea8f7aeab56883377b742c6',
    'fastify/fastify': '83e69762aff047940b376fc2a266d143499ef727',
    'Nukesor/pueue': '7564e1078ae90e6eff5a09361c7fb3fbbb5f25c2',
    'httpie/cli': '5b604c37c6c67e18e7c3e9aee6c88a8c22b98345',
    'go-task/task': 'b250872d9aebcd4857679553339d167478b63514',
    'mochajs/mocha': 'e6b9ee773481fd739ae24caeb42f32ac0b010f95',
  },
  // Nothing may be tuned on these.
  'held-out': {
    'ducaale/xh': '8a78dc664b1604bb274cf1687057f6461cfb115b',
    'benoitc/gunicorn': '65ac1a3a4c0aa00960968c720d6e6bd2ac32f1b9',
    'direnv/direnv': 'b00e451f547f39be7ab836d969054114a465a0f9',
    'nodemailer/nodemailer': '2f667f4272cb2d7cb479b2e3903ab10600fc0eae',
  },
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    set: { type: 'string', default: 'held-out' },
    only: { type: 'string' },
    seed: { type: 'string', default: '1' },
    summaries: { type: 'string' },
    out: { type: 'string' },
  },
});

export const OPTIONS = values;

export interface Clone {
  name: string;
  cwd: string;
  head: string;
  git(...args: string[]): string;
  /** Makes the index and the worktree those of a commit. The manifest stays. */
  checkOut(commit: string): void;
}

/** Runs `work` in a throwaway clone of each repository. The last argument is the folder of clones. */
export async function inEachClone(work: (clone: Clone) => Promise<void>): Promise<void> {
  const clones = positionals.at(-1);
  if (!clones) throw new Error('Name the folder that holds the clones, each as OWNER+NAME.');
  const repositories = SETS[values.set];
  if (!repositories) throw new Error(`--set is one of ${Object.keys(SETS).join(', ')}.`);
  for (const [name, head] of Object.entries(repositories)) {
    if (values.only && values.only !== name) continue;
    const cwd = mkdtempSync(join(tmpdir(), 'wellkept-bench-'));
    const git = (...args: string[]): string =>
      execFileSync('git', args, { cwd, encoding: 'utf8', maxBuffer: Infinity });
    const checkOut = (commit: string): void => {
      git('update-ref', '--no-deref', 'HEAD', commit);
      // A clone may leave out large files. Git then writes the others and fails, which is good enough here.
      if (spawnSync('git', ['read-tree', '--reset', '-u', commit], { cwd }).status === 0) return;
      git('read-tree', commit);
      git('clean', '--quiet', '--force', '-d', '--exclude=/FILETREE.*');
      spawnSync('git', ['checkout-index', '--all', '--force', '--index'], { cwd });
      const missing = git('ls-files', '-z', '--deleted');
      execFileSync('git', ['update-index', '--skip-worktree', '-z', '--stdin'], { cwd, input: missing });
    };
    try {
      git('clone', '--quiet', '--shared', '--no-checkout', cloneOf(clones, name), '.');
      await work({ name, cwd, head, git, checkOut });
    } finally {
      rmSync(cwd, { recursive: true, force: true });
    }
  }
}

/** The rows of a file of tab-separated values, without its heading. */
export function readTable(file: string | URL): string[][] {
  const [, ...rows] = readFileSync(file, 'utf8').trimEnd().split(/\r?\n/);
  return rows.map((row) => row.split('\t'));
}

export function sample<Item>(items: readonly Item[], count: number): Item[] {
  const drawn = items.map((item, at) => ({ item, lot: sha256(`${values.seed} ${at}`) }));
  return drawn
    .sort((a, b) => a.lot.localeCompare(b.lot))
    .slice(0, count)
    .map(({ item }) => item);
}

export function percent(part: number, whole: number): string {
  return `${((100 * part) / whole).toFixed(1)}% (${part} of ${whole})`;
}
