import type { Rule } from '../../rule.ts';
import { sighted } from '../sightings.ts';

export const needlessCast: Rule = {
  name: 'needless-cast',
  category: 'trust-and-type-noise',
  summary:
    'A cast of a value to its declared type, or to `any` to read a member that it declares. Fixed only if the ' +
    "project's type checker still passes.",
  languages: ['typescript', 'tsx', 'go', 'rust', 'java'],
  find: (file) => sighted(file, 'needless-cast'),
};
