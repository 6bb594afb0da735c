import { CODE_LANGUAGES } from '../../../syntax/languages.ts';
import { textOf } from '../../../syntax/source.ts';
import { withoutLayout } from '../../../syntax/style/layout.ts';
import type { ChangedSource, Replacement, Rule } from '../../rule.ts';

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

export const unrelatedReformat: Rule = {
  name: 'unrelated-reformat',
  category: 'foreign-dialect',
  summary:
    'Lines that were only wrapped, spaced, quoted or ended differently. Reported, since a formatter may insist on them.',
  languages: CODE_LANGUAGES,
  find(file) {
    const reformatted = file.replacements.filter((replacement) => onlyReformats(file, replacement));
    const { lines } = file.source;
    const first = reformatted.find(
      ({ span }) => file.isNewLine(lines.lineAt(span.start)) || file.isNewLine(lines.lastLineOf(span)),
    );
    if (!first) return [];
    const others = reformatted.length > 1 ? `, as in ${reformatted.length - 1} more of the file's hunks` : '';
    return [{ span: first.span, evidence: `Only the formatting of these lines changed${others}.` }];
  },
};
