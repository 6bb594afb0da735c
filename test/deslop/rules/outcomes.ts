import type { RuleCase } from '../harness.ts';

export { clean, review } from '../case-builders.ts';

export function fixed(name: string, path: string, source: string, output: string): RuleCase {
  return { name, path, source, output, outcome: 'fixed' };
}

const indent = (lines: string[], by: string) =>
  lines.map((line) => (line ? `${by}${line}\n` : '\n')).join('');

/** A file that holds one function with these lines as its body. */
export const js = (head: string, ...lines: string[]) =>
  `export function ${head} {\n${indent(lines, '  ')}}\n`;
export const py = (head: string, ...lines: string[]) => `def ${head}:\n${indent(lines, '    ')}`;
export const go = (head: string, ...lines: string[]) =>
  `package a\n\nfunc ${head} {\n${indent(lines, '\t')}}\n`;
export const rs = (head: string, ...lines: string[]) => `pub fn ${head} {\n${indent(lines, '    ')}}\n`;
export const java = (head: string, ...lines: string[]) =>
  `class A {\n    ${head} {\n${indent(lines, '        ')}    }\n}\n`;
