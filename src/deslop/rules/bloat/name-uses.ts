import type { Code } from '../../../code/code.ts';
import type { PrivateDeclaration } from '../../../code/idioms.ts';
import { isCommented } from '../../../code/rewrites.ts';
import { contains, type Span } from '../../../core/edits.ts';
import { addTo } from '../../../core/groups.ts';
import { countWhile } from '../../../core/lines.ts';
import { languageAt } from '../../../languages/registry.ts';
import { namesInMarkup, perSource, type Source } from '../../../syntax/source.ts';
import type { ChangedSource } from '../../rule.ts';

/** A name that is only `mentioned`, in a comment or a document, is dead, but its removal would leave that text stale. */
export type Use = 'none' | 'mentioned' | 'used';

const PROSE = /\.(?:md|rst|adoc)$/;
/** A name that this many files hold is too common to trace. */
export const MOST_HOLDERS = 12;
/** Tools read types, links and exports from such comments. */
const NAMES_FOR_A_TOOL = /@|\b(?:go|type):|^\/\/export |>>>|\[`/;

/** Every word of the text, so that a name in a string or a macro is seen too. */
const wordsOf = perSource(({ text }: Source): Map<string, number[]> => {
  const offsets = new Map<string, number[]>();
  for (const { 0: word, index } of text.matchAll(/\w+/g)) addTo(offsets, word, index);
  return offsets;
});

export function occurrencesOf({ source }: Code, name: string, scope?: Span): Span[] {
  const starts = wordsOf(source).get(name) ?? [];
  const { start: from, end: to } = scope ?? { start: 0, end: source.text.length };
  return starts
    .slice(
      countWhile(starts, (start) => start < from),
      countWhile(starts, (start) => start + name.length <= to),
    )
    .map((start) => ({ start, end: start + name.length }));
}

/** `_on_` and `_on_file_` for `_on_file_saved`: code may put the name together, as in `"_on_" + event`. */
function stemsOf(name: string): string[] {
  return Array.from(name.matchAll(/(?<=[A-Za-z\d])_(?=\w)/g), ({ index }) => name.slice(0, index + 1));
}

/** A statement that only gives the variable or field a value. */
function isAssignment(code: Code, { start, end }: Span): boolean {
  const { lines } = code.source;
  const line = lines.spanOf(lines.lineAt(start));
  const [name] = code.mentions(code.text({ start, end }), { start, end });
  const statement = name && code.statementAround(name);
  return (
    statement !== undefined &&
    code.text({ start: line.start, end: statement.start }).trim() === '' &&
    /^(?:(?:this|self)\.#?)?$/.test(code.text({ start: statement.start, end: start })) &&
    /^\s*(?:=(?![=>])|\+\+;?\s*$|\+= 1\b)/.test(code.text({ start: end, end: line.end }))
  );
}

/** A statement that is there only to keep a compiler from calling the variable unused. */
function isSilencer(code: Code, word: Span): boolean {
  const { lines } = code.source;
  const statement = /^\s*(?:(?:let )?_ =|void) \w+;?\s*$/;
  return statement.test(lines.textOf(lines.lineAt(word.start))) && !isCommented(code, word);
}

/** `own` is the declaration with the comment above it. */
export function useInFile(
  code: Code,
  { name, kind, scope }: PrivateDeclaration,
  own: Span,
): Use | 'assigned' {
  const { source } = code;
  if (!/^\w+$/.test(name) || namesInMarkup(source).has(name)) return 'used';
  const holdsValue = kind === 'field' || (kind === 'variable' && scope !== undefined);
  // In `const stop = listen(() => stop())` the call keeps the use alive.
  if (kind === 'variable' && code.variables(name, own).length > 1) return 'used';
  let use: Use | 'assigned' = 'none';
  for (const word of occurrencesOf(code, name, scope)) {
    if (contains(own, word)) continue;
    const comment = code.hasComment(word) ? code.comments.find((span) => contains(span, word)) : undefined;
    if (comment && !NAMES_FOR_A_TOOL.test(code.text(comment))) use = use === 'none' ? 'mentioned' : use;
    else if (holdsValue && (isAssignment(code, word) || isSilencer(code, word))) use = 'assigned';
    else return 'used';
  }
  const isBuilt = !scope && stemsOf(name).some((stem) => wordsOf(source).has(stem));
  // Only `eval` and its like reach the top of a file from inside a function.
  const isExposed = scope
    ? code.exposesVariables(scope)
    : /(?<![\w.])(?:eval|exec)\(/.test(source.text) &&
      code.exposesVariables({ start: 0, end: source.text.length });
  return isBuilt || isExposed ? 'used' : use;
}

/** How the other files of the repository use each declaration. One search answers for them all. */
export async function usesElsewhere(
  file: ChangedSource,
  declarations: readonly PrivateDeclaration[],
): Promise<Use[]> {
  const words = declarations.flatMap(({ name, scope }) => (scope ? [] : [name, ...stemsOf(name)]));
  const holders = words.length > 0 ? await file.filesMentioning(words) : undefined;
  return declarations.map(({ name, kind, scope, isReachedFrom }) => {
    if (scope) return 'none';
    let use: Use = 'none';
    for (const word of [name, ...stemsOf(name)]) {
      const paths = holders?.get(word)?.filter((path) => path !== file.source.path);
      if (!paths) return 'used';
      // No other file can reach a module's own declaration, however common its name. A template can reach a member.
      if (word === name && paths.length > MOST_HOLDERS)
        return isReachedFrom || kind === 'method' || kind === 'field' ? 'used' : 'mentioned';
      const quoted = new RegExp(
        word === name ? `["'\`#:]${word}["'\`(]|\\.${word}["'\`]` : `["'\`]${word}(?:["'\`] *\\+|\\$?\\{|%s)`,
      );
      for (const path of paths.slice(0, MOST_HOLDERS)) {
        const text = PROSE.test(path) ? '' : file.projectFile(path);
        if (text === undefined || quoted.test(text)) return 'used';
        if (word !== name) continue;
        if (PROSE.test(path)) use = 'mentioned';
        else if (!languageAt(path)?.code || isReachedFrom?.(path, text)) return 'used';
      }
    }
    return use;
  });
}
