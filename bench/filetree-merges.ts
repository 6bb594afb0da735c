// Replays real merges whose code merged cleanly. The merge base gets a manifest, taken as reviewed. Each side meets the
// gate and follows its remedy if stopped. Plain git then merges the two versions of the manifest and of its hash file.
// Usage: npx tsx bench/filetree-merges.ts CLONES --set merges [--only OWNER/NAME]
import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isBlocked } from '../src/core/errors.ts';
import { initFiletree, lintFiletree, updateFiletree } from '../src/filetree/index.ts';
import { inEachClone, percent, type Clone } from './support/filetree-clones.ts';

const MERGES: Record<string, number> = {
  'sharkdp/bat': 17,
  'pallets/werkzeug': 17,
  'restic/restic': 16,
};
const OWN_FILES = ['FILETREE.md', 'FILETREE.hash.json'];
const total = { merges: 0, conflicts: 0, stopped: 0, settled: 0, settledAndStopped: 0 };

const readOwn = (cwd: string): string[] => OWN_FILES.map((path) => readFileSync(join(cwd, path), 'utf8'));

function writeOwn(cwd: string, texts: readonly string[]): void {
  OWN_FILES.forEach((path, at) => writeFileSync(join(cwd, path), texts[at] ?? ''));
  rmSync(join(cwd, '.git/wellkept'), { recursive: true, force: true });
}

/** The manifest and the hash file as this side would commit them. */
async function commitSide({ cwd, git, checkOut }: Clone, side: string, atBase: string[]): Promise<string[]> {
  checkOut(side);
  writeOwn(cwd, atBase);
  const plain = await updateFiletree({ cwd });
  if (isBlocked(plain)) throw new Error(plain.blocked.message);
  const isSettled = [plain.added, plain.removed, plain.renamed, plain.doubted].every(
    (list) => list.length === 0,
  );

  writeOwn(cwd, atBase);
  git('add', '--force', ...OWN_FILES);
  const isStopped = !(await lintFiletree({ cwd }, { staged: true })).ok;
  if (isStopped) await updateFiletree({ cwd }, { staged: true });
  git('update-index', '--force-remove', ...OWN_FILES);
  total.stopped += Number(isStopped);
  total.settled += Number(isSettled);
  total.settledAndStopped += Number(isSettled && isStopped);
  return readOwn(cwd);
}

/** The files that conflict when git merges trees that hold only these. */
function conflictsOf({ cwd, git }: Clone, [base, ours, theirs]: string[][]): string[] {
  const feed = (input: string, ...args: string[]): string =>
    spawnSync('git', args, { cwd, input, encoding: 'utf8' }).stdout.trim();
  const commit = (texts: string[] = [], ...parents: string[]): string => {
    const rows = OWN_FILES.map(
      (path, at) => `100644 blob ${feed(texts[at] ?? '', 'hash-object', '-w', '--stdin')}\t${path}\n`,
    );
    const identity = ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com'];
    return git(...identity, 'commit-tree', '-m', 'Side', feed(rows.join(''), 'mktree'), ...parents).trim();
  };
  const root = commit(base);
  const sides = [ours, theirs].map((texts) => commit(texts, '-p', root));
  const [tree, ...conflicts] = feed(
    '',
    'merge-tree',
    '--write-tree',
    '--name-only',
    '--no-messages',
    ...sides,
  ).split('\n');
  if (!tree) throw new Error('This needs git 2.38 or later.');
  return conflicts;
}

await inEachClone(async (clone) => {
  const { name, cwd, head, git, checkOut } = clone;
  let left = MERGES[name] ?? 17;
  for (const line of git('log', '--merges', '--format=%h %P', head).trimEnd().split('\n')) {
    if (left === 0) break;
    const [merge, ours = '', theirs = ''] = line.split(' ');
    const base = spawnSync('git', ['merge-base', ours, theirs], { cwd, encoding: 'utf8' }).stdout.trim();
    const isTwoSided = base !== '' && [ours, theirs].every((side) => git('diff-tree', base, side) !== '');
    if (!isTwoSided || spawnSync('git', ['merge-tree', '--write-tree', ours, theirs], { cwd }).status !== 0)
      continue;
    checkOut(base);
    await initFiletree({ cwd }, { force: true });
    const atBase = readOwn(cwd).map((text) => text.replaceAll(' <!--draft-->', ''));
    const conflicts = conflictsOf(clone, [
      atBase,
      await commitSide(clone, ours, atBase),
      await commitSide(clone, theirs, atBase),
    ]);
    if (conflicts.length > 0) console.log(`${name} ${merge}: ${conflicts.join(', ')}`);
    total.conflicts += Number(conflicts.length > 0);
    total.merges++;
    left--;
  }
  console.log(name, total);
});

console.log(`Conflicts: ${percent(total.conflicts, total.merges)}`);
console.log(`Sides stopped: ${percent(total.stopped, 2 * total.merges)}`);
console.log(
  `Sides with only settled changes that were stopped: ${percent(total.settledAndStopped, total.settled)}`,
);
