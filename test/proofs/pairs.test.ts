import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { proveEquivalent } from '../../src/proofs/index.ts';

const PAIRS = readFileSync(new URL('../cases/proof-pairs.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

test.for(PAIRS.filter(({ safe }) => !safe))('does not prove $name', async ({ path, before, after }) => {
  expect(await proveEquivalent(path, before, after)).toBe(false);
  expect(await proveEquivalent(path, after, before)).toBe(false);
});

test('proves at least 60% of the safe pairs outside Rust', async () => {
  const safe = PAIRS.filter(({ safe, language }) => safe && language !== 'rust');
  const verdicts = await Promise.all(
    safe.map(({ path, before, after }) => proveEquivalent(path, before, after)),
  );
  expect(verdicts.filter(Boolean).length / safe.length).toBeGreaterThanOrEqual(0.6);
});
