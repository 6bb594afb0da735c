import { codeOf } from '../../../code/index.ts';
import { SCRIPT_LANGUAGES } from '../../../syntax/languages.ts';
import type { ChangedSource, Rule } from '../../rule.ts';
import { touchesNewLine, unusedElsewhere } from '../sightings.ts';

const COMPILER_SETTINGS = [
  'tsconfig.json',
  'jsconfig.json',
  '.babelrc',
  'babel.config.json',
  'babel.config.js',
];

/** Whether the project compiles JSX to calls of a function of its own choosing. */
function namesJsxFactory({ source, projectFile }: ChangedSource): boolean {
  const folders = source.path.split('/').map((_, depth, parts) => parts.slice(0, depth));
  return folders.some((folder) =>
    COMPILER_SETTINGS.some((name) =>
      /(?<!\/\/ *")\b(?:jsxFactory|pragma)"?\s*:/.test(projectFile([...folder, name].join('/')) ?? ''),
    ),
  );
}

export const unusedImport: Rule = {
  name: 'unused-import',
  category: 'mechanical-bloat',
  summary:
    'An import that nothing mentions, not even a comment or a string. Fixed when the module stays loaded, is a ' +
    'quiet part of the standard library, or is never run by an import. Otherwise reported.',
  languages: [...SCRIPT_LANGUAGES, 'python', 'rust', 'java'],
  async find(file) {
    const sightings = codeOf(file.source)
      .sight('unused-import')
      .filter(({ span }) => touchesNewLine(file, span));
    const mayBeFactory =
      sightings.length > 0 && /\.(?:jsx?|tsx)$/.test(file.source.path) && namesJsxFactory(file);
    return (await unusedElsewhere(file, sightings)).map(({ span, description, edits }) => ({
      span,
      evidence: description,
      fix: edits && !mayBeFactory ? { edits } : undefined,
    }));
  },
};
