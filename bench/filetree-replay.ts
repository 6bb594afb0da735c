// Replays 100 commits of each repository, and counts the changed files that `update` settles with no model.
// Usage: npx tsx bench/filetree-replay.ts CLONES [--set tuning] [--seed N]
import { isBlocked } from '../src/core/errors.ts';
import { initFiletree, updateFiletree } from '../src/filetree/index.ts';
import { inEachClone, percent, sample } from './support/filetree-clones.ts';

const settled: string[] = [];
let changed = 0;

await inEachClone(async ({ name, cwd, head, git, checkOut }) => {
  const log = git('log', '--first-parent', '-101', '--reverse', '--format=%h %s', head);
  const [start = '', ...commits] = log.trimEnd().split('\n');
  checkOut(start.split(' ')[0] ?? '');
  await initFiletree({ cwd });
  const before = { settled: settled.length, changed };
  for (const commit of commits) {
    checkOut(commit.split(' ')[0] ?? '');
    const report = await updateFiletree({ cwd });
    if (isBlocked(report)) throw new Error(report.blocked.message);
    settled.push(...report.settled.map((path) => `${name}\t${path}\t${commit}`));
    changed += report.settled.length + report.doubted.length;
  }
  console.log(`${name}: ${percent(settled.length - before.settled, changed - before.changed)} settled`);
});

console.log(`All: ${percent(settled.length, changed)} settled\n\nA sample to read:`);
console.log(sample(settled, 50).join('\n'));
