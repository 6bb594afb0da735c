import type { Rule } from '../../rule.ts';
import { isTestFile, sighted } from '../sightings.ts';

export const singleUseInterface: Rule = {
  name: 'single-use-interface',
  category: 'needless-indirection',
  summary:
    'An interface, trait or abstract class that is not public and has one implementation beside it. Reported.',
  languages: ['typescript', 'tsx', 'python', 'go', 'rust', 'java'],
  find: (file) => (isTestFile(file) ? [] : sighted(file, 'lone-interface')),
};
