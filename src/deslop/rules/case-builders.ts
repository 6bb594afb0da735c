export interface SourceCase {
  path: string;
  source: string;
  /** The committed version. A new file by default. */
  before?: string;
  /** Other committed files by path: neighbours, and project files such as a formatter's settings. */
  neighbours?: Record<string, string>;
}

export interface RuleCase extends SourceCase {
  name: string;
  outcome: 'fixed' | 'review' | 'clean';
  output?: string;
}

type Setting = Pick<SourceCase, 'before' | 'neighbours'>;

/** The text between « and » is what the fix removes. */
export function removes(name: string, path: string, marked: string, setting: Setting = {}): RuleCase {
  const source = marked.replace(/[«»]/g, '');
  return { name, path, source, output: marked.replace(/«[^»]*»/g, ''), outcome: 'fixed', ...setting };
}

export function review(name: string, path: string, source: string, setting: Setting = {}): RuleCase {
  return { name, path, source, outcome: 'review', ...setting };
}

export function clean(name: string, path: string, source: string, setting: Setting = {}): RuleCase {
  return { name, path, source, outcome: 'clean', ...setting };
}

export function fixed(
  name: string,
  path: string,
  source: string,
  output: string,
  setting: Setting = {},
): RuleCase {
  return { name, path, source, output, outcome: 'fixed', ...setting };
}

const indent = (lines: string[], by: string): string =>
  lines.map((line) => (line ? `${by}${line}\n` : '\n')).join('');

/** A file that holds one function with these lines as its body. */
export const js = (head: string, ...lines: string[]): string =>
  `export function ${head} {\n${indent(lines, '  ')}}\n`;
export const py = (head: string, ...lines: string[]): string => `def ${head}:\n${indent(lines, '    ')}`;
export const go = (head: string, ...lines: string[]): string =>
  `package a\n\nfunc ${head} {\n${indent(lines, '\t')}}\n`;
export const rs = (head: string, ...lines: string[]): string =>
  `pub fn ${head} {\n${indent(lines, '    ')}}\n`;
export const java = (head: string, ...lines: string[]): string =>
  `class A {\n    ${head} {\n${indent(lines, '        ')}    }\n}\n`;
