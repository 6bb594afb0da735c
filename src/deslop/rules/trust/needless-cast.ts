import type { Rule } from '../../rule.ts';
import { oneReportPerLine, sighted } from '../sightings.ts';

export const needlessCast: Rule = {
  name: 'needless-cast',
  category: 'trust-and-type-noise',
  summary:
    'A cast of a value to its declared type, `!` on one that is always there, or a cast to `any` to read a declared ' +
    "member. Fixed only if the project's type checker still passes. A conversion such as `String(name)` is reported.",
  languages: ['typescript', 'tsx', 'python', 'go', 'rust', 'java'],
  find: (file) => oneReportPerLine(file, sighted(file, 'needless-cast')),
};
