import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { sha256 } from '../../src/core/hash.ts';

/** The commits that the published figures were measured at. */
const REPOSITORIES = {
  'honojs/hono': '28a9c128912de19f3fb28b00ae289c9b93f6f392',
  'pytest-dev/pytest': 'df87db7b0462fb764ef73fa00561adf8ad047572',
  'caddyserver/caddy': '0cf03d32f7d99cf160d5375e8a40fbe3d910d515',
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { skip: { type: 'string', default: '0' }, seed: { type: 'string', default: '1' } },
});

/** How many of the newest commits to pass over, so that tuning and measuring use different ones. */
export const SKIP = Number(values.skip);

export interface Clone {
  name: string;
  cwd: string;
  head: string;
  git(...args: string[]): string;
}

/** Runs `work` in a throwaway clone of each repository. The last argument is the folder of clones. */
export async function inEachClone(work: (clone: Clone) => Promise<void>): Promise<void> {
  const clones = positionals.at(-1);
  if (!clones) throw new Error('Name the folder that holds the clones, each as OWNER+NAME.');
  for (const [name, head] of Object.entries(REPOSITORIES)) {
    const folder = resolve(clones, name.replace('/', '+'));
    const cwd = mkdtempSync(join(tmpdir(), 'wellkept-bench-'));
    const git = (...args: string[]): string =>
      execFileSync('git', args, { cwd, encoding: 'utf8', maxBuffer: Infinity });
    try {
      git(
        'clone',
        '--quiet',
        '--shared',
        '--no-checkout',
        existsSync(join(folder, 'repo')) ? join(folder, 'repo') : folder,
        '.',
      );
      await work({ name, cwd, head, git });
    } finally {
      rmSync(cwd, { recursive: true, force: true });
    }
  }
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
