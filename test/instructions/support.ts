import { readFileSync } from 'node:fs';
import { draftParsed } from '../../src/instructions/format/draft.ts';
import { parseRuleFile } from '../../src/instructions/files/rule-file.ts';
import { resolveStyle, type StyleOptions } from '../../src/instructions/format/style.ts';

export function readCases(name: string) {
  const lines = readFileSync(new URL(`../cases/${name}`, import.meta.url), 'utf8')
    .trim()
    .split('\n');
  return lines.map((line) => JSON.parse(line));
}

/** One file's draft, or the reason that it is skipped. */
export function tryDraft(text: string, options: StyleOptions = {}) {
  const bytes = Buffer.from(text);
  const file = parseRuleFile({ path: 'CLAUDE.md', names: ['CLAUDE.md'], size: bytes.length, bytes });
  return 'reason' in file ? file : draftParsed(file, resolveStyle(options, {}));
}

export function draft(text: string, options?: StyleOptions) {
  const result = tryDraft(text, options);
  if ('reason' in result) throw new Error(`Skipped: ${result.reason}`);
  return result;
}

export function format(text: string, options?: StyleOptions) {
  return draft(text, options).after;
}

export const TIGHT = '- One\n- Two\n';
export const SPACED = '- One\n\n- Two\n';

export const RULE = 'Write a regression test for every bug that you fix in the parser.';
export const CASE = 'When the bug depends on timing, reproduce the race with a fake clock.';
export const DOUBTFUL = `- ${RULE} ${CASE}\n`;
export const NESTED = `- ${RULE}\n  - ${CASE}\n`;
