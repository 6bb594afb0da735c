import type { Code } from '../../../code/code.ts';
import { textOf } from '../../../syntax/source.ts';
import type { ChangedSource, Replacement } from '../../rule.ts';
import { codeRule } from '../code-rule.ts';

const TOKEN = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`|(?:\/\/|#).*|[\p{L}\p{N}_$]+|\S/gu;

/** The tokens of some lines, without what a formatter decides: spacing, quotes, semicolons and last commas. */
function withoutLayout(text: string): string {
  const tokens = text.match(TOKEN) ?? [];
  return tokens
    .filter((token, at) => token !== ';' && !(token === ',' && /^[)\]}]$/.test(tokens[at + 1] ?? '')))
    .map((token) => token.replace(/^'([^]*)'$/, '"$1"'))
    .join('\n');
}

const indentOf = (text: string): string => /^[ \t]*/.exec(text)?.[0] ?? '';
const withoutAlignment = (text: string): string =>
  text
    .replaceAll(/[ \t\r]+/g, ' ')
    .replaceAll(/ ?\n ?/g, '\n')
    .trim();

/** New indentation or alignment, and the wrapping that it causes, follows from a real change nearby. */
function onlyReformats({ source }: ChangedSource, { span, removed }: Replacement): boolean {
  const [before, after] = [removed.join('\n'), textOf(source, span)];
  if (indentOf(before) !== indentOf(after) || withoutAlignment(before) === withoutAlignment(after))
    return false;
  return withoutLayout(before) === withoutLayout(after);
}

/** Where a formatter runs, it made the change and would make it again. */
function hasFormatter({ source, projectFile }: ChangedSource, code: Code): boolean {
  const settings = Object.entries(code.vocabulary.formatting.settings);
  const parts = source.path.split('/');
  return parts.some((_, depth) =>
    settings.some(([name, sign]) => {
      const text = projectFile([...parts.slice(0, depth), name].join('/'));
      return text !== undefined && sign.test(text);
    }),
  );
}

export const unrelatedReformat = codeRule({
  name: 'unrelated-reformat',
  category: 'foreign-dialect',
  summary:
    'Lines that were only wrapped, spaced, quoted or ended differently. Reported, unless the project sets up a formatter.',
  // Most of what it finds in real commits is the work of the project's own formatter.
  offByDefault: true,
  find(file, code) {
    const reformatted = file.replacements.filter((replacement) => onlyReformats(file, replacement));
    const { lines } = file.source;
    const first = reformatted.find(
      ({ span }) => file.isNewLine(lines.lineAt(span.start)) || file.isNewLine(lines.lastLineOf(span)),
    );
    if (!first || hasFormatter(file, code)) return [];
    const others = reformatted.length > 1 ? `, as in ${reformatted.length - 1} more of the file's hunks` : '';
    return [{ span: first.span, evidence: `Only the formatting of these lines changed${others}.` }];
  },
});
