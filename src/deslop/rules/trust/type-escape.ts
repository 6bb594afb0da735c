import { codeOf } from '../../../code/index.ts';
import { isCommented } from '../../../code/rewrites.ts';
import type { Rule } from '../../rule.ts';
import { firstOfMany, isTestFile, oneReportPerLine, sighted, startsOnNewLine } from '../sightings.ts';

/** A file that had this many before the change is loosely typed by choice. */
const HABIT = 3;

export const typeEscape: Rule = {
  name: 'type-escape',
  category: 'trust-and-type-noise',
  summary:
    '`any`, or a double cast, with no comment to say why. Reported, except in tests and loosely typed files.',
  languages: ['typescript', 'tsx', 'python', 'java'],
  find(file) {
    if (isTestFile(file) || /\.d\.[cm]?ts$/.test(file.source.path)) return [];
    const all = sighted(file, 'type-escape');
    const added = all.filter(({ span }) => startsOnNewLine(file, span));
    if (all.length - added.length >= HABIT) return [];
    return firstOfMany(
      oneReportPerLine(file, added).filter(({ span }) => !isCommented(codeOf(file.source), span)),
    );
  },
};
