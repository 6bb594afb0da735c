import { SCRIPT_LANGUAGES } from '../../../syntax/languages.ts';
import type { Rule } from '../../rule.ts';
import { isTestFile, sighted } from '../sightings.ts';

export const constantReflection: Rule = {
  name: 'constant-reflection',
  category: 'needless-indirection',
  summary:
    'Reflection on a name that is a constant. `getattr` and `setattr` are fixed, unless a type checker may need them; the rest is reported.',
  languages: [...SCRIPT_LANGUAGES, 'python', 'go', 'java'],
  find: (file) => (isTestFile(file) ? [] : sighted(file, 'constant-reflection')),
};
