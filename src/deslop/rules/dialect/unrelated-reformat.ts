import { CODE_LANGUAGES, isScript } from '../../../syntax/languages.ts';
import { textOf } from '../../../syntax/source.ts';
import { withoutLayout } from '../../../code/style/layout.ts';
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

/** Files that set a formatter up, each with the text that shows it. */
const FORMATTER_SETTINGS: Partial<Record<string, Record<string, RegExp>>> = {
  script: {
    'package.json': /"(prettier|@biomejs\/biome|oxfmt|dprint)"/,
    '.prettierrc': /^/,
    'biome.json': /^/,
  },
  python: {
    'pyproject.toml': /^\[tool\.(black|ruff)\b/m,
    'ruff.toml': /^/,
    '.pre-commit-config.yaml': /ruff-format|black/,
  },
  rust: { 'rustfmt.toml': /^/, '.rustfmt.toml': /^/ },
  java: { 'pom.xml': /spotless/, 'build.gradle': /spotless/, 'build.gradle.kts': /spotless/ },
};

/** Where a formatter runs, it made the change and would make it again. */
function hasFormatter({ source, projectFile }: ChangedSource): boolean {
  const settings = Object.entries(
    FORMATTER_SETTINGS[isScript(source.language) ? 'script' : source.language] ?? {},
  );
  const parts = source.path.split('/');
  return parts.some((_, depth) =>
    settings.some(([name, sign]) => {
      const text = projectFile([...parts.slice(0, depth), name].join('/'));
      return text !== undefined && sign.test(text);
    }),
  );
}

export const unrelatedReformat: Rule = {
  name: 'unrelated-reformat',
  category: 'foreign-dialect',
  summary:
    'Lines that were only wrapped, spaced, quoted or ended differently. Reported, unless the project sets up a formatter.',
  // Most of what it finds in real commits is the work of the project's own formatter.
  offByDefault: true,
  languages: CODE_LANGUAGES,
  find(file) {
    const reformatted = file.replacements.filter((replacement) => onlyReformats(file, replacement));
    const { lines } = file.source;
    const first = reformatted.find(
      ({ span }) => file.isNewLine(lines.lineAt(span.start)) || file.isNewLine(lines.lastLineOf(span)),
    );
    if (!first || hasFormatter(file)) return [];
    const others = reformatted.length > 1 ? `, as in ${reformatted.length - 1} more of the file's hunks` : '';
    return [{ span: first.span, evidence: `Only the formatting of these lines changed${others}.` }];
  },
};
