import { SCRIPT_LANGUAGES } from '../../../syntax/languages.ts';
import type { Rule } from '../../rule.ts';
import { sighted } from '../sightings.ts';

export const needlessIife: Rule = {
  name: 'needless-iife',
  category: 'needless-indirection',
  summary:
    'A function around one expression that is called where it is written. Fixed in JavaScript, TypeScript and ' +
    'Python where the expression needs no brackets and no scope of its own.',
  languages: [...SCRIPT_LANGUAGES, 'python', 'go', 'rust'],
  find: (file) => sighted(file, 'invoked-function'),
};
