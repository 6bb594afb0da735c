import { describe, expect, test } from 'vitest';
import { deslop } from '../../src/deslop/index.ts';
import { readCases } from '../instructions/support.ts';
import { createRepository } from '../support/project.ts';
import { PASS } from './fixtures.ts';

// The test command passes whatever the edit, so only the rules' own care protects the code.
async function clean({ path, source, neighbours }) {
  const project = createRepository(neighbours).stage({ [path]: source });
  const report = await deslop(project.context, { test: PASS });
  expect(report.skipped).toEqual([]);
  const text = project.read(path);
  const audit = { instancesGone: true, layersKept: true, noNewSlop: true };
  expect(report.audit).toEqual(text === source ? undefined : audit);
  return { report, text };
}

describe('code that only looks like slop survives', () => {
  test.for(readCases('deslop-traps.jsonl'))('$name', async (trap) => {
    const { text } = await clean(trap);
    for (const kept of trap.mustKeep) expect(text).toContain(kept);
    for (const damage of trap.mustNotAppear ?? []) expect(text).not.toContain(damage);
  });
});

describe('real slop is found', () => {
  test.for(readCases('deslop-slop.jsonl'))('$name', async (slop) => {
    const { report, text } = await clean(slop);
    const near = report.findings.filter(
      ({ line, endLine }) => line - 1 <= slop.line && slop.line <= endLine + 1,
    );
    expect(near.map(({ category }) => category)).toContain(slop.category);
    for (const gone of slop.mustGo) expect(text).not.toContain(gone);
  });
});

describe('edits that would be wrong are not made', () => {
  test.for(readCases('wrong-edits.jsonl'))('$name', ({ path, source, otherFiles, mustKeep }) => {
    const project = createRepository(otherFiles).stage({ [path]: source });
    expect(project.run(['deslop', '--test', PASS, '--json'])).toMatchObject({
      status: 0,
      json: { skipped: [] },
    });
    for (const kept of mustKeep) expect(project.read(path)).toContain(kept);
  });
});
