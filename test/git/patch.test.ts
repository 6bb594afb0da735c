import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stagedChange } from '../../src/git/change.ts';
import { readDiff } from '../../src/git/diff.ts';
import { parsePatch } from '../../src/git/parse-patch.ts';
import { openRepository } from '../../src/git/repository.ts';
import { createRepository } from '../support/project.ts';

const PATCH_LIKE = [
  '',
  '-- a',
  '++ b',
  '@@ -1 +1 @@',
  'diff --git a/x b/x',
  '\\ No newline at end of file',
  'index 0..1',
  'x\r',
];
const line = fc.oneof(fc.constantFrom(...PATCH_LIKE), fc.string({ maxLength: 4 }));
const text = fc.array(line, { maxLength: 12 }).map((lines) => lines.join('\n'));
const linesOf = (content: string) => (content === '' ? [] : content.replace(/\n$/, '').split('\n'));

test("the hunks that git prints turn each file's old lines into its new ones", async () => {
  const pairs = fc.sample(fc.tuple(text, text), { seed: 2, numRuns: 300 });
  const version = (side: number) => Object.fromEntries(pairs.map((pair, at) => [`é ${at} b/x`, pair[side]]));
  const repository = await openRepository(createRepository(version(0)).stage(version(1)).context);
  const diffs = await readDiff(repository, stagedChange(repository));
  expect(diffs).toHaveLength(pairs.filter(([before, after]) => before !== after).length);
  for (const { path, hunks } of diffs) {
    const lines = linesOf(version(0)[path]);
    for (const { start, added, removed } of hunks) {
      expect(lines.splice(added.length > 0 ? start - 1 : start, removed.length, ...added)).toEqual(removed);
    }
    expect(lines).toEqual(linesOf(version(1)[path]));
  }
});

test('arbitrary text never crashes the parser, nor yields more files than headers', () => {
  const holds = (patch: string) => parsePatch(patch).length < patch.split('diff --git ').length;
  fc.assert(fc.property(text, holds), { seed: 3, numRuns: 2000 });
});
