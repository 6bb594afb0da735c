import type { Code } from '../../../code/code.ts';
import type { Export } from '../../../code/cross-file.ts';
import { standsAlone } from '../../../conventions/standalone.ts';
import { isTestPath } from '../../../conventions/tests.ts';
import { contains } from '../../../core/edits.ts';
import { folderOf, nameOf } from '../../../core/paths.ts';
import { languageAt } from '../../../languages/registry.ts';
import type { Source } from '../../../syntax/source.ts';
import { PROGRAM_KEY, startsProgram } from '../../repository/keys.ts';
import { lexerFor, type Lexer } from '../../repository/tokens.ts';
import type { ChangedSource, Instance, OtherFiles } from '../../rule.ts';
import { startsOnNewLine } from '../code-rule.ts';

const MOST_PROGRAMS = 20;

/** A string counts as a use. A comment does not, and nor does a function's call of itself. */
function isUsedInFile(code: Code, { name, span }: Export): boolean {
  const { text } = code.source;
  for (let start = text.indexOf(name); start !== -1; start = text.indexOf(name, start + 1)) {
    const mention = { start, end: start + name.length };
    const isWholeWord = !/\w/.test(text.charAt(start - 1) + text.charAt(mention.end));
    if (isWholeWord && !contains(span, mention) && !code.hasComment(mention)) return true;
  }
  return false;
}

/** A changed signature makes the first line new, but not the name. */
function wasThereBefore({ replacements }: ChangedSource, { name }: Export): boolean {
  return replacements.some(({ removed }) => removed.some((line) => line.split(/[^\w$]+/).includes(name)));
}

function moduleOf(path: string): string {
  return nameOf(path).replace(/\..*/, '');
}

/** With no manifest to go by, code is taken for a library unless a program starts here or other code imports it. */
async function isInProgram(lexer: Lexer, { path, text }: Source, others: OtherFiles): Promise<boolean> {
  const [programs] = await others.codeWith([PROGRAM_KEY], MOST_PROGRAMS, path);
  if (startsProgram(lexer, path, text) || (programs?.some((other) => others.textOf(other)) ?? true))
    return true;
  const module = moduleOf(path);
  if (!/^[\w-]+$/.test(module)) return false;
  const importLine = new RegExp(
    String.raw`\b(?:import|from|require|mod)[ (]['"]?(?:[\w@~./-]*[./])?${module}\b`,
  );
  const files = await others.filesWith(module);
  return files.some(
    (file) =>
      file.path !== path && !isTestPath(file.path) && languageAt(file.path) && importLine.test(file.text),
  );
}

/** The new exports that nothing in the repository names. */
export async function unusedExports(file: ChangedSource, code: Code): Promise<Instance[]> {
  const { source, otherFiles, projectFile } = file;
  const { path } = source;
  const lexer = await lexerFor(path);
  if (!lexer || !otherFiles || isTestPath(path) || standsAlone(path)) return [];
  const { language } = lexer;
  const idle = language
    .exportsOf(source)
    .filter(
      (one) => startsOnNewLine(file, one.span) && !isUsedInFile(code, one) && !wasThereBefore(file, one),
    );
  if (idle.length === 0) return [];
  const isInLibrary =
    language.isInLibrary(path, projectFile) ?? !(await isInProgram(lexer, source, otherFiles));

  const unused: Export[] = [];
  for (const one of idle) {
    if (isInLibrary && !one.isInternal) continue;
    if (unused.some(({ span }) => span !== one.span && contains(span, one.span))) continue;
    if (!(await otherFiles.mayBeUsedBeyond(path, one.name))) unused.push(one);
  }
  if (unused.length === 0) return [];

  // A folder's index may hand the module on, so the folder's name is a way in too.
  for (const module of [moduleOf(path), nameOf(folderOf(path))]) {
    const files = language.takesWhole && /^[\w-]+$/.test(module) ? await otherFiles.filesWith(module) : [];
    if (files.some(({ text }) => language.takesWhole?.(text, module))) return [];
  }
  return unused.map(({ name, span }) => ({
    span,
    evidence: `\`${name}\` is exported, but nothing in the repository uses it.`,
  }));
}
