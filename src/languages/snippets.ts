import type { Language } from '../syntax/languages.ts';
import { parseSource } from './parse.ts';
import type { Source } from '../syntax/source.ts';

const IN_CLASS = ['class C { void f() {\n', '\n} }', 'class C {\n', '\n}', '', ''];
const IN_SCRIPT = ['async function* f() { for (;;) {\n', '\n} }', '', '', 'class C {\n', '\n}'];
const IN_C = ['void f() {\n', '\n}', '', '\n'];

/** Pairs of text to put before and after a snippet: as statements, as members, as a file. */
const SETTINGS: Record<Language, string[]> = {
  typescript: IN_SCRIPT,
  tsx: IN_SCRIPT,
  javascript: IN_SCRIPT,
  python: ['', '\n'],
  go: ['package p\nfunc f() {\n', '\n}\n', 'package p\n', '\n'],
  rust: ['fn f() {\n', '\n}'],
  java: IN_CLASS,
  csharp: IN_CLASS,
  c: IN_C,
  cpp: IN_C,
  ruby: ['', '\n'],
  php: ['<?php\n', '\n', '<?php class C {\n', '\n}'],
  shell: ['', '\n'],
};

/** Whether the text is whole statements or declarations in the file's language. */
export async function parsesAsCode({ path, language }: Source, snippet: string): Promise<boolean> {
  const settings = SETTINGS[language];
  for (let at = 0; at < settings.length; at += 2) {
    const parsed = await parseSource(path, `${settings[at]}${snippet}${settings[at + 1]}`);
    if (parsed.family === 'script' || (parsed.family === 'tree' && !parsed.isPartial)) return true;
  }
  return false;
}
