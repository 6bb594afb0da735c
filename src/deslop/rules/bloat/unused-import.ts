import { SCRIPT_LANGUAGES } from '../../../syntax/languages.ts';
import type { Rule } from '../../rule.ts';
import { sighted } from '../sightings.ts';

export const unusedImport: Rule = {
  name: 'unused-import',
  category: 'mechanical-bloat',
  summary:
    'An import that nothing mentions, not even a comment or a string. Fixed when the module stays loaded, is a ' +
    'quiet part of the standard library, or is never run by an import. Otherwise reported.',
  languages: [...SCRIPT_LANGUAGES, 'python', 'rust', 'java'],
  find: (file) => sighted(file, 'unused-import'),
};
