import { expect, test } from 'vitest';
import { formatRules } from '../../src/instructions/index.ts';
import { Project } from '../support/project.ts';
import { readCases } from './support.ts';

test.for(readCases('rules-format.jsonl'))('$name', async ({ input, output }) => {
  const project = new Project().write({ 'CLAUDE.md': input });
  expect(await formatRules(project.context, { write: true })).toMatchObject({ skipped: [] });
  expect(project.read('CLAUDE.md')).toBe(output);
  expect(await formatRules(project.context)).toMatchObject({ status: 'CLEAN', diff: '' });
});

test.for(readCases('wrong-unwraps.jsonl'))('$name', async ({ input, wrong }) => {
  const project = new Project().write({ 'CLAUDE.md': input });
  expect(await formatRules(project.context, { write: true })).toMatchObject({ skipped: [] });
  expect(project.read('CLAUDE.md')).not.toBe(wrong);
  expect(await formatRules(project.context)).toMatchObject({ status: 'CLEAN' });
});
